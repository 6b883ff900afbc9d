"""usage: darshan2tsv.py counters LAYOUTS.tsv | variable | names | damage

Write made-up logs and read them back. LAYOUTS.tsv says where each version stores each counter.
"""
import collections
import csv
import itertools
import random
import subprocess
import sys
import uuid

from darshan_io_log import SLOTS, Log, solver

dice = random.Random(1)


def run(data, *options):
    done = subprocess.run(["darshan2tsv", *options], input=data, capture_output=True)
    rows = [line.split("\t") for line in done.stdout.decode().splitlines()[1:]]
    return done.returncode, rows, done.stderr


def read(log, *options):
    status, rows, messages = run(log.binary(), *options)
    assert status == 0, messages
    return rows


def new_log(module, version, order):
    formats = [name for name, slots in SLOTS.items() if module in slots.split()]
    log = Log(version=dice.choice(formats), order=order, compression=dice.choice(["zlib", "none"]))
    log.versions[module] = version
    return log


def add_counters(log, module, rank, counters):
    """Returns the rows that the record should give, from the path on."""
    version, stored = str(log.versions[module]), {}
    for counter in counters:
        places = dict(zip(counter["versions"].split(","), counter["index"].split(",")))
        if version in places:
            value = {"double": dice.random() * 10 ** dice.randint(-9, 8),
                     "int64": dice.randrange(2 ** dice.randint(1, 60)),
                     "uint64": dice.randrange(2 ** 63, 2 ** 64)}[counter["type"]]
            value = 0 if counter["name"] == "POSIX_FOPENS" else value
            code = {"double": "d", "int64": "q", "uint64": "Q"}[counter["type"]]
            stored[counter["name"]] = int(places[version]), code, value
    _, codes, words = zip(*sorted(stored.values()))
    layout, place = "".join(codes), [f"/scratch/{rank}", "/scratch", "lustre"]
    if module in ("DFS", "DAOS"):
        ids = [uuid.UUID(int=dice.getrandbits(128)) for _ in range(2)]
        layout, words = layout + "16s16s", words + (ids[0].bytes, ids[1].bytes)
        place[1:] = f"{ids[0]}:{ids[1]}", "N/A"
    if module == "DAOS":
        layout, words, place[0] = layout + "QQ", words + (2 ** 63, 5), f"{2 ** 63}.5"
    log.add(module, rank, f"/scratch/{rank}", layout, *words)

    values = {counter["name"]: 0 for counter in counters if counter["type"] == "uint64"}
    values.update((name, value) for name, (_, _, value) in stored.items())
    if module == "PNETCDF_FILE" and version != "3":
        values[module + "_OPENS"] = values[module + "_INDEP_OPENS"] + values[module + "_COLL_OPENS"]
    names = [counter["name"] for counter in counters if counter["detail"] != "retired"]
    return [[*place, name, values.get(name, "")]
            for name in sorted(names, key=lambda name: name.endswith("FILE_REC_ID"))]


def check_counters(path):
    modules = collections.defaultdict(list)
    with open(path) as file:
        for counter in csv.DictReader(file, delimiter="\t"):
            modules[counter["module"]].append(counter)
    assert len(modules) == 9
    for module, counters in modules.items():
        versions = {int(one) for counter in counters for one in counter["versions"].split(",")}
        for version, order in itertools.product(sorted(versions), "<>"):
            log = new_log(module, version, order)
            wanted = [row for rank in (-1, 3) for row in add_counters(log, module, rank, counters)]
            got = read(log)
            assert len(got) == len(wanted), (module, version)
            for row, cells in zip(got, wanted):
                assert row[3:7] + [type(cells[4])(row[7])] == cells, (version, order, row, cells)


def check_lustre(order):
    def layout(log):
        return " ".join(f"{row[6][len('LUSTRE_'):]}={row[7]}" for row in read(log))

    log = new_log("LUSTRE", 1, order)
    log.add("LUSTRE", 0, "/a", "7q", 56, 1, 3, 4096, 2, 8, 9)
    assert layout(log) == (
        "NUM_COMPONENTS=1 NUM_STRIPES=2 COMP1_STRIPE_SIZE=4096 COMP1_STRIPE_COUNT=2 "
        "COMP1_STRIPE_PATTERN= COMP1_FLAGS= COMP1_EXT_START=0 COMP1_EXT_END= COMP1_MIRROR_ID= "
        "COMP1_POOL_NAME= COMP1_OST_ID_0=8 COMP1_OST_ID_1=9")

    log = new_log("LUSTRE", 2, order)
    log.add("LUSTRE", 0, "/a", "2q" + "7q16s" * 3 + "4q", 3, 4,
            64, 1, 2, 17, 0, 640, 0, b"sixteen-letters!", 128, 2, 4, 0, 640, -1, 1, b"",
            -1, 1, 0, 0, 0, 0, 0, b"unused", 5, 6, 7, 8)
    assert layout(log) == (
        "NUM_COMPONENTS=2 NUM_STRIPES=3 COMP1_STRIPE_SIZE=64 COMP1_STRIPE_COUNT=1 "
        "COMP1_STRIPE_PATTERN=mdt COMP1_FLAGS=stale,init COMP1_EXT_START=0 COMP1_EXT_END=640 "
        "COMP1_MIRROR_ID=0 COMP1_POOL_NAME=sixteen-letters! COMP1_OST_ID_0=5 "
        "COMP2_STRIPE_SIZE=128 COMP2_STRIPE_COUNT=2 COMP2_STRIPE_PATTERN=raid0,overstriped "
        "COMP2_FLAGS=0 COMP2_EXT_START=640 COMP2_EXT_END= COMP2_MIRROR_ID=1 COMP2_POOL_NAME= "
        "COMP2_OST_ID_0=6 COMP2_OST_ID_1=7")


def check_variable():
    kinds = [("DXT_POSIX", 1, "8", ""), ("DXT_POSIX", 2, "8", "77"), ("DXT_MPIIO", 1, "", ""),
             ("DXT_MPIIO", 2, "8", ""), ("DXT_MPIIO", 3, "8", "77")]
    for order in "<>":
        check_lustre(order)
        for module, version, offset, thread in kinds:
            log, segment = new_log(module, version, order), (8, 3, 0.1, 2.5, 77)[:4 + bool(thread)]
            for rank in 0, 1:
                log.trace(module, rank, "/a", [segment], [segment] * 2)
            assert [row[7:] for row in read(log, "--dxt")] == 2 * [
                [op, number, offset, "3", "0.1", "2.5", thread]
                for op, number in (("write", "0"), ("read", "0"), ("read", "1"))]

        log = new_log("POSIX", 1, order)  # the seventh counter is FOPENS
        for rank in 0, 1:
            log.add("POSIX", rank, "/a", "83q", *[0] * 6, 1 - rank, *[0] * 76)
        assert {row[1] for row in read(log)} == {"1"} and b"left out 1 " in run(log.binary())[2]


def check_names():
    log = Log()
    log.add("DFS", 0, "/a", "568x")
    log.add("DAOS", 0, "/b", "680x")
    log.names = {"": 1, "/first": 1, "/second": 1}
    assert [(row[0], row[2], row[3], row[5]) for row in read(log, "--by-file", "--module=all")] == [
        ("DFS", "/first", "UNKNOWN", "0"),
        ("DAOS", "0.0", f"{uuid.UUID(int=0)}:{uuid.UUID(int=0)}", "1")]


def check_damage():
    """The header has no checksum, so holes are made after it. Names may be lost, with a message."""
    def numbers(rows):
        return [row[:3] + row[6:] for row in rows]

    data = solver().binary()
    for table in "--module=POSIX,MPI-IO,STDIO,LUSTRE,HEATMAP", "--dxt", "--job":
        _, whole, _ = run(data, table)
        for size in [*dice.sample(range(len(data)), 30), len(data) - 1]:
            status, rows, messages = run(data[:size], table)
            assert status == 1 and messages and rows == whole[:len(rows)], (table, size)
        for at in dice.sample(range(1328, len(data) - 8), 30):
            for hole in bytes(8), b"":
                status, rows, messages = run(data[:at] + hole + data[at + 8:], table)
                assert status == 1 and messages or (status, rows) == (0, whole), (table, at)
                assert numbers(rows) == numbers(whole[:len(rows)]), (table, at)


globals()["check_" + sys.argv[1]](*sys.argv[2:])
