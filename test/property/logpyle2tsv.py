"""Add random pickles of protocols 3 to 5 to the log named, and compare with Python's repr()."""
import pickle
import random
import sqlite3
import subprocess
import sys

chance = random.Random(6)


def scalar():
    bits = chance.choice([1, 7, 8, 15, 16, 31, 32, 63, 64, 65, 200, 2000])
    return chance.choice([
        None, True, False, chance.randint(-2 ** bits, 2 ** bits), -2 ** bits, 2 ** bits,
        chance.uniform(-1, 1) * 10 ** chance.randint(-20, 20), 332.0, float("inf"), "shared",
        "".join(chance.choices("a'\"\\\t\n\x01µ", k=chance.choice([0, 3, 300]))),
        bytes(chance.choices(range(256), k=chance.choice([0, 3, 300])))])


def value(depth, protocol):
    if depth == 0 or chance.random() < 0.3:
        return scalar()
    members = [value(depth - 1, protocol) for _ in range(chance.randint(0, 5))]
    return chance.choice([members, tuple(members), {scalar(): member for member in members},
                          [members, members], {scalar()} if protocol >= 4 else ()])


def main(path):
    protocols = [chance.randint(3, 5) for _ in range(2000)]
    values = [[value(3, protocol)] for protocol in protocols]
    with sqlite3.connect(path) as log:
        log.executemany("insert into constants (name, value) values (?, ?)",
                        [(f"x{i}", pickle.dumps(*pair))
                         for i, pair in enumerate(zip(values, protocols))])
    table = subprocess.check_output(["logpyle2tsv", "--constants", "-m", "^x", path])
    cells = [line.split("\t")[5] for line in table.decode().splitlines()[1:]]
    assert len(cells) == len(values)
    for cell, expected in zip(cells, values):
        assert cell == repr(expected).replace("\\", "\\\\"), (cell, expected)


main(sys.argv[1])
