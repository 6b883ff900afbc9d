"""Print random runs as likwid does, and check that likwid2tsv gives them back."""
import random
import subprocess
import sys

from likwid_log import BANNER, RULE, block, timeline_headers, timeline_row

METRICS = [("CPI", ""), ("Runtime (RDTSC)", "s"), ("L3|MEM evict bandwidth", "MBytes/s"),
           ("Vectorization ratio", "%"), ("L2 hit rate", "")]
REGIONS = ["solve", "a b", "x, y", "Group 2", "7"]
NOISE = ["step 12 of 40", "1,2,3", "Group: 0 Thread 0 running on core 9",
         "| a | b |", "+---+", RULE]


def title(name, unit):
    return name + f" [{unit}]" * bool(unit)


def values(pick, cpus):
    return [pick.choice([str(pick.randrange(10**12)), f"{pick.random() * 99:.4f}",
                         f"{pick.random():e}", "0"]) for _ in cpus]


def rows_of(keys, cpus, kind, name, row, unit):
    return [[*keys, f"CPU{cpu}", kind, name, value, unit] for cpu, value in zip(cpus, row)]


def make_block(pick, form, region, number, cpus):
    keys, info = [region, f"G{number}", ""], [values(pick, cpus), values(pick, cpus)]
    events = [[f"EVENT_{i}", f"PMC{i}", *values(pick, cpus)] for i in range(pick.randint(1, 3))]
    metrics = [(*metric, values(pick, cpus)) for metric in pick.sample(METRICS, 3)]
    rows = (rows_of(keys, cpus, "info", "RDTSC Runtime", info[0], "s")
            + rows_of(keys, cpus, "info", "call count", info[1], "")) * bool(region)
    for name, _, *row in events:
        rows += rows_of(keys, cpus, "event", name, row, "")
    for name, unit, row in metrics:
        rows += rows_of(keys, cpus, "metric", name, row, unit)
    return block(form, region, number, f"G{number}", cpus, info, events,
                 [[title(name, unit), *row] for name, unit, row in metrics]), rows


def make_timeline(pick, cpus):
    groups, rows = [pick.sample(METRICS, pick.randint(1, 4)) for _ in range(2)], []
    lines = timeline_headers(cpus, [[title(*metric) for metric in group] for group in groups])
    separator = pick.choice(" ,")
    for step in range(5):
        number, time = step % 2 + 1, f"{step}.25"
        series = [values(pick, cpus) for _ in groups[number - 1]]
        lines += [pick.choice(NOISE), timeline_row(separator, number, time, series)]
        for (name, unit), row in zip(groups[number - 1], series):
            rows += rows_of(["", str(number), time], cpus, "metric", name, row, unit)
    return lines, rows


def make_run(pick):
    form = pick.choice(["text", "csv", "timeline"])
    cpus = pick.sample(range(200), pick.randint(1, 9))
    if form == "timeline":
        return make_timeline(pick, cpus)
    lines, rows = [*pick.sample(NOISE, 2), RULE], []
    for region in pick.choice([[""], pick.sample(REGIONS, 2)]):
        for number in range(1, pick.randint(2, 3)):
            printed, found = make_block(pick, form, region, number, cpus)
            lines += printed
            rows += found
    return lines, rows


for seed in range(20):
    pick, lines, expected = random.Random(seed), [], []
    for run in range(1, 21):
        printed, rows = make_run(pick)
        lines += BANNER + printed + pick.sample(NOISE, 2)
        expected += ["\t".join([str(run), *row]) for row in rows]
    done = subprocess.run(["likwid2tsv"], input="\n".join(lines) + "\n", encoding="utf-8",
                          capture_output=True)
    found = done.stdout.splitlines()[1:]
    if done.returncode != 0 or done.stderr or found != expected:
        first = next((pair for pair in zip(expected, found) if pair[0] != pair[1]), "")
        sys.exit(f"seed {seed}: {done.stderr} {first}")
