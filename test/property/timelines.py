"""Random dumps and switches, through tsv2apc and tsv2trace and back through their decoders."""
import json
import random
import subprocess
from decimal import Decimal

import apc_decode
import trace_decode


def write_table(path, header, rows):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines("\t".join(map(str, row)) + "\n" for row in [header.split(), *rows])


def run(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def make_stats(rng, ticks):
    places = {f"m{i}": rng.choice([0, 0, 1, 6]) for i in range(rng.randint(1, 6))}
    stats = {(tick, name): Decimal(rng.randint(-2**bits, 2**bits)).scaleb(-places[name])
             for tick in ticks for name in places for bits in [rng.randint(0, 62)]
             if name == "m0" or rng.random() < 0.8}
    names = {name for _, name in stats}
    return stats, {(tick, name): stats.get((tick, name), 0) for tick in ticks for name in names}


def check(seed):
    rng = random.Random(seed)
    rate = rng.choice([10**12, 10**9, 3 * 10**8])
    ticks = sorted(rng.sample(range(0, 10**16, 1000), rng.randint(1, 400)))
    stats, filled = make_stats(rng, ticks)
    rows = [(tick, name, f"{value:f}") for (tick, name), value in stats.items()]
    if seed % 2:
        rng.shuffle(rows)
    switches = [(tick, rng.randrange(3), pid, pid // 4 * 4, f"task {pid}")
                for tick in ticks for pid in [rng.randint(4, 40000)]]
    write_table("stats", "tick metric value", rows)
    write_table("tasks", "tick cpu pid tgid task", switches)
    options = ["--tick-rate", str(rate), "--tasks", "tasks", "stats"]
    values = sorted((tick * 10**9 // rate, name, value) for (tick, name), value in filled.items())
    runs = sorted((cpu, tick * 10**9 // rate, pid) for tick, cpu, pid, _, _ in switches)

    run("tsv2apc", "-o", "out.apc", *options)
    capture = list(apc_decode.decode("out.apc"))
    units = {row[3]: Decimal(row[5] or 1) for row in capture if row[0] == "key"}
    assert values == sorted((row[1], row[3], row[4] * units[row[3]])
                            for row in capture if row[0] == "counter"), seed
    assert runs == [(row[1], row[2], row[4]) for row in capture if row[0] == "switch"], seed

    text = run("tsv2trace", *options)
    trace = list(trace_decode.decode(text))
    origin = json.loads(text).get("otherData", {}).get("origin_seconds", 0) * 10**9
    ratios = {name for (_, name), value in stats.items() if value % 1}  # which have no zeros added
    values = sorted((tick * 10**9 // rate, name, value) for (tick, name), value in filled.items()
                    if name not in ratios or (tick, name) in stats)
    assert values == sorted((row[3] * 1000 + origin, row[2], row[4])
                            for row in trace if row[0] == "counter"), seed
    assert runs == [(int(row[1][4:]), row[3] * 1000 + origin, row[5])
                    for row in trace if row[0] == "slice"], seed


for number in range(30):
    check(number)
