"""Made-up nightly timings whose lasting steps are known, and how tsvsteps does on them.

usage: histories.py score SEED SERIES KIND...   a row of scores for each kind of history
       histories.py slowdowns SEED SERIES       how many of each lasting slowdown fail the gate
       histories.py write SEED SERIES NIGHTS    a table of the usual kinds

A third of the series have no step. A step is 2.5 to 10 times the noise and at least 2%, and lasts
8 nights or more. It counts as found within two nights. The kind "usual" mixes the first five.
A drift counts as a false step, unless the kind is "drift".

For the replay, each prefix of a series is a group of its own, so one call judges every night.
"""
import csv
import math
import random
import subprocess
import sys

NIGHTS = 200
USUAL = ("plain", "skewed", "modes", "spikes", "sticky")


def plain(rng, count):
    return [rng.gauss(0, 1) for _ in range(count)]


def correlated(rng, count, correlation):
    values = plain(rng, count)
    for i in range(1, count):
        values[i] = correlation * values[i - 1] + math.sqrt(1 - correlation**2) * values[i]
    return values


def changing(rng, count):
    """The noise is three to ten times less on one side of some night."""
    night, factor, side = rng.randrange(count), rng.uniform(3, 10), rng.random() < 0.5
    return [v / factor if (i < night) == side else v for i, v in enumerate(plain(rng, count))]


def drifting(rng, count):
    slope = rng.choice((-1, 1)) * rng.uniform(2, 10) / count
    return [v + slope * i for i, v in enumerate(plain(rng, count))]


# Each gives the logarithms of the factors on each night's level, in units of the noise.
NOISES = {
    "plain": plain,
    "skewed": lambda rng, count: [rng.expovariate(1) for _ in range(count)],
    "modes": lambda rng, count: [rng.choice((-1, 1)) + v / 4 for v in plain(rng, count)],
    "spikes": lambda rng, count: [v + (rng.random() < 0.05) * rng.uniform(5, 30)
                                  for v in plain(rng, count)],
    "sticky": lambda rng, count: correlated(rng, count, 0.4),
    "stickier": lambda rng, count: correlated(rng, count, 0.8),
    "slow-node": lambda rng, count: [v + 10 * (rng.random() < 0.15) for v in plain(rng, count)],
    "uneven-modes": lambda rng, count: [2 * (rng.random() < 0.3) + v / 8
                                        for v in plain(rng, count)],
    "heavy-tails": lambda rng, count: [v / math.sqrt(rng.gammavariate(1.5, 2) / 3)
                                       for v in plain(rng, count)],
    "weekly": lambda rng, count: [v / 2 - 2 * (i % 7 < 2) for i, v in enumerate(plain(rng, count))],
    "changing": changing,
    "rounded": lambda rng, count: [v / 5 for v in plain(rng, count)],
    "short": plain,
    "busy": plain,
    "drift": drifting,
}


def series(rng, kind, count):
    """The values as text, and for each step's first night whether it is a rise."""
    kind = rng.choice(USUAL) if kind == "usual" else kind
    count = 24 if kind == "short" else count
    level, scale, steps, values = rng.uniform(-2, 7), 10 ** rng.uniform(-2.3, -0.8), {}, []
    for _ in range(rng.choice((0, 0, 1, 2, 3, 4)) * (8 if kind == "busy" else 1)):
        night = rng.randrange(8, count - 8)
        if all(abs(night - other) >= 8 for other in steps):
            steps[night] = rng.random() < 2 / 3
    tick = scale * math.exp(level)  # of a timer that is five times coarser than the noise
    for night, noise in enumerate(NOISES[kind](rng, count)):
        if night in steps:
            level += max(0.02, scale * 2.5 * 4 ** rng.random()) * (1 if steps[night] else -1)
        value = math.exp(level + scale * noise)
        values.append(f"{round(value / tick) * tick if kind == 'rounded' else value:.5g}")
    return values, steps


def table(histories, prefixes):
    yield "series\tnight\tvalue\n"
    rows = [[f"\t{night}\t{value}\n" for night, value in enumerate(values)]
            for values, _ in histories]
    for number, count in prefixes:
        name = f"{number}:{count}"
        yield name + name.join(rows[number][:count])


def find_steps(histories, prefixes, *options):
    """(series, nights in the prefix, night of the step, its row) for each step."""
    done = subprocess.run(["tsvsteps", "-g", "series", "-x", "night", "--allow-missing", *options],
                          input="".join(table(histories, prefixes)), encoding="ascii",
                          capture_output=True)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return [(*map(int, row["series"].split(":")), int(row["night"]), row)
            for row in csv.DictReader(done.stdout.splitlines(), delimiter="\t")]


def score_whole(histories, kind):
    found = find_steps(histories, [(i, len(values)) for i, (values, _) in enumerate(histories)])
    if kind == "drift":
        found = [step for step in found if step[3]["shape"] != "drift"]
    true = {(i, night) for i, (_, steps) in enumerate(histories) for night in steps}
    hits = true & {(i, night + off) for i, _, night, _ in found for off in range(-2, 3)}
    quiet = {i for i, (_, steps) in enumerate(histories) if not steps}
    return {"f1": 2 * len(hits) / (len(found) + len(true)), "found": len(hits) / len(true),
            "quiet_alarmed": len(quiet & {i for i, *_ in found}) / len(quiet)}


def score_replay(histories, kind, most_quiet):
    quiet = [i for i, (_, steps) in enumerate(histories) if not steps][:most_quiet]
    calm = {(i, count + 1) for i in quiet for count in range(len(histories[i][0]))}
    rises = [(i, night) for i, (_, steps) in enumerate(histories)
             for night in steps if steps[night]]
    watched = {(i, night + age) for i, night in rises for age in (3, 4, 5)}
    failed = {(i, count, night) for i, count, night, row in
              find_steps(histories, sorted(calm | watched), "--fail-above", "1")
              if row["status"] == "above" and not kind == row["shape"] == "drift"}
    caught = [any((i, night + age, night + off) in failed
                  for age in (3, 4, 5) for off in range(-2, 3))
              for i, night in rises]
    return {"false_nights": len(calm & {(i, count) for i, count, _ in failed}) / len(calm),
            "caught_in_5": sum(caught) / len(caught)}


def noisy(noise, levels):
    return lambda rng: [level * (1 + rng.gauss(0, noise)) for level in levels]


# Each has a name, a series, the first night to replay, and whether any or all of those must fail.
SLOWDOWNS = [
    ("10% up in 5% noise, within 60 nights", noisy(0.05, [100] * 60 + [110] * 60), 61, any),
    ("creep of 0.2% in 1% noise, at night 60",
     noisy(0.01, [100 * 1.002**i for i in range(60)]), 60, all),
    ("the same after 60 quiet nights, at night 200",
     noisy(0.01, [100 + max(0, i - 60) / 5 for i in range(200)]), 200, all),
    ("100 * 1.01^night, from night 10", noisy(0, [100 * 1.01**i for i in range(40)]), 10, all),
    ("100 six times, then 200 200 202 202 202",
     noisy(0, [100] * 6 + [200, 200, 202, 202, 202]), 9, all),
    ("377.7 eight times, then 466 to 471",
     noisy(0, [377.6, 377.7, 377.4, 377.7, 377.8, 377.6, 378, 377.8,
               466.7, 466.5, 470.7, 470.5, 470.8, 466]), 11, all),
]


def score_slowdowns(rng, count):
    print("history", "series", "failed", sep="\t")
    for name, make, first, needed in SLOWDOWNS:
        histories = [(values, {}) for values in {tuple(f"{value:.6g}" for value in make(rng)): 0
                                                 for _ in range(count)}]
        nights = range(first, len(histories[0][0]) + 1)
        prefixes = [(i, night) for i in range(len(histories)) for night in nights]
        failed = {(i, night) for i, night, _, row in
                  find_steps(histories, prefixes, "--fail-above", "5") if row["status"] == "above"}
        print(name, len(histories), sum(needed((i, night) in failed for night in nights)
                                        for i in range(len(histories))), sep="\t")


def main(job, seed, count, *rest):
    rng, count = random.Random(int(seed)), int(count)
    if job == "slowdowns":
        return score_slowdowns(rng, count)
    if job == "write":
        histories = [series(rng, "usual", int(rest[0])) for _ in range(count)]
        sys.stdout.writelines(table(histories, [(i, int(rest[0])) for i in range(count)]))
        return
    for kind in rest:
        histories = [series(rng, kind, NIGHTS) for _ in range(count)]
        scores = {**score_whole(histories, kind), **score_replay(histories, kind, count // 10)}
        if kind == rest[0]:
            print("kind", *scores, sep="\t")
        print(kind, *(f"{score:.4f}" for score in scores.values()), sep="\t", flush=True)


if len(sys.argv) < 4:
    sys.exit(__doc__)
main(*sys.argv[1:])
