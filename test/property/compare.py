"""usage: compare.py scales|shuffles SEED: what must change no result of the commands that compare.

scales: some rows are written in another scale. shuffles: the rows come in another order.
"""
import datetime
import random
import subprocess
import sys
from decimal import Decimal

KINDS = [{"s": 1, "ms": Decimal("0.001"), "usec": Decimal("0.000001"), "min": 60},
         {"B/s": 1, "kB/s": 1000, "MiB/s": 2**20}]
START = datetime.datetime(2026, 2, 20, 23)
SPELLINGS = [
    ("night", str),
    ("night", lambda n: f"v1.{n}.0"),
    ("night:version", lambda n: f"1.{n}"),
    ("night", lambda n: f"{START + datetime.timedelta(n):%d-%b-%Y}"),
    ("night:date=%d/%m/%y", lambda n: f"{START + datetime.timedelta(n):%d/%m/%y}"),
    ("night",
     lambda n: f"{START + datetime.timedelta(hours=n + n % 3 * 5):%FT%T}+{n % 3 * 5:02}:00"),
]


def make_rows(spell):
    """Each is a key, a night, a value in the base unit, and the scales of its kind."""
    rows = []
    for key in range(12):
        step, ratio, creep = random.randint(20, 36), random.uniform(0.6, 1.5), key % 3 == 0
        for night in range(40 - 2 * (key == 5)):
            level = 1000 * (ratio if night >= step else 1) * 1.01 ** (night * creep)
            rows += [(f"r{key}", spell(night), Decimal(3 * round(random.gauss(level, 8))),
                      KINDS[key % 2]) for _ in range(1 + key % 3)]
    return rows


def write(path, rows, scaled):
    with open(path, "w") as file:
        print("k", "night", "value", "unit", sep="\t", file=file)
        for key, night, value, kind in rows:
            unit = random.choice(list(kind)[:4 if scaled else 1])
            print(key, night, value / kind[unit], unit, sep="\t", file=file)


def results(rows, x, scaled=False, shuffled=False):
    tables = {"history": rows[:], "base": rows[::2], "new": rows[1::2]}
    for path, table in tables.items():
        if shuffled:
            random.shuffle(table)
        write(path, table, scaled)
    gate, found = ["--fail-worse", "5"], []
    for command in (["tsvdiff", "-k", "k", "--sort", "k", "base", "new"],
                    ["tsvdiff", "-k", "k", "--sort", "k", "-x", x, "--last", "20", "history"],
                    ["tsvsteps", "-g", "k", "-x", x, "history"],
                    ["history-report", "-g", "k", "-x", x, "--markdown", "history"]):
        done = subprocess.run(command + gate, capture_output=True, text=True)
        lines = done.stdout.splitlines()
        assert done.returncode in (0, 3) and len(lines) > 4, done.stderr
        # Series come in the order of their first rows, and each one's steps in that of the nights.
        if command[0] == "tsvsteps":
            lines.sort(key=lambda line: line.split("\t")[0])
        found.append((command, done.returncode, lines))
    return found


def main(job, seed):
    random.seed(int(seed))
    for x, spell in SPELLINGS if job == "shuffles" else SPELLINGS[:1]:
        rows = make_rows(spell)
        for a, b in zip(results(rows, x), results(rows, x, job == "scales", job == "shuffles")):
            assert a == b, (a, b)


main(*sys.argv[1:])
