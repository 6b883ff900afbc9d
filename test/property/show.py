"""usage: show.py SEED: other scales in some rows, and another order of the rows, change nothing."""
import random
import re
import subprocess
import sys
from decimal import Decimal

SCALES = {"s": 0, "ms": 3, "us": 6, "nsec": 9}
NAMES = [["r2", "r9", "r10", "r100"], ["64kB", "256kB", "1MB", "1.5GB"], ["9%", "10%", "80.5%"],
         ["dt0.125", "dt0.25", "dt0.5"], ["v1.9.2", "v1.10.0", "v2.0.1"], ["1", "2.5", "10"],
         ["2026-03-01T09:00+02:00", "2026-03-01T08:00Z", "2026-03-01T04:00-05:00"]]
STYLES = [[], ["--lines"], ["--lines", "--error", "e"], ["--stacked"], ["--heatmap"],
          ["--marker", "f", "--label", "s"], ["--facet", "f", "--bars"]]


def run(command, rows):
    table = "x\ts\tf\tvalue\te\tunit\n" + "".join("\t".join(map(str, row)) + "\n" for row in rows)
    return subprocess.run(command, input=table, stdout=subprocess.PIPE, universal_newlines=True,
                          check=True).stdout


def rescaled(row, unit):
    return row[:3] + [f"{number.scaleb(SCALES[unit]):f}" for number in row[3:5]] + [unit]


def ranks(rows):
    """For each row's first two cells, the ranks of its first four."""
    found = [re.findall(r'data-r="(\d+)">([^<]*)', line)
             for line in run(["tsv2html"], rows).splitlines() if line.startswith("<tr><td")]
    return {(row[0][1], row[1][1]): [int(rank) for rank, _ in row[:4]] for row in found}


random.seed(int(sys.argv[1]))
for trial in range(21):
    places, series, style = NAMES[trial % 7], random.choice(NAMES), STYLES[trial // 3]
    has_bars = "--stacked" in style or "--bars" in style
    rows = [[x, s, "b" if j % 2 else "a", Decimal(1 + 7 * j) / 8, Decimal("0.125"), "s"]
            for x in places for j, s in enumerate(series)]
    for row in [] if has_bars else rows:
        row[3] = Decimal(random.randint(1000, 9999)) / 1000
    units = ["s", "ms"] + random.choices(list(SCALES), k=len(rows) - 2)
    mixed = [rescaled(row, unit) for row, unit in zip(rows, units)]
    shuffled = random.sample(rows, len(rows))
    if has_bars:  # level ones, since bars that chance has sorted by height would stay so
        shuffled.sort(key=lambda row: series.index(row[1]))
    plot = ["tsvplot", "--script", "-o", "a.svg", "-x", "x", "-y", "value", "--by", "s"] + style
    assert run(plot, rows) == run(plot, mixed) == run(plot, shuffled), (plot, mixed, shuffled)
    expected = ranks(rows)
    assert expected == ranks(mixed) == ranks(shuffled), (mixed, shuffled)
    assert all(expected[x, series[0]][0] == i + 1 for i, x in enumerate(places)), expected
