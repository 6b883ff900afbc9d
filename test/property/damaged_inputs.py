"""usage: damaged_inputs.py FILE COMMAND [ARGUMENT]...

Cuts the file at many offsets, writes a hole of NUL bytes into it at as many, and gives each result
to an extractor. It must draw a new message, or give the rows of the whole file. A cut at the end of
a line is exempt, since most formats have nothing to show it by.
"""
import collections
import pathlib
import random
import re
import subprocess
import sys

OFFSETS = 250
LONGEST_HOLE = 300


def damaged_copies(data):
    chance = random.Random(1)
    for at in chance.sample(range(1, len(data)), min(OFFSETS, len(data) - 1)):
        end = min(at + chance.randint(1, LONGEST_HOLE), len(data))
        yield f"hole{at}", data[:at] + bytes(end - at) + data[end:]
        if not data[:at].endswith(b"\n") and not data[at:].lstrip(b" ").startswith(b"\n"):
            yield f"cut{at}", data[:at]


def extract(command, names):
    """Each file's rows, less the numbers that count on across files, and its messages."""
    done = subprocess.run([*command, "-k", *names],
                          capture_output=True, text=True, errors="replace")
    assert done.returncode in (0, 1), done.stderr
    header, *lines = [line.split("\t") for line in done.stdout.split("\n")[:-1]]
    rows = collections.defaultdict(list)
    for name, *cells in lines:
        rows[name].append([cell for column, cell in zip(header[1:], cells)
                           if column not in ("run", "report")])
    messages = collections.defaultdict(set)
    for name, message in re.findall(r"\b(whole|cut\d+|hole\d+):(.*)", done.stderr):
        messages[name].add(message)
    return rows, messages


def main(path, *command):
    data = pathlib.Path(path).read_bytes()
    files = {"whole": data, **dict(damaged_copies(data))}
    for name, content in files.items():
        pathlib.Path(name).write_bytes(content)
    rows, messages = extract(command, files)
    assert rows["whole"], f"{path} gives no row"
    silent = [name for name in files
              if messages[name] <= messages["whole"] and rows[name] != rows["whole"]]
    assert not silent, f"{command[0]} {path}: other rows and no message from {silent}"


main(*sys.argv[1:])
