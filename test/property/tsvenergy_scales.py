"""Random tables of meters: neither another scale in some rows nor a --by changes the energy."""
import random
import subprocess
from decimal import Decimal
from fractions import Fraction

SCALES = {"J": {"Joules": 1, "mJ": 1000, "uJ": 10**6, "kJ": Decimal("0.001")},
          "W": {"watts": 1, "mW": 1000, "kW": Decimal("0.001")},
          "s": {"seconds": 1, "msec": 1000, "ns": 10**9}}
METERS = [("S0", "power/energy-pkg/", "J"), ("S1", "power/energy-pkg/", "J"),
          ("S0", "power/energy-ram/", "J"), ("GPU0", "power.draw", "W"), ("GPU1", "pwr", "W")]


def random_rows(dice):
    """Run 1 has intervals, and run 2 totals and a wall time."""
    def amount():
        return Decimal(dice.randrange(1, 10**6)) / 100

    times = sorted(dice.sample(range(1, 10**5), dice.randint(2, 8)))
    for time in times:
        phase = dice.choice("ab")
        for place, metric, unit in METERS:
            yield [1, Decimal(time) / 100, place, metric, amount(), unit, phase]
    yield [2, "", "S0", "power/energy-pkg/", amount(), "J", "c"]
    yield [2, "", "", dice.choice(["elapsed", "duration_time"]), amount(), "s", "c"]


def rescaled(row, dice):
    unit, factor = dice.choice(list(SCALES[row[5]].items()))
    return [*row[:4], row[4] * factor, unit, row[6]] if dice.random() < 0.5 else row


def run(rows, *options):
    lines = ["run time place metric value unit phase".split(), *rows]
    text = "".join("\t".join(map(str, line)) + "\n" for line in lines)
    return subprocess.check_output(["tsvenergy", *options], input=text, text=True)


def total(table, name):
    header, *rows = (line.split("\t") for line in table.splitlines())
    return sum(Fraction(row[header.index(name)] or 0) for row in rows)


for seed in range(15):
    dice = random.Random(seed)
    rows = list(random_rows(dice))
    whole = run(rows)
    for options in [], ["--by=time"], ["--by=phase"], ["--by=place", "--report"]:
        table = run(rows, *options)
        assert run([rescaled(row, dice) for row in rows], *options) == table, (seed, options)
        for name in ("seconds", "energy_j", "gpu_j") * ("--report" not in options):
            assert total(table, name) == total(whole, name), (seed, options, name)
