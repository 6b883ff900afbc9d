"""Seeded odd tables through each writer, and back through each reader."""
import csv
import io
import json
import random
import re
import shutil
import subprocess
import sys

NAMES = ["k", "v", "K", "value", "metric", "", "1", "a,b", "a;b", ",x", "x,", '"q"', '"r"',
         '"s" "t"', '5" a,b', "two words", "---", "#!x", "[", "é", "a\\tb", "NA"]
CELLS = ["", "", " ", "1", "2.5", "x", "1,2", "1;2", "1,2,3", ",", '"y"', '"z" 5', '"', "a\\nb"]
ESCAPES = {"\\t": "\t", "\\n": "\n", "\\\\": "\\"}


def text_of(table):
    return "".join("\t".join(row) + "\n" for row in table)


def table_of(text):
    return [line.split("\t") for line in text.split("\n")[:-1]]


def random_table(chance):
    names = chance.sample(NAMES, chance.choice([1, 1, 2, 2, 3]))
    makers = [lambda: chance.choices(CELLS, k=len(names))] * 6 + [
        lambda: chance.choices(CELLS + names, k=len(names)),
        lambda: chance.sample(names, len(names)),
        lambda: [""] * len(names)]
    return [names] + [chance.choice(makers)() for _ in range(chance.randint(1, 4))]


def listed(names):
    return ",".join("{%s}" % name for name in names)


def run(command, text):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def join_with_nothing(names):
    with open("nothing", "w", encoding="utf-8") as file:
        file.write(names[0] + "\n")
    return ["tsvjoin", "--left", "-k", listed(names[:1]), "nothing"]


# Each gives a command for a header, and says how many lines it makes of so many rows and columns.
FILTERS = [
    (lambda names: ["tsvcalc", "--keep", listed(names)], lambda rows, _: 1 + rows),
    (lambda names: ["tsvsort", "-k", listed(names[-1:]) + ":text"], lambda rows, _: 1 + rows),
    (join_with_nothing, lambda rows, _: 1 + rows),
    (lambda names: ["tsvmelt", "--keep-empty", "--into", "x,y"],
     lambda rows, width: 1 + rows * width),
    (lambda names: ["tsvagg", "-g", listed(names)], None),
    (lambda names: ["tsvagg", "--pivot", listed(names[:1]), "-a", "first:" + listed(names[-1:])],
     None),
    (lambda names: ["tsvagg", "-a", "rows"], None),
]
ENCODERS = [
    (lambda names: ["tsv2md"], lambda rows, _: 2 + rows),
    (lambda names: ["tsv2tex"], None),
    (lambda names: ["tsv2html"], None),
]
if shutil.which("tsv2yaml"):
    ENCODERS.append((lambda names: ["tsv2yaml"], lambda rows, width: max(1, rows * width)))


def with_numbers(table):
    """The table, with what the filters that compare runs need, under names that it cannot have."""
    names, *rows = table
    return text_of([names + ["night", "n"]] +
                   [row + [str(i), "1"] for i, row in enumerate(rows, 1)])


def compare_with_itself(table):
    with open("base", "w", encoding="utf-8") as file:
        file.write(with_numbers(table))
    keys = listed(table[0] + ["night"])
    return ["tsvdiff", "--strict", "-k", keys, "-v", "n", "base"], with_numbers(table)


def as_long_table(table, metric, value):
    names, *rows = table
    return text_of([names + ["set", "metric", "value", "unit"]] +
                   [row + [str(i), metric, value, "Joules"] for i, row in enumerate(rows)])


def as_json(table):
    names, *rows = table
    return "[\n%s\n]\n" % ",\n".join(json.dumps(dict(zip(names, row))) for row in rows)


def as_log(table):
    return "".join("at %s|%s\n" % (row[0], row[-1]) for row in table[1:])


# The writers that need more than any table. Each gives a command and its input, and has to write
# a row for each of the table's. It may refuse a table whose names clash with its own.
MAKERS = {
    "tsvnorm": lambda table: (["tsvnorm", "--strict", "--base", "first", "-v", "n"],
                              with_numbers(table)),
    "tsvdiff": compare_with_itself,
    "tsvsteps": lambda table: (["tsvsteps", "--strict", "--levels", "-g", listed(table[0]),
                                "-x", "night", "-v", "n"], with_numbers(table)),
    "tsvsets": lambda table: (["tsvsets", "--strict", "-g", listed(table[0])],
                              as_long_table(table, "Time", "1")),
    "tsvenergy": lambda table: (["tsvenergy", "--strict", "--by", listed(table[0] + ["set"])],
                                as_long_table(table, "power/energy-pkg/", "5")),
    "json2tsv": lambda table: (["json2tsv"], as_json(table)),
    "yaml2tsv": lambda table: (["yaml2tsv"], as_json(table)),
    "log2tsv": lambda table: (["log2tsv", "--each", r"^at (?<x>.*)\|(?<k>.*)$"], as_log(table)),
}


def refuses_empty_name(result):
    return "cannot name a column" in result.stderr or "not '{}'" in result.stderr


def check_reader(reader, written):
    make_command, count_lines = reader
    names, *rows = table_of(written.stdout)
    command = make_command(names)
    strict, lenient = run([*command, "--strict"], written.stdout), run(command, written.stdout)
    if strict.returncode != 0:
        assert refuses_empty_name(strict), (command, strict.stderr)
    elif count_lines:
        lines = count_lines(len(rows), len(names))
        assert strict.stdout.count("\n") == lines, (command, written.stdout)
    assert lenient.stdout == strict.stdout or lenient.stderr or "--strict" in written.stderr, (
        command, written.stdout, lenient.stdout)


def check_cells(written):
    def unescaped(row):
        return [re.sub(r"\\[tn\\]", lambda found: ESCAPES[found[0]], cell) for cell in row]
    text = written.stdout
    strict, lenient = run(["tsv2csv", "--raw", "--strict"], text), run(["tsv2csv", "--raw"], text)
    assert list(csv.reader(io.StringIO(strict.stdout))) == [*map(unescaped, table_of(text))]
    assert lenient.stdout == strict.stdout or lenient.stderr or "--strict" in written.stderr, text
    return lenient.stdout == strict.stdout and not written.stderr


def check_filters(count):
    plain = 0
    for seed in range(count):
        chance = random.Random(seed)
        table = random_table(chance)
        command = FILTERS[seed % len(FILTERS)][0](table[0])
        written = run([*command, "--strict"], text_of(table))
        if refuses_empty_name(written):
            continue
        assert written.returncode == 0, (command, table, written.stderr)
        if command[0] in ("tsvcalc", "tsvjoin"):
            assert table_of(written.stdout) == table, (command, table)
        plain += check_cells(written)
        check_reader(chance.choice(FILTERS + ENCODERS), written)
    assert count / 3 < plain < count * 0.9, "the tables should be a mix of plain and odd"


def check_maker(name, count):
    taken = 0
    for seed in range(count):
        chance = random.Random(seed)
        table = random_table(chance)
        written = run(*MAKERS[name](table))
        if written.returncode != 0:
            assert written.returncode in (1, 2) and written.stderr, (name, table)
            continue
        taken += 1
        assert written.stdout.count("\n") == len(table), (name, table, written.stdout)
        check_cells(written)
        check_reader(chance.choice(FILTERS + ENCODERS), written)
    assert taken > count / 2, f"{name} refused most tables, the last with: {written.stderr}"


if sys.argv[1] == "filters":
    check_filters(int(sys.argv[2]))
else:
    for maker in filter(shutil.which, MAKERS):
        check_maker(maker, int(sys.argv[2]))
