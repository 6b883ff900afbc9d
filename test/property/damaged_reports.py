"""usage: damaged_reports.py COMMAND FILE...

Cuts each file at many offsets, and writes a hole of NUL bytes into it at as many.
- A cut inside a line, and any hole, draws a message unless every row of the whole file comes out.
- What a cut file gives, with --allow-truncated too, is among the whole file's rows.
"""
import collections
import pathlib
import random
import re
import subprocess
import sys

OFFSETS = 300


def extract(command, names, *options):
    """For each file its rows, less their run or report, and the files that drew a message."""
    done = subprocess.run([command, "-k", *options, *names], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    header, *lines = done.stdout.splitlines() or [""]
    skipped = 2 if re.match("file\t(run|report)\t", header) else 1
    rows = collections.defaultdict(collections.Counter)
    for line in lines:
        rows[line.split("\t")[0]][line.split("\t", skipped)[-1]] += 1
    return rows, set(re.findall(r"\b(?:cut|hole)\d+", done.stderr))


def check(command, path):
    data = pathlib.Path(path).read_bytes()
    offsets = random.Random(1).sample(range(1, len(data)), min(OFFSETS, len(data) - 1))
    files = {"whole": data}
    for at in offsets:
        files[f"cut{at}"] = data[:at]
        size = 1 + at % 200
        files[f"hole{at}"] = (data[:at] + bytes(size) + data[at + size:])[:len(data)]
    for name, content in files.items():
        pathlib.Path(name).write_bytes(content)

    rows, reported = extract(command, files)
    kept, _ = extract(command, [f"cut{at}" for at in offsets], "--allow-truncated")
    assert rows["whole"], path
    for at in offsets:
        at_line_end = b"\n" in data[at - 1:at + 1]
        for name in [f"hole{at}"] + [f"cut{at}"] * (not at_line_end):
            assert name in reported or rows[name] == rows["whole"], f"{path}: {name} is silent"
        wrong = (rows[f"cut{at}"] | kept[f"cut{at}"]) - rows["whole"]
        assert not wrong, f"{path}: cut{at} gives {wrong}"


for path in sys.argv[2:]:
    check(sys.argv[1], path)
