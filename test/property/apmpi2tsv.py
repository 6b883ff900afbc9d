"""Write seeded random profiles as logs with the compressions named, and read them back."""
import gzip
import math
import random
import statistics
import subprocess
import sys

import darshan_log
from darshan_log import CALLS, SIZED, SYNCED


def random_rank(dice, number, sync):
    def time():
        return dice.choice([0.0, 0.25, dice.random() * 10 ** dice.randint(-9, 5)])

    tallies = {}
    for name in dice.sample(CALLS, dice.choice([1, 5, len(CALLS)])):
        counters = [dice.randrange(1, 2 ** dice.randint(1, 64)) for _ in range(8)]
        tallies[name] = darshan_log.Tally(counters if name in SIZED else counters[:1],
                                          time(), time(), time(),
                                          time() if sync and name in SYNCED else 0.0)
    return darshan_log.Rank(number, f"node{dice.randrange(100)}", tallies)


def expected_rows(ranks, sync, as_read):
    for rank in ranks:
        made = [(name, rank.tallies[name]) for name in CALLS if name in rank.tallies]
        for name, one in sorted(made, key=lambda pair: -as_read(pair[1].total)):
            yield [rank.number, rank.node, "MPI_" + name, as_read(one.total),
                   *(one.counters + [""] * 7)[:8], as_read(one.least), as_read(one.most),
                   as_read(one.sync) if sync and name in SYNCED else ""]


def table(data, *options):
    done = subprocess.run(["apmpi2tsv", *options], input=data, capture_output=True, check=True)
    return [line.split("\t") for line in done.stdout.decode().splitlines()[1:]]


def check_rows(rows, expected):
    assert len(rows) == len(expected)
    for row, cells in zip(rows, expected):
        assert [type(cell)(text) for text, cell in zip(row, cells)] == cells, (row, cells)


def check(seed, compressions):
    dice = random.Random(seed)
    flags = [flag for flag in ("--sync", "--big-endian", "--one-stream", "--no-totals")
             if dice.random() < 0.5]
    log = darshan_log.options(flags + ["--version", dice.choice(["3.21", "3.41"]), "--ranks",
                                       dice.choice(["1", "3", "40"]), "--compression",
                                       dice.choice(compressions)])
    idle_share = dice.choice([0, 0.5])
    ranks = [random_rank(dice, number, log.sync) for number in range(log.ranks)
             if number == 0 or dice.random() >= idle_share]
    data = dice.choice([bytes, gzip.compress])(darshan_log.binary(log, ranks))

    made = {"MPI_" + name for rank in ranks for name in rank.tallies}
    assert table(data) == [row for row in table(data, "--all") if row[2] in made]
    check_rows(table(data, "--sparse"), list(expected_rows(ranks, log.sync, float)))
    check_rows(table(darshan_log.text(log, ranks), "--sparse"),
               list(expected_rows(ranks, log.sync, lambda time: round(time, 6))))
    totals = [[number, "", 0.0, 0.0] for number in range(log.ranks)]
    for rank in ranks:
        totals[rank.number][1:] = rank.node, *darshan_log.totals(rank)
    check_rows(table(data, "--ranks"), totals)
    for column, variance in zip((2, 3), table(data, "--job")[0][10:12]):
        exact = statistics.pvariance([row[column] for row in totals])
        assert math.isclose(float(variance), exact, rel_tol=1e-14), (variance, exact)


for seed in range(30):
    print("seed", seed)
    check(seed, sys.argv[1:])
