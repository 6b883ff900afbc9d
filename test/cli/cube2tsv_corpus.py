"""usage: cube2tsv --per-rank <NAME.cubex | cube2tsv_corpus.py NAME

Compares every row with NAME.excl.csv, which names paths and threads by the ids of anchor.xml.
"""
import collections
import csv
import math
import sys
import tarfile
from xml.etree import ElementTree

name = sys.argv[1]
with tarfile.open(name + ".cubex") as archive:
    anchor = ElementTree.parse(archive.extractfile("anchor.xml"))
regions = {region.get("id"): region.findtext("name") for region in anchor.iter("region")}
paths = {}


def walk(parent, above):
    for node in parent.findall("cnode"):
        path = above + [regions[node.get("calleeId")].replace(";", ":")]
        paths[node.get("id")] = ";".join(path)
        walk(node, path)


walk(anchor.find("program"), [])
threads = {thread.get("Id"): (process.findtext("rank"), thread.findtext("rank"))
           for process in anchor.iter("locationgroup") for thread in process.iter("location")}

expected = collections.Counter()
with open(name + ".excl.csv") as file:
    for row in csv.DictReader(file, skipinitialspace=True):
        place = (*threads[row.pop("Thread ID")], paths[row.pop("Cnode ID")])
        for metric in row.keys() - {"min_time", "max_time"}:
            expected[(*place, metric)] += float(row[metric])

found = {(row["rank"], row["thread"], row["path"], row["metric"]): float(row["value"])
         for row in csv.DictReader(sys.stdin, delimiter="\t", quoting=csv.QUOTE_NONE)}
assert found and found.keys() <= expected.keys()
for key, value in expected.items():
    assert math.isclose(found.get(key, 0), value, rel_tol=1e-5, abs_tol=1e-12), (key, value)
