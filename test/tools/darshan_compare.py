"""usage: darshan_compare.py CORPUS/darshan counters|summary|dxt|heatmap REGEX_OF_LOGS_TO_SKIP

Compare darshan2tsv with what darshan-parser and darshan-dxt-parser print for real logs.
"""
import collections
import gzip
import pathlib
import re
import subprocess
import sys

FOLDER = pathlib.Path(sys.argv[1])
EXPECTED = FOLDER / "expected-io"
EVERY = "--module=POSIX,MPI-IO,STDIO,LUSTRE,HDF5,PnetCDF,DFS,DAOS,HEATMAP"


def cells(text):
    return [line.split("\t") for line in text.splitlines()[1:]]


def reference(name):
    with (gzip.open if name.endswith(".gz") else open)(EXPECTED / name, "rt") as file:
        return cells(file.read())


def ours(log, *options):
    return cells(subprocess.run(["darshan2tsv", *options], input=(FOLDER / log).read_bytes(),
                                capture_output=True, check=True).stdout.decode())


def as_printed(value, printed):
    """The parser rounds doubles, and has -1 or N/A for what is missing."""
    if value == "":
        return printed if printed in ("-1", "-1.000000", "N/A") else ""
    decimals = re.fullmatch(r"-?\d+\.(\d+)", printed)
    return f"{float(value):.{len(decimals[1])}f}" if decimals else value


def check_counters(log, name):
    stored = {tuple(row[1:5]): row[6] for row in reference("corrections.tsv") if row[0] == name}
    got, wanted = ours(log, EVERY), reference(name)
    assert len(got) == len(wanted), (len(got), len(wanted))
    for (*keys, metric, value, _), (*record, counter, printed, path, mount, fs) in zip(got, wanted):
        printed = stored.get((*record, counter), printed)
        assert keys + [metric] == record + [path, mount, fs, counter], (keys, metric, counter)
        assert value != "-1" and printed in (value, as_printed(value, printed)), (keys, metric)


def is_close(value, printed):
    return value == printed or "." in printed and abs(float(value) - float(printed)) < 6e-7


def check_summary(log, name):
    stored = {row[4]: row[6] for row in reference("corrections.tsv") if row[0] == name}
    got = {(module, metric): value
           for module, metric, value, _ in ours(log, "--totals", "--module=all")}
    wanted = {(module, re.sub(r"^total_[A-Z]+_(F_)?", "", figure).lower()):
              stored.get(figure, value) for module, figure, value in reference(name)}
    for (module, figure), printed in wanted.items():
        figure = re.sub(r"^size_(read|write)_(agg_)?", r"\1s_", figure)
        if figure == "total":
            assert got[module, "files"] == printed.split()[0], module
        elif re.match("(reads|writes)_|bytes_|agg_", figure):
            assert is_close(got[module, figure], printed), (module, figure, printed)
        elif re.fullmatch("(read|write|meta)_time", figure):
            is_sound = got[module, "impossible_values"] == "0"
            assert is_close(got[module, figure], printed) or not is_sound, (module, figure, printed)
    for (module, metric), value in got.items():
        if metric in ("reads", "writes") and (module, metric + "_0_100") in got:
            bins = [int(count) for key, count in got.items()
                    if key[0] == module and key[1].startswith(metric + "_")]
            assert sum(bins) == int(value), (module, metric)


def check_dxt(log, name):
    got, wanted = ours(log, "--dxt", "--module=all"), reference(name)
    assert len(got) == len(wanted) > 0
    for row, printed in zip(got, wanted):
        assert list(map(as_printed, row[:3] + row[6:13], printed)) == printed, (row, printed)


def check_heatmap(log, name):
    wanted = collections.Counter()
    for module, rank, _, metric, value, path, *_ in reference(name):
        if module == "HEATMAP" and "_BIN_WIDTH" not in metric:
            wanted[path.replace("MPIIO", "MPI-IO"), rank, metric] = int(value)
    got = {("heatmap:" + module, rank, f"HEATMAP_{way}_BIN_{number}"): int(value)
           for module, rank, number, _, _, *values in ours(log, "--heatmap", "--module=all")
           for way, value in zip(("READ", "WRITE"), values)}
    assert got == dict(wanted)


def main():
    ending = {"summary": ".summary.txt", "dxt": ".dxt.tsv.gz"}.get(sys.argv[2], ".tsv.gz")
    logs = [log for log in sorted(FOLDER.glob("*.darshan"))
            if (EXPECTED / (log.stem + ending)).exists() and not re.search(sys.argv[3], log.name)]
    assert logs
    for log in logs:
        print(log.name)
        globals()["check_" + sys.argv[2]](log.name, log.stem + ending)


main()
