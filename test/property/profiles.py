"""usage: profiles.py tables|formats

Checks the commands for profiles on random call trees, with recursion, ties and several ranks.
"""
import collections
import pathlib
import random
import subprocess
import sys
from decimal import Decimal

NAMES = ["f9", "f10", "main", "a b", "op<x>", "f09"]
SCALES = {"s": 1, "ms": 1000, "usec": 10**6}


def run(*words, text=None):
    done = subprocess.run(words, input=text, capture_output=True, check=True, text=True)
    assert not done.stderr, done.stderr
    return done.stdout


def rows_of(text):
    header, *lines = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, cells)) for cells in lines]


def random_profile(rng, ranks):
    paths = {("main",), *(tuple(rng.choices(NAMES, k=rng.randint(1, 6))) for _ in range(40))}
    return {path: [rng.randint(rank == 0, 3) for rank in range(ranks)] for path in sorted(paths)}


def table(runs, rng=None):
    """With `rng`, the rows are shuffled and each has a scale of its own."""
    lines = []
    for number, profile in enumerate(runs, 1):
        for path, values in profile.items():
            for rank, value in enumerate(values):
                unit = rng.choice(list(SCALES)) if rng else "s"
                lines.append(f"{number}\t{rank}\t{';'.join(path)}\ttime\t"
                             f"{Decimal(value) / 8 * SCALES[unit]:f}\t{unit}\n")
    if rng:
        rng.shuffle(lines)
    return "run\trank\tpath\tmetric\tvalue\tunit\n" + "".join(lines)


def by_hand(profile, keys_of):
    """`keys_of` gives, for each name on a path, the row that it counts for, or None."""
    sums = collections.defaultdict(lambda: [0, 0])
    for path, values in profile.items():
        keys, value = keys_of(path), Decimal(sum(values)) / 8
        for key in set(keys) - {None}:
            sums[key][1] += value
        if keys[-1] is not None:
            sums[keys[-1]][0] += value
    return sums


def check_views(profile):
    def pairs(path):
        return zip(("",) + path, path)

    views = {
        (): list,
        ("--paths",): lambda path: [";".join(path[:i + 1]) for i in range(len(path))],
        ("--callers", "main"): lambda path: [a if b == "main" else None for a, b in pairs(path)],
        ("--callees", "main"): lambda path: [b if a == "main" else None for a, b in pairs(path)]}
    for options, keys_of in views.items():
        rows = rows_of(run("tsvtree", *options, text=table([profile])))
        found = {row.get("name", row.get("path")): [Decimal(row["self"]), Decimal(row["total"])]
                 for row in rows if row.get("name") != "[self]"}
        assert found == by_hand(profile, keys_of), options
        costs = [Decimal(row["self"]) for row in rows]
        assert costs == sorted(costs, reverse=True), options


def check_tables(rng):
    runs = [random_profile(rng, 3) for _ in range(3)]
    check_views(runs[0])
    pathlib.Path("plain").write_text(table(runs[:1]))
    pathlib.Path("mixed").write_text(table(runs[:1], rng))
    plain, mixed = table(runs[1:]), table(runs[1:], rng)
    for words in ["tsvtree", "tsvtree --paths --total", "tsvtree --text", "tsvtree --callers main",
                  "tsvtree --diff BASE", "tsvtree -g rank", "tsv2flame", "tsv2flame --folded",
                  "tsv2flame --reverse", "tsv2flame -g metric --diff BASE"]:
        assert (run(*words.replace("BASE", "plain").split(), text=plain)
                == run(*words.replace("BASE", "mixed").split(), text=mixed)), words


def check_formats(rng):
    import profile_files as files
    profile, threads = random_profile(rng, 3), [(rank, 0) for rank in range(3)]
    cube = [("time", "INCLUSIVE", "DOUBLE", "sec", profile)]
    forms = [("cube2tsv", files.tar(files.cubex_members(cube, threads, rng.choice("<>"), packed)))
             for packed in (False, True)]
    forms += [("cali2tsv", files.cali(profile)), ("cali2tsv", files.json_split(profile)),
              ("stacks2tsv", files.perf_script(profile, 10**9))]
    for command, content in forms:
        pathlib.Path("input").write_bytes(content)
        found = collections.defaultdict(list)
        for row in rows_of(run(command, "--per-rank", "input")):
            found[tuple(row["path"].split(";"))].append(int(row["value"]))
        assert {path: values for path, values in found.items() if any(values)} == profile, command


for seed in range(8):
    {"tables": check_tables, "formats": check_formats}[sys.argv[1]](random.Random(seed))
