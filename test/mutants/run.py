"""Plants faults one at a time in a copy of the tree, and says which of them no test catches.

Each row of a table has a file, a text that stands once in it, the faulty text for its place, and
a pattern for the suites to run. ONLY is a pattern for TABLE:LINE or for the file.
"""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

TREE = Path(os.environ["BUILD"]) / "mutants"
SECONDS_FOR_A_TEST = "60"


def copy_tree():
    """Changes only what differs, so that the copy's last build is mostly kept."""
    TREE.mkdir(exist_ok=True)
    tops = ["Makefile", "README.md", "LICENSE", "common", "filters", "share", "test"]
    for top in map(Path, tops):
        for copy in (TREE / top).rglob("*"):
            if copy.is_file() and not copy.relative_to(TREE).exists():
                copy.unlink()
        for path in filter(Path.is_file, [top, *top.rglob("*")]):
            copy = TREE / path
            if not copy.exists() or copy.read_bytes() != path.read_bytes():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)


def make(*words):
    """Commands without symbols are built sooner."""
    command = ["make", "-s", "-C", TREE, f"-j{os.environ.get('TEST_JOBS', os.cpu_count())}",
               "BUILD=build", "CFLAGS=-O2", "LDFLAGS=-s",
               f"CORPUS={os.environ['CORPUS']}", *words]
    environment = {**os.environ, "BATS_TEST_TIMEOUT": SECONDS_FOR_A_TEST, "TEST_TALLY": ""}
    return subprocess.run(command, env=environment, stdin=subprocess.DEVNULL,
                          capture_output=True)


def run_tests(suites):
    return make("test", "ONLY=" + suites.replace("$", "$$"))


def try_fault(file, old, new, suites):
    source = Path(file).read_text() if Path(file).exists() else ""
    if source.count(old) != 1:
        return f"BROKEN: its text stands {source.count(old)} times"
    try:
        (TREE / file).write_text(source.replace(old, new))
        done = run_tests(suites)
        if b" passed, " not in done.stdout:
            return "BROKEN: it does not compile"
        if done.stdout.startswith(b"0 passed, 0 failed"):
            return "BROKEN: it names no suite"
        return "SURVIVED" if done.returncode == 0 else "caught"
    finally:
        (TREE / file).write_text(source)


def chosen_faults(tables):
    for table in tables:
        for number, line in enumerate(Path(table).read_text().splitlines()[1:], 2):
            place, cells = f"{table}:{number}", line.split("\t")
            if any(re.search(os.environ.get("ONLY", ""), name) for name in (place, cells[0])):
                yield place, cells


def main():
    faults = list(chosen_faults(sys.argv[1:]))
    copy_tree()
    if not faults or run_tests("|".join({cells[3] for _, cells in faults})).returncode != 0:
        sys.exit("no fault was chosen, or the suites fail without any")
    outcomes = []
    for place, cells in faults:
        outcomes.append(try_fault(*cells))
        print(f"{place}: {cells[0]}: {outcomes[-1]}", flush=True)
    caught = outcomes.count("caught")
    print(f"{caught} of {len(faults)} faults were caught")
    sys.exit(10 * caught < 9 * len(faults) or any("BROKEN" in each for each in outcomes))


main()
