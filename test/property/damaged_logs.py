"""usage: damaged_logs.py FILE COMMAND [OPTION]...

For the extractors of wide tables. Cuts the file at every offset, and writes a hole of NUL bytes
into it there. Each draws a message, or gives the rows of the whole file. Only a cut between lines
may pass unseen, since these formats have no end marker.
"""
import collections
import pathlib
import re
import subprocess
import sys


def extract(command, files):
    """For each file its rows, as their filled cells by name, and the files that drew a message."""
    for name, content in files.items():
        pathlib.Path(name).write_bytes(content)
    done = subprocess.run([*command, "-k", *files], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    (_, *names), *lines = (line.split("\t") for line in done.stdout.splitlines())
    rows = collections.defaultdict(list)
    for file, *cells in lines:
        rows[file].append({name: cell for name, cell in zip(names, cells) if cell})
    return rows, set(re.findall(r"\b(?:cut\d+|hole\d+|whole):", done.stderr))


def check(path, *command):
    data = pathlib.Path(path).read_bytes()
    files = {"whole": data}
    for at in range(1, len(data)):
        size = min(1 + at % 50, len(data) - at)
        files[f"hole{at}"] = data[:at] + bytes(size) + data[at + size:]
        if data[at - 1] != ord("\n") and not re.match(rb" *\n", data[at:]):
            files[f"cut{at}"] = data[:at]
    rows, reported = extract(command, files)
    assert rows["whole"] and "whole:" not in reported, path
    for name in files:
        assert f"{name}:" in reported or rows[name] == rows["whole"], f"{path}: {name} is silent"


check(*sys.argv[1:])
