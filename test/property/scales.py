"""usage: scales.py SEED: neither the scale of a row nor its place changes what a filter finds.

Each filter gets a table in seconds, the same with some rows in other scales, and that shuffled.
tsvagg, the gates and the pages have such tests of their own.
"""
import random
import re
import subprocess
import sys
from decimal import Decimal

SCALES = {"s": 1, "secs": 1, "ms": 1000, "usecond": 10 ** 6, "ns": 10 ** 9}
HEADER = ["config", "set", "metric", "value", "unit"]
NAMES = [["r9", "r10", "r100"], ["256kB", "1MB", "2GiB"], ["dt0.25", "dt0.5", "dt1"],
         ["v1.9.2", "v1.10.0", "v2"], ["2026-03-01T00:30+01:00", "2026-03-01", "2 Mar 2026"]]


def run(command, rows):
    table = "".join("\t".join(row) + "\n" for row in [HEADER] + rows)
    done = subprocess.run(command, input=table, capture_output=True, text=True, check=True)
    return done.stdout


def rescaled(row):
    unit = random.choice(list(SCALES))
    return row[:3] + [f"{Decimal(row[3]) * SCALES[unit]:f}", unit]


def columns(*names):
    """Those cells of each row. A name with ! is a time, which goes to seconds by its row's unit."""
    def read(output):
        header, *rows = [line.split("\t") for line in output.splitlines()]
        for row in (dict(zip(header, cells)) for cells in rows):
            scale = SCALES[row.get("unit", row.get("Time_unit", "s"))]
            yield [Decimal(row[name[:-1]]) / scale if "!" in name else row[name] for name in names]
    return lambda output: list(read(output))


def marked(pattern):
    """The configurations and sets of the rows that an encoder makes bold."""
    return lambda output: [re.findall(r"[\w.:+-]+", line.split("Time")[0])
                           for line in output.splitlines() if pattern in line]


random.seed(int(sys.argv[1]))
for names in NAMES:
    times = iter(random.sample(range(1, 9000), 9))
    rows = [[name, label, "Time", str(Decimal(next(times)) / 1000), "s"]
            for name in names for label in "ABC"]
    mixed = [rescaled(row) for row in rows]
    for command, read in [
        ("tsvsort -k value:desc", columns("config", "set")),
        ("tsvnorm -g config --base first --speedup", columns("value_speedup")),
        ("tsvnorm -g config --base set=B --difference --share",
         columns("value_ratio", "value_share", "value_difference!")),
        ("tsvcalc -w value>4s x=3*value", columns("config", "set", "x!")),
        ("tsvmelt -k config,set -m value", columns("value!")),
        ("tsvsets -g config", columns("config", "set", "Time!")),
        ("tsv2md --best value:min", marked("**")),
        ("tsv2tex --best value:max", marked("textbf")),
    ]:
        wanted = read(run(command.split(), rows))
        assert read(run(command.split(), mixed)) == wanted, (command, mixed)
        assert wanted or "-w" in command, command
    random.shuffle(mixed)
    found = columns("config", "set")(run(["tsvsort", "-k", "config,set"], mixed))
    assert found == [row[:2] for row in rows], mixed
