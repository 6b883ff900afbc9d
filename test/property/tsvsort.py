"""usage: tsvsort.py SEED: random tables and keys, against Python's stable sort of decimals."""
import random
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

MISSING = ["", "NA", "--", "nan"]
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|-?inf")
SIZES = {f"{count}{unit}": count * 1024 ** power for count in (1, 2, 32, 512, 1024, 1025)
         for power, unit in [(0, "B"), (1, "kB"), (1, "K"), (2, " MiB"), (3, "GB")]}


def number():
    digits = str(random.randrange(10 ** random.choice([1, 2, 3, 12, 19, 20, 38])))
    return random.choice(["", "", "-"]) + random.choice(
        [digits, digits[:-1] + "." + digits[-1], f"{digits}e{random.randint(-900, 900)}",
         "0.0" + digits, "1" + "0" * random.randrange(30) + digits[0], "1.50", "15e-1", "inf"])


def name():
    parts = ["r", "r", "system.cpu.dcache.", "-", "é", "x" * 70,
             "9", "10", "09", "0", "00", "7" * 300]
    return "r" + "".join(random.choices(parts, k=random.randrange(4)))


def natural(text):
    """A run of digits stands where any digit would, and more leading zeros come first."""
    parts = [(48, int(part)) if part.isdigit() else (part[0],)
             for part in re.findall(rb"\d+|.", text.encode())]
    return parts, not re.search(r"(?<!\d)0\d", text), text.encode()


def value(cell, of_text):
    if NUMBER.fullmatch(cell):
        return 0, float(cell) if "inf" in cell else Fraction(Decimal(cell))
    return (0, SIZES[cell]) if cell in SIZES else (1, of_text(cell))


def expected(rows, keys, of_text):
    for column, descending in reversed(keys):
        present = [row for row in rows if row[column] not in MISSING]
        present.sort(key=lambda row: value(row[column], of_text), reverse=descending)
        rows = present + [row for row in rows if row[column] in MISSING]
    return rows


def check(command, rows, wanted):
    table = "".join("\t".join(row) + "\n" for row in [["a", "b", "c", "d", "row"]] + rows)
    done = subprocess.run(command, input=table, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, ""), (command, done.stderr)
    assert [line.split("\t") for line in done.stdout.splitlines()[1:]] == wanted, command


random.seed(int(sys.argv[1]))
for count in 1, 20, 300, 300, 2500, 2500:
    makers = [number, name, lambda: random.choice([number, name])(),
              lambda: random.choice(list(SIZES))]
    pools = [[make() for _ in range(random.choice([3, 40, count]))] + MISSING for make in makers]
    rows = [[random.choice(pool) for pool in pools] + [str(row)] for row in range(count)]
    keys = [(column, random.random() < 0.4)
            for column in random.sample(range(4), random.randint(1, 3))]
    listed = ",".join("abcd"[column] + ":desc" * descending + ":size" * (column == 3)
                      for column, descending in keys)
    wanted, head = expected(rows, keys, natural), random.choice([1, 7, 200])
    for memory in "1G", "30k", "1k":
        check(["tsvsort", "-k", listed, "--memory", memory], rows, wanted)
        check(["tsvsort", "-k", listed, "--memory", memory, "--head", str(head)],
              rows, wanted[:head])
    check(["tsvagg", "-g", "a,b,c,d,row", "--sort", listed], rows, wanted)
