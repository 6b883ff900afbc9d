"""usage: tsvdiff.py sides|history SEED: random tables, against exact fractions."""
import decimal
import math
import random
import statistics
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

decimal.getcontext().prec = 200
ABOVE, BELOW = 10, 25


def written(value):
    """By the rule for quotients in share/doc/tables.md."""
    if value is None:
        return None
    long = Decimal(value.numerator) / value.denominator
    digits = 38 if len(long.normalize().as_tuple().digits) <= 38 else max(17, long.adjusted() + 1)
    return decimal.Context(digits, decimal.ROUND_HALF_UP).plus(long)


def confidence(t, freedom, steps=2000):
    """Student's probability within t: with t = sqrt(freedom) tan(angle), by Simpson's rule."""
    width = math.atan(t / math.sqrt(freedom)) / steps
    area = sum((1 if i in (0, steps) else 2 + 2 * (i % 2)) * math.cos(i * width) ** (freedom - 1)
               for i in range(steps + 1)) * width / 3
    return 2 * area * math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / \
        math.sqrt(math.pi)


def check_interval(base, new, difference, low, high):
    if len(base) < 2 or len(new) < 2:
        assert low is None and high is None
        return
    parts = [statistics.variance(side) / len(side) for side in (base, new)]
    if sum(parts) == 0:
        assert low == high == written(difference)
        return
    freedom = sum(parts) ** 2 / (parts[0] ** 2 / (len(base) - 1) + parts[1] ** 2 / (len(new) - 1))
    for margin in difference - Fraction(low), Fraction(high) - difference:
        assert abs(confidence(margin / math.sqrt(sum(parts)), float(freedom)) - 0.95) < 1e-8


def check_row(cells, base, new, counts):
    """Returns the size of the change, or -1."""
    shown = [Decimal(cell) if cell else None for cell in cells[:8]]
    old, now = (statistics.mean(side) if side else None for side in (base, new))
    assert shown[:2] + shown[6:] == [written(old), written(now), *counts]
    if not base or not new:
        assert shown[2:6] == [None] * 4
        assert cells[8] == ("only-base" if base else "only-new" if new else "no-value")
        return -1
    assert shown[2:4] == [written(now - old), written(now / old if old else None)]
    check_interval(base, new, now - old, *shown[4:6])
    size = 0 if now == old else abs((now - old) / old) if old else math.inf
    apart = (all(100 * (b - a) > ABOVE * abs(a) for a in base for b in new) or
             all(100 * (a - b) > BELOW * abs(a) for a in base for b in new))
    if size and shown[4] is not None and shown[4] <= 0 <= shown[5] and not apart:
        assert cells[8] == "noise"
    elif now > old:
        assert cells[8] == ("above" if size * 100 > ABOVE else "")
    else:
        assert cells[8] == ("below" if size * 100 > BELOW else "")
    return size


def check(arguments, expected):
    done = subprocess.run(["tsvdiff", "-k", "key", f"--fail-above={ABOVE}", f"--fail-below={BELOW}"]
                          + arguments, capture_output=True, text=True)
    rows = [line.split("\t") for line in done.stdout.splitlines()[1:]]
    assert sorted(row[0] for row in rows) == sorted(expected), done.stderr
    sizes = []
    for row in rows:
        print(row, expected[row[0]])
        sizes.append(float(check_row(row[1:], *expected[row[0]])))
    assert sizes == sorted(sizes, reverse=True)
    assert done.returncode == 3 * any(row[9] in ("above", "below", "only-base") for row in rows)


def make_tables(paths, most):
    """For each path, the values of each key in the file's order."""
    offsets = {f"k{i}": random.choice([0, 0, 10, -20, 10 ** 9, 2 ** 64]) for i in range(150)}
    for path in paths:
        rows = []
        for key, offset in offsets.items():
            centre, spread = offset + random.randint(-2, 6), random.choice([0, 1, 30, 5000])
            for _ in range(random.randint(0, most)):
                value = centre + Decimal(random.randint(0, spread)) / 1000
                rows.append((key, "" if random.random() < 0.1 else str(value)))
        random.shuffle(rows)
        values = {}
        with open(path, "w") as file:
            file.write("key\tvalue\n")
            for key, cell in rows:
                file.write(f"{key}\t{cell}\n")
                values.setdefault(key, []).append(Fraction(cell) if cell else None)
        yield values


def present(values):
    return [value for value in values if value is not None]


def check_sides():
    tables, expected = list(make_tables(["base", "new"], 6)), {}
    for key in {*tables[0], *tables[1]}:
        base, new = (present(table.get(key, [])) for table in tables)
        expected[key] = base, new, (len(base), len(new))
    check(["base", "new"], expected)


def check_history():
    (table,), last, expected = make_tables(["history"], 12), random.randint(1, 7), {}
    for key, values in table.items():
        before, new = present(values[-last - 1:-1]), present(values[-1:])
        expected[key] = before and [statistics.median(before)], new, (len(before), len(new))
    check(["--last", str(last), "history"], expected)


random.seed(int(sys.argv[2]))
{"sides": check_sides, "history": check_history}[sys.argv[1]]()
