"""Seeded properties of pat2tsv and tsvsets: craypat.py layouts | cuts | sets."""
import random
import subprocess
import sys
from fractions import Fraction

LABELS = ["main", "MPI_Wait(sync)", "src/a.c", "void f<a,b>", "line.7", "==LO_MEMORY== a", "pe.0",
          "operator||", "Total", "größe"]
METRICS = ["Samp", "Imb. Time", "PAPI_L1_DCM", "Avg Reads per Rank", "L1D:REPLACEMENT"]


def run(*command, text):
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    lines = done.stdout.decode().splitlines()
    return done.returncode, [line.split("\t") for line in lines]


def number(chance):
    if chance.random() < 0.1:
        return "--"
    return f"{chance.randrange(10 ** chance.randint(1, 22)):,}" + chance.choice(["", ".0", ".250"])


def grow(chance, path, width):
    """Yield (path, is an only child, values) for the rows under `path`."""
    count = chance.choice([0, 1, 1, 1, 2]) if path else chance.randint(1, 3)
    for label in chance.sample(LABELS, count if len(path) < 12 else 0):
        yield path + [label], count == 1 and bool(path), [number(chance) for _ in range(width)]
        yield from grow(chance, path + [label], width)


def as_columns(chance, metrics, rows):
    margin = chance.choice(["", " "])
    pieces = [metric.split(" ") for metric in metrics]
    for i in range(max(map(len, pieces))):
        cells = "".join(f" {''.join(words[i:i + 1]):>12} |" for words in pieces)
        yield cells + margin + ("Function" if i == 0 else "")
    yield ""
    bars = {0: 0}
    for path, is_only, values in rows:
        depth = len(path)
        bars[depth] = bars[depth - 1] if is_only else depth
        prefix = (str(depth) if depth > 2 else "").ljust(bars[depth], "|")
        if depth and not is_only:
            yield "|" * depth + "-" * 20
        yield (prefix + "".join(f" {value:>12} |" for value in values) + margin
               + " " * (depth - bars[depth]) + (path[-1] if path else "Total"))
    yield "|" + "=" * 20


def as_blocks(chance, metrics, rows):
    yield "Group / Function"
    for path, _, values in rows:
        yield from ["=" * 40, "  " + (" / ".join(path) or "Total"), "-" * 40]
        for metric, value in zip(metrics, values):
            if chance.random() < 0.3:
                metric = metric.replace(" ", " \n    ").replace(":", ":\n    ")
            yield from f"  {metric}  {value}".split("\n")
    yield "=" * 40


def as_csv(chance, metrics, rows):
    yield ",".join(["Level", *metrics, "Group/Function"])
    for path, _, values in rows:
        name = "/".join(path) or "Total"
        yield ",".join([str(len(path)), *(value.replace(",", "") for value in values),
                        chance.choice([name, f'"{name}"'])])
    yield ""


def make_table(chance, layout):
    metrics = chance.sample(METRICS, chance.randint(1, 4))
    rows = [([], False, [number(chance) for _ in metrics]), *grow(chance, [], len(metrics))]
    expected = [[" / ".join(path) or "Total", metric, value.replace(",", "").strip("-")]
                for path, _, values in rows for metric, value in zip(metrics, values)]
    return ["Table 1:  T", "", *layout(chance, metrics, rows)], expected


def facts(rows):
    return [[row[3], row[5], row[6]] for row in rows[1:]]


def layouts(chance):
    """A tree reads back the same from each layout, however it was pasted."""
    lines, expected = make_table(chance, chance.choice([as_columns, as_blocks, as_csv]))
    indent, end = chance.choice(["", "    ", "\t"]), chance.choice(["\n", "\r\n", "\n\n", " \n"])
    text = "".join(indent + line + end for line in lines)
    status, rows = run("pat2tsv", "--strict", text=text)
    assert (status, facts(rows)) == (0, expected), text


def cuts(chance):
    """Wherever a table is cut, what comes out is a start of the whole; columns know it is cut."""
    layout = chance.choice([as_columns, as_blocks, as_csv])
    lines, expected = make_table(chance, layout)
    text = "\n".join(lines)
    text = text[:chance.randrange(len(text) - 20)]
    found = facts(run("pat2tsv", "--allow-truncated", text=text)[1])
    assert found == expected[:len(found)], text
    if layout is as_columns:
        assert run("pat2tsv", text=text) == (1, []), text


def mean(values):
    values = [value for value in values if value is not None]
    return sum(values) / len(values) if values else None


def close(cell, value):
    if value is None:
        return cell == ""
    return abs(Fraction(cell) - value) <= abs(value) / 10**15


def sets(chance):
    """Samples and merged rows agree with exact fractions, in any order of the rows."""
    names = ["Time", "a", "b", "c"]
    runs = {(config, name): {metric: f"{chance.randint(1, 10**18)}.{chance.randint(0, 99)}"
                             for metric in chance.sample(names, chance.randint(1, 4))}
            for config in "xyz" for name in "ABCD" if chance.random() < 0.8}
    runs["w", "A"] = dict.fromkeys(names, "1")
    lines = ["\t".join([*key, *item]) for key, values in runs.items() for item in values.items()]
    chance.shuffle(lines)
    text = "\n".join(["config\tset\tmetric\tvalue", *lines, ""])

    header, *rows = run("tsvsets", "-g", "config", text=text)[1]
    assert runs == {tuple(row[:2]): {name: cell for name, cell in zip(header[2:], row[2:]) if cell}
                    for row in rows}, text

    header, *rows = run("tsvsets", "-g", "config", "--merge", "--per", "a", text=text)[1]
    assert sorted(row[0] for row in rows) == sorted({config for config, _ in runs}), text
    for row in (dict(zip(header, row)) for row in rows):
        own = [{name: Fraction(value) for name, value in values.items()}
               for (config, _), values in runs.items() if config == row["config"]]
        times = [values["Time"] for values in own if "Time" in values]
        assert row["sets"] == str(len(own)) and close(row["Time"], mean(times)), text
        spread = (max(times) - min(times)) / mean(times) if times else None
        assert close(row["time_spread"], spread), text
        for name in "abc":
            shares = [values[name] / values["a"] for values in own if {name, "a"} <= set(values)]
            assert close(row[name], mean(shares)), text


for seed in range(150):
    {"layouts": layouts, "cuts": cuts, "sets": sets}[sys.argv[1]](random.Random(seed))
