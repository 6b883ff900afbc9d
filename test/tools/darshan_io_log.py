"""Write a made-up Darshan log with I/O records.

With no records named, the job is a solver that writes its checkpoint badly, which is
share/examples/io/job.darshan. --files N gives each of N files a POSIX record instead.
"""
import argparse
import bz2
import random
import struct
import sys
import zlib

SLOTS = {
    "3.00": "- POSIX MPI-IO H5F PNETCDF_FILE BG/Q LUSTRE STDIO DXT_POSIX DXT_MPIIO MDHIM",
    "3.21": "- POSIX MPI-IO H5F H5D PNETCDF_FILE BG/Q LUSTRE STDIO DXT_POSIX DXT_MPIIO MDHIM APXC"
            " APMPI HEATMAP",
    "3.41": "- POSIX MPI-IO H5F H5D PNETCDF_FILE PNETCDF_VAR BG/Q LUSTRE STDIO DXT_POSIX DXT_MPIIO"
            " MDHIM APXC APMPI HEATMAP DFS DAOS FUTURE"}
SLOTS.update({"3.10": SLOTS["3.00"], "3.20": SLOTS["3.21"]})
VERSIONS = {"POSIX": 4, "MPI-IO": 3, "STDIO": 2, "LUSTRE": 2, "DXT_MPIIO": 2}
COMPRESSORS = {"zlib": zlib.compress, "bzip2": bz2.compress, "none": bytes}
HEATMAP_IDS = {"heatmap:POSIX": 16592106915301738621, "heatmap:MPIIO": 3668870418325792824,
               "heatmap:STDIO": 3989511027826779520}
START, MIB = 1767225600, 2 ** 20

# The integers and doubles in a record of the newest version, and the places of some of them.
EXTREMES = "FASTEST_RANK FASTEST_RANK_BYTES SLOWEST_RANK SLOWEST_RANK_BYTES"
TIMES = "READ_TIME WRITE_TIME META_TIME MAX_READ MAX_WRITE FASTEST_RANK_TIME SLOWEST_RANK_TIME"
STAMPS = "OPEN_START READ_START WRITE_START CLOSE_START OPEN_END READ_END WRITE_END CLOSE_END"
BINS = " ".join(f"{way}_BIN{number}" for way in ("READ", "WRITE") for number in range(10))
SHAPES = {
    "POSIX": (69, 17, {0: "OPENS FILENOS DUPS READS WRITES SEEKS STATS MMAPS FSYNCS FDSYNCS",
                       13: "MODE BYTES_READ BYTES_WRITTEN MAX_BYTE_READ MAX_BYTE_WRITTEN",
                       20: "SEQ_READS SEQ_WRITES", 25: "FILE_NOT_ALIGNED FILE_ALIGNMENT",
                       29: BINS, 65: EXTREMES, 69: STAMPS, 77: TIMES}),
    "MPI-IO": (51, 17, {0: "INDEP_OPENS COLL_OPENS INDEP_READS INDEP_WRITES COLL_READS COLL_WRITES",
                        14: "BYTES_READ BYTES_WRITTEN", 19: BINS, 47: EXTREMES, 59: TIMES}),
    "STDIO": (14, 15, {0: "OPENS FDOPENS READS WRITES SEEKS FLUSHES BYTES_WRITTEN BYTES_READ",
                       10: EXTREMES + " META_TIME WRITE_TIME READ_TIME",
                       25: "FASTEST_RANK_TIME SLOWEST_RANK_TIME"})}
PLACES = {module: {name: first + i for first, names in runs.items()
                   for i, name in enumerate(names.split())}
          for module, (_, _, runs) in SHAPES.items()}


class Log:
    """Records are kept by module and rank, since the runtime compresses each rank's apart."""

    def __init__(self, ranks=4, run_time=100, version="3.41", order="<", compression="zlib"):
        self.ranks, self.run_time, self.version, self.order = ranks, run_time, version, order
        self.compression, self.command = compression, b"./solver --steps 400"
        self.names, self.regions, self.versions, self.partial = {}, {}, dict(VERSIONS), []

    def add(self, module, rank, path, layout, *values):
        number = self.names.setdefault(path, HEATMAP_IDS.get(path, len(self.names) + 1))
        record = struct.pack(f"{self.order}Qq{layout}", number, rank, *values)
        self.regions.setdefault(module, {}).setdefault(rank, []).append(record)

    def counters(self, module, rank, path, **values):
        integers, doubles, _ = SHAPES[module]
        words = [0] * (integers + doubles)
        for name, value in values.items():
            words[PLACES[module][name]] = value
        self.add(module, rank, path, f"{integers}q{doubles}d", *words)

    def stripes(self, path, count):
        self.add("LUSTRE", -1, path, f"9q16s{count}q", 1, count, MIB, count, 0, 16, 0, -1, 0, b"",
                 *range(7, 7 + count))

    def heatmap(self, layer, rank, width, written, read):
        self.add("HEATMAP", rank, "heatmap:" + layer, f"dq16x{2 * len(read)}q", width, len(read),
                 *written, *read)

    def trace(self, module, rank, path, writes, reads):
        segments = writes + reads
        self.add(module, rank, path, "q64s2q" + "".join("2q2dQ"[:len(one)] for one in segments),
                 0, b"n%03d" % (rank // 4 + 1), len(writes), len(reads),
                 *(field for one in segments for field in one))

    def job_record(self):
        times = [START, 0, START + self.run_time, 0] if self.version == "3.41" else [
            START, START + self.run_time - 1]
        numbers = [1000, *times, self.ranks, 48152]
        return (struct.pack(f"{self.order}{len(numbers)}q1024s", *numbers, b"lib_ver=3.4.7\n")
                + self.command + b"\next4\t/\nlustre\t/scratch\nnfs\t/home\ntmpfs\t/home")

    def name_record(self, path, number):
        name = path.encode(errors="surrogateescape")
        if self.version == "3.00":
            return struct.pack(self.order + "QI", number, len(name)) + name
        return struct.pack(self.order + "Q", number) + name + b"\0"

    def binary(self, backwards=False):
        """`backwards` puts the last module first, as an mmap file may."""
        compress, modules = COMPRESSORS[self.compression], SLOTS[self.version].split()
        slots, flags = (64, "7xQ") if self.version == "3.41" else (16, "3xI")
        layout = struct.Struct(f"{self.order}8sqB{flags}{2 + 2 * slots}Q{slots}I")
        body = compress(self.job_record())
        names = compress(b"".join(self.name_record(*pair) for pair in self.names.items()))
        extents, versions = [layout.size + len(body), len(names)] + [0, 0] * slots, [0] * slots
        body += names
        for slot in sorted(map(modules.index, self.regions), reverse=backwards):
            by_rank = self.regions[modules[slot]].values()
            region = b"".join(compress(b"".join(records)) for records in by_rank)
            extents[2 + 2 * slot:4 + 2 * slot] = layout.size + len(body), len(region)
            versions[slot] = self.versions.get(modules[slot], 1)
            body += region
        return layout.pack(self.version.encode(), 6567223,
                           list(COMPRESSORS).index(self.compression),
                           sum(1 << modules.index(name) for name in self.partial),
                           *extents, *versions) + body


def add_heatmap(log, layer, rank, writes, reads):
    """Of (offset, length, start, end) segments, each spread over its bins of 1.6 s."""
    bins = [[0] * 125, [0] * 125]
    for way, segments in enumerate((writes, reads)):
        for _, length, start, end in segments:
            for step in range(64):
                bins[way][int((start + (end - start) * step / 64) / 1.6)] += length // 64
    log.heatmap(layer, rank, 1.6, *bins)


def solver():
    """Eight ranks read a mesh and write four checkpoints, all through rank 0, to one stripe."""
    log = Log(ranks=8, run_time=200)
    mesh, checkpoint, piece = "/scratch/run/mesh.bin", "/scratch/run/checkpoint.h5", 64 * MIB
    log.counters("POSIX", -1, checkpoint, OPENS=8, WRITES=32, SEQ_WRITES=31,
                 WRITE_BIN7=32, MMAPS=-1,
                 BYTES_WRITTEN=32 * piece, SLOWEST_RANK_BYTES=32 * piece, FASTEST_RANK=5,
                 WRITE_TIME=64, META_TIME=0.5, SLOWEST_RANK_TIME=64.0625)
    log.counters("POSIX", -1, mesh, OPENS=8, READS=8, SEQ_READS=7, READ_BIN7=8, MMAPS=-1,
                 BYTES_READ=8 * piece, SLOWEST_RANK=7, SLOWEST_RANK_BYTES=piece, READ_TIME=11.5,
                 META_TIME=0.25, SLOWEST_RANK_TIME=1.90625)
    log.counters("MPI-IO", -1, checkpoint, COLL_OPENS=8, COLL_WRITES=32, WRITE_BIN7=32,
                 BYTES_WRITTEN=32 * piece, SLOWEST_RANK_BYTES=4 * piece, WRITE_TIME=528,
                 META_TIME=0.75, SLOWEST_RANK_TIME=66.125)
    log.counters("STDIO", 0, "/home/ada/solver.log", OPENS=1, WRITES=400, BYTES_WRITTEN=32000,
                 WRITE_TIME=0.03125, META_TIME=0.015625)
    log.stripes(checkpoint, 1)
    log.stripes(mesh, 4)
    for rank in range(8):
        log.counters("POSIX", rank, f"/scratch/run/probes.{rank}", OPENS=1, WRITES=20000, MMAPS=-1,
                     SEQ_WRITES=19999, WRITE_BIN0=20000, BYTES_WRITTEN=20000 * 48,
                     WRITE_TIME=5 + rank / 8, META_TIME=0.0625)
        calls = [((8 * n + rank) * piece, piece, 30 + 48 * n, 46.5 + 48 * n) for n in range(4)]
        reads = [(rank * piece, piece, 1, 2 + rank / 8)]
        starts = [30.25 + 48 * (n // 8) + 2 * (n % 8) for n in range(32) if rank == 0]
        writes = [(n * piece, piece, start, start + 2) for n, start in enumerate(starts)]
        add_heatmap(log, "MPIIO", rank, calls, [])
        add_heatmap(log, "POSIX", rank, writes + [(0, 20000 * 48, 4, 198)], reads)
        log.trace("DXT_MPIIO", rank, checkpoint, calls, [])
        log.trace("DXT_POSIX", rank, mesh, [], reads)
        if writes:
            log.trace("DXT_POSIX", rank, checkpoint, writes, [])
    return log


def many_files(count):
    """A hundred files to a rank, each written in one size of piece, with a real clock's times."""
    log, dice = Log(ranks=count // 100 + 1, run_time=3600), random.Random(count)
    times = [name for name in STAMPS.split() if "READ" not in name]
    times += ["WRITE_TIME", "META_TIME", "MAX_WRITE"]
    for number in range(count):
        writes, bin_number = dice.randrange(1, 5000), dice.randrange(4)
        size = 50 * 10 ** bin_number
        log.counters("POSIX", number // 100,
                     f"/scratch/run/step{number % 100}/part.{number // 100}",
                     OPENS=1, MODE=0o644, MMAPS=-1, WRITES=writes, SEQ_WRITES=writes - 1,
                     FILE_NOT_ALIGNED=writes - 1, FILE_ALIGNMENT=MIB, BYTES_WRITTEN=writes * size,
                     MAX_BYTE_WRITTEN=writes * size - 1, **{f"WRITE_BIN{bin_number}": writes},
                     **{name: dice.randrange(2 ** 24) / 2 ** 22 for name in times})
    return log


def given(options):
    log = Log(options.ranks, options.run_time, options.version)
    for record in options.record:
        module, rank, path, *pairs = record.split(":")
        values = {name: float(value) if "TIME" in name else int(value)
                  for name, value in (pair.split("=") for pair in pairs)}
        if module == "LUSTRE":
            log.stripes(path, values["STRIPES"])
        elif module == "HEATMAP":  # the path is the layer; only two of the bins of 0.1 s have bytes
            bins = [[values.get(way, 0) * (number == values.get(way + "_BIN"))
                     for number in range(values["BINS"])] for way in ("WRITE", "READ")]
            log.heatmap(path, int(rank), 0.1, *bins)
        elif module == "DXT_POSIX":
            write = 0, values["WRITE"], values["START_TIME"], values["END_TIME"]
            log.trace(module, int(rank), path, [write], [])
        elif module in SHAPES:
            log.counters(module, int(rank), path, **values)
        else:
            log.add(module, int(rank), path, "8x")
    return log


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", nargs="*", help="MODULE:RANK:PATH:COUNTER=VALUE:...")
    parser.add_argument("--files", type=int)
    parser.add_argument("--ranks", type=int, default=4)
    parser.add_argument("--run-time", type=int, default=100)
    parser.add_argument("--version", default="3.41")
    parser.add_argument("--compression", choices=COMPRESSORS, default="zlib")
    parser.add_argument("--backwards", action="store_true", help="the last module first")
    parser.add_argument("--partial", action="append", default=[], metavar="MODULE")
    parser.add_argument("--claim", action="append", default=[], metavar="MODULE=VERSION")
    options = parser.parse_args()
    log = (many_files(options.files) if options.files else
           given(options) if options.record else solver())
    log.partial, log.compression = options.partial, options.compression
    log.versions.update((module, int(version))
                        for module, version in (claim.split("=") for claim in options.claim))
    sys.stdout.buffer.write(log.binary(options.backwards))


if __name__ == "__main__":
    main()
