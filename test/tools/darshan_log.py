"""Write a made-up Darshan log with APMPI records, or darshan-parser's text of it.

The job is a heat equation: neighbours exchange halos, and rank 0 gathers the output.
share/examples/darshan/job.darshan is the result of --ranks 8 --sync.
"""
import argparse
import bz2
import collections
import random
import statistics
import struct
import sys
import zlib

COLLECTIVES = """BCAST GATHER GATHERV SCATTER SCATTERV SCAN EXSCAN ALLGATHER ALLGATHERV REDUCE
    ALLREDUCE REDUCE_SCATTER ALLTOALL ALLTOALLV ALLTOALLW""".split()
GROUPS = [
    (True, "SEND SSEND RSEND BSEND RECV SENDRECV SENDRECV_REPLACE".split()),
    (True, "ISEND ISSEND IRSEND IBSEND IRECV".split()),
    (False, "PROBE IPROBE TEST TESTANY TESTALL TESTSOME WAIT WAITANY WAITALL WAITSOME".split()),
    (False, ["BARRIER", "IBARRIER"]),
    (True, COLLECTIVES + ["I" + name for name in COLLECTIVES]),
    (True, "PUT GET ACCUMULATE GET_ACCUMULATE".split()),
    (False, """FETCH_AND_OP COMPARE_AND_SWAP WIN_FENCE WIN_START WIN_COMPLETE WIN_POST WIN_WAIT
        WIN_TEST WIN_LOCK WIN_UNLOCK WIN_UNLOCK_ALL WIN_FLUSH WIN_FLUSH_ALL WIN_FLUSH_LOCAL
        WIN_FLUSH_LOCAL_ALL WIN_SYNC""".split())]
CALLS = [name for _, names in GROUPS for name in names]
SIZED = {name for sized, names in GROUPS for name in names if sized}
SYNCED = ["BARRIER"] + COLLECTIVES
BINS = {"0_256": 256, "256_1K": 1024, "1K_8K": 8192, "8K_256K": 262144, "256K_1M": 1048576,
        "1M_PLUS": 2 ** 64}
COUNTER_NAMES = ["CALL_COUNT", "TOTAL_BYTES"] + ["MSG_SIZE_AGG_" + name for name in BINS]
FIRST_COUNTER = {name: sum(8 if other in SIZED else 1 for other in CALLS[:index])
                 for index, name in enumerate(CALLS)}
HEADER_ID, RANK_ID = 7713204788897956166, 2250748219237254214
START, END, USER, JOB = 1767225600, 1767225660, 1000, 48151
COMPRESSORS = {"zlib": zlib.compress, "bzip2": bz2.compress, "none": bytes}

Tally = collections.namedtuple("Tally", "counters total least most sync")
Rank = collections.namedtuple("Rank", "number node tallies")


def tally(name, count, size, total, sync=0.0):
    """`count` calls with messages of one size. Like the runtime, this counts bytes in 32 bits."""
    size = (size + 2 ** 31) % 2 ** 32 - 2 ** 31
    chosen = next(index for index, edge in enumerate(BINS.values()) if size <= edge)
    counters = [count, count * size % 2 ** 64] + [count * (index == chosen) for index in range(6)]
    spread = 1 if count == 1 else 1.5
    return Tally(counters if name in SIZED else [count], total, total / count / spread,
                 total / count * spread, sync if name in SYNCED else 0.0)


def heat_rank(number, log):
    """Times are sums of ticks of 2^-22 s, as differences of two Unix times in doubles are."""
    def ticks(seconds):
        return round(seconds * dice.uniform(0.7, 1.3) * 2 ** 22) / 2 ** 22

    dice = random.Random(number)
    work = [("ISEND", 4000, 65536, 0.05), ("IRECV", 4000, 65536, 0.02), ("WAITALL", 2000, 0, 6),
            ("ALLREDUCE", 2000, 8, 1.5), ("BCAST", 3, 640, 0.01), ("BARRIER", 20, 0, 0.2),
            ("GATHERV", 20, 4096, 0.1), ("REDUCE", 1, 24, 0.001),
            ("SEND", 20, 2 ** 21, 0.8) if number else ("RECV", 20 * log.ranks - 20, 2 ** 21, 4)]
    return Rank(number, f"n{number // 4 + 1:03}",
                {name: tally(name, count, size, ticks(time), ticks(2 * time) * log.sync)
                 for name, count, size, time in work if count})


def given_ranks(log):
    tallies = collections.defaultdict(dict)
    for call in log.call:
        number, name, count, size, *times = call.split(":")
        tallies[int(number)][name] = tally(name, int(count), int(size), *map(float, times))
    return [Rank(number, log.node, made) for number, made in tallies.items()]


def totals(rank):
    made = [rank.tallies[name] for name in sorted(rank.tallies, key=FIRST_COUNTER.get)]
    time = sync = 0.0
    for one in made:
        time += one.total
        sync += one.sync
    return time + sync, sync


def is_reduced(log, ranks):
    return len(ranks) == log.ranks and not log.no_totals and not log.mmap


def variances(log, ranks):
    if not is_reduced(log, ranks):
        return [0.0, 0.0]
    return [statistics.pvariance(column) for column in zip(*map(totals, ranks))]


def rank_record(rank, reduced, log, order):
    record = bytearray(5104)
    struct.pack_into(order + "Qq", record, 0, RANK_ID, rank.number)
    for name, one in rank.tallies.items():
        struct.pack_into(f"{order}{len(one.counters)}Q", record, 16 + 8 * FIRST_COUNTER[name],
                         *one.counters)
        struct.pack_into(order + "3d", record, 3184 + 24 * CALLS.index(name), *one[1:4])
        if name in SYNCED:
            struct.pack_into(order + "d", record, 4960 + 8 * SYNCED.index(name), one.sync)
    if reduced:
        struct.pack_into(order + "2d", record, 5088, *totals(rank))
    return record + rank.node.encode().ljust(log.node_size, b"\0")


def apmpi_region(log, ranks, order):
    header = struct.pack(order + "QqqI4x2d", HEADER_ID, 0, 0x41504D5049, log.sync,
                         *variances(log, ranks))
    records = (header * (rank.number == 0) + rank_record(rank, is_reduced(log, ranks), log, order)
               for rank in ranks)
    return b"".join(map(COMPRESSORS[log.compression],
                        [b"".join(records)] if log.one_stream else records))


def job_record(log, order):
    start, end = (START, 250000000), (0, 0) if log.mmap else (END, 750000000)
    fields = 2 if log.version == "3.41" else 1
    numbers = [USER, *start[:fields], *end[:fields], log.ranks, JOB]
    return (struct.pack(f"{order}{len(numbers)}q1024s", *numbers, b"lib_ver=3.4.7\n")
            + log.command.encode() + b"\nlustre\t/scratch\next4\t/")


def binary(log, ranks):
    order, compress = ">" if log.big_endian else "<", COMPRESSORS[log.compression]
    slots, apmpi, flags = (64, 14, "7xQ") if log.version == "3.41" else (16, 13, "3xI")
    layout = struct.Struct(f"{order}8sqB{flags}{2 + 2 * slots}Q{slots}I")
    regions = {-1: compress(struct.pack(order + "Q", RANK_ID) + b"APMPI\0"),
               1: compress(bytes(704))}
    if ranks:
        regions.update({apmpi: apmpi_region(log, ranks, order), apmpi + 1: compress(bytes(48))})
    body, extents = compress(job_record(log, order)), []
    for slot in range(-1, slots):
        extents += [layout.size + len(body), len(regions[slot])] if slot in regions else [0, 0]
        body += regions.get(slot, b"")
    return layout.pack(log.version.encode(), 6567223, list(COMPRESSORS).index(log.compression),
                       log.partial << apmpi, *extents,
                       *(4 if slot == 1 else slot in regions for slot in range(slots))) + body


def rank_lines(rank, reduced, log):
    made = {name: rank.tallies.get(name, Tally([0] * (8 if name in SIZED else 1), 0., 0., 0., 0.))
            for name in CALLS}
    yield "PROCESSOR_NAME", rank.node
    for name in CALLS:
        yield from zip([f"{name}_{counter}" for counter in COUNTER_NAMES], made[name].counters)
    for name in CALLS:
        yield from zip([f"{name}_{time}_TIME" for time in ("TOTAL", "MIN", "MAX")], made[name][1:])
    for name in SYNCED * log.sync:
        yield name + "_TOTAL_SYNC_TIME", made[name].sync
    yield from zip(["TOTAL_COMM_TIME", "TOTAL_COMM_SYNC_TIME"][:1 + log.sync],
                   totals(rank) if reduced else (0.0, 0.0))


def text(log, ranks):
    def data(number, record, name, value):
        value = f"{value:f}" if isinstance(value, float) else value
        return f"APMPI\t{number}\t{record}\tMPI_{name}\t{value}\t\t\t\n"

    comments = [f"darshan log version: {log.version}", f"exe: {log.command}", f"uid: {USER}",
                f"jobid: {JOB}", f"start_time: {START}", f"end_time: {0 if log.mmap else END}",
                f"nprocs: {log.ranks}", "run time: 60.5000", "POSIX module: 20 bytes, ver=1"]
    comments += ["APMPI module: 900 bytes, ver=1", "HEATMAP module: 12 bytes, ver=1"] * bool(ranks)
    comments += ["mounted file systems (mount point and fs type)"]
    comments += ["*WARNING*: The APMPI module contains incomplete data!"] * log.partial
    lines = [f"# {comment}\n" for comment in comments]
    lines += ["\n", "POSIX\t-1\t17\tPOSIX_OPENS\t8\t/scratch/heat.out\t/scratch\tlustre\n"]
    if ranks and ranks[0].number == 0:
        names = ["TOTAL_COMM_TIME_VARIANCE", "TOTAL_COMM_SYNC_TIME_VARIANCE"][:1 + log.sync]
        lines += [data(0, HEADER_ID, *pair) for pair in zip(names, variances(log, ranks))]
    for rank in ranks:
        lines += [data(rank.number, RANK_ID, *pair)
                  for pair in rank_lines(rank, is_reduced(log, ranks), log)]
    return "".join(lines).encode()


def options(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("call", nargs="*", help="RANK:CALL:COUNT:SIZE:TIME[:SYNC_TIME]; these "
                        "take the place of the heat equation")
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--version", default="3.41")
    parser.add_argument("--compression", choices=COMPRESSORS, default="zlib")
    parser.add_argument("--command", default="./heat --steps 2000")
    parser.add_argument("--node", default="n1", help="of the calls given")
    parser.add_argument("--node-size", type=int, default=128)
    for flag in "text sync big-endian one-stream no-totals no-apmpi partial mmap".split():
        parser.add_argument("--" + flag, action="store_true")
    return parser.parse_args(arguments)


def main():
    log = options(sys.argv[1:])
    ranks = given_ranks(log)
    if not ranks and not log.no_apmpi:
        ranks = [heat_rank(number, log) for number in range(log.ranks)]
    sys.stdout.buffer.write((text if log.text else binary)(log, ranks))


if __name__ == "__main__":
    main()
