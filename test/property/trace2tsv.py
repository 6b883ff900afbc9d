"""usage: trace2tsv.py SEED: self time against a count of ticks, in any order and spelling."""
import collections
import json
import random
import subprocess
import sys
from decimal import Decimal


def read(events):
    done = subprocess.run(["trace2tsv"], input=json.dumps(events), stdout=subprocess.PIPE,
                          universal_newlines=True, check=True)
    rows = [line.split("\t") for line in done.stdout.splitlines()[1:]]
    return {row[5]: [Decimal(cell) * 10**6 for cell in row[6:9]] + [int(row[9])] for row in rows}


random.seed(int(sys.argv[1]))
for trial in range(30):
    spans = {(random.randrange(2), start, start + random.randint(1, 30))
             for start in random.choices(range(60), k=random.randint(1, 25))}
    # Each tick belongs to the span that opened last, and of those to the shortest.
    own = collections.Counter(
        max(around, key=lambda span: (span[1], -span[2]))
        for thread in range(2) for tick in range(90)
        for around in [[span for span in spans if span[0] == thread and span[1] <= tick < span[2]]]
        if around)
    events = [{"ph": "X", "name": str(span), "pid": 1, "tid": random.choice([int, str])(span[0]),
               "ts": random.choice([int, float, str, "{}000e-3".format])(span[1]),
               "dur": span[2] - span[1]} for span in spans]
    found = read(events)
    assert {name: row[:3] for name, row in found.items()} == {
        str(span): [span[1], span[2] - span[1], own[span]] for span in spans}, events
    assert found == read(random.sample(events, len(events))), events
