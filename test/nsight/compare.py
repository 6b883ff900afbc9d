"""usage: compare.py summaries|metrics|roofline THEIRS.csv OURS.tsv...

Holds our tables to the CSV of NVIDIA's tools, which is read here with Python's own reader.
"""
import csv
import re
import sys
from collections import defaultdict
from decimal import Decimal

KINDS = {"cuda_gpu_kern_sum": "kernel", "cuda_gpu_mem_time_sum": "memory",
         "cuda_gpu_mem_size_sum": "memory", "cuda_api_sum": "api", "nvtx_sum": "range"}


def summaries(text, ours):
    mine, theirs = defaultdict(lambda: [0, 0, 0]), {}
    for row in ours:
        total = mine["memory" if row["kind"] in ("copy", "set") else row["kind"], row["name"]]
        total[0] += int(row["calls"])
        total[1] += Decimal(row["seconds"]) * 10**9
        total[2] += int(row["bytes"] or 0)
    for report, table in re.findall(r"^Processing .*/(\w+)\.py.*\n((?:.+\n)*)", text, re.M):
        for row in list(csv.reader(table.splitlines()))[1:]:
            key = KINDS[report], row[-1].removeprefix(":")
            if report == "cuda_gpu_mem_size_sum":
                assert abs(Decimal(row[0]) * 10**6 - mine[key][2]) <= 500, (key, row, mine[key])
            else:
                theirs[key] = [int(row[2]), int(row[1])]
    if "does not contain ENUM_CUDA_MEMCPY_OPER" in text:
        mine = {key: total for key, total in mine.items() if key[0] != "memory"}
    unlike = [(key, theirs.get(key), mine.get(key)) for key in {*mine, *theirs}
              if theirs.get(key) != mine.get(key, [])[:2]]
    assert not unlike, unlike[:5]


def todays(name):
    return re.sub(r"^(Memory|Compute \(SM\)) \[%\]$", r"\1 Throughput", name)


def exact_metrics(text):
    rows = list(csv.DictReader(text.splitlines(True)))
    for row in rows:
        if "Metric Name" in row:
            if row["Metric Value"]:
                key = row["ID"], row["Section Name"], todays(row["Metric Name"])
                yield key, row["Metric Value"]
        elif row["ID"]:
            yield from (((row["ID"], "", name), row[name]) for name in row if "_" in name)


def metrics(text, ours):
    """A scaled value has two decimals, so it is within half a percent of the exact one."""
    mine = defaultdict(list)
    for row in ours:
        if row["value"]:
            name = re.sub(r" #\d+$", "", row["metric"])
            value = Decimal(row["value"]) * (10**9 if row["unit"] == "s" else 1)  # its base is ns
            mine[row["launch"], row["section"], name].append(value)
    exact = [(key, Decimal(value)) for key, value in exact_metrics(text)
             if re.fullmatch(r"-?\d+(\.\d+)?", value)]
    assert len(exact) > 20
    for key, value in exact:
        slack = abs(value) / 199 + Decimal("0.0051")
        assert any(abs(found - value) <= slack for found in mine[key]), (key, value, mine[key])


def roofline(text, ours):
    stated = re.search(r"achieved +(close to )?(\d+)% of this device's fp32 peak performance and "
                       r"+(close to )?(\d+)% of its fp64", text)
    shares = {row["precision"]: 100 * float(row["flop_per_s"]) / float(row["peak_flop_per_s"])
              for row in ours}
    assert abs(shares["single"] - int(stated[2])) <= 0.51, (shares, stated[0])
    assert abs(shares["double"] - int(stated[4])) <= 0.51, (shares, stated[0])


check = {"summaries": summaries, "metrics": metrics, "roofline": roofline}[sys.argv[1]]
with open(sys.argv[2], encoding="utf-8") as file:
    reference = file.read()
for path in sys.argv[3:]:
    with open(path, encoding="utf-8") as file:
        check(reference, list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)))
