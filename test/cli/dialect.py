"""Holds every command in a folder to the dialect, going by the options that its --help lists."""
import re
import subprocess
import sys
from pathlib import Path

LETTERS = {"group": "g", "key": "k", "keep-going": "k", "value": "v", "x": "x", "where": "w",
           "output": "o", "jobs": "j", "help": "h"}
LISTS = {"group", "key", "value", "by", "sort", "where", "match", "label"}
OF_EXTRACTORS = {"files-from", "label", "path-labels", "match", "keep-going", "allow-truncated",
                 "jobs"}
OF_TABLE_READERS = {"names", "where", "csv", "skip", "decimal-comma", "strict", "jobs"}
OPTION = re.compile(r"^ +(?:-(\w), )?--([\w-]+)(?:\[?[ =](\S+))?(?:  +|\n {9,}|$)(.*)",
                    re.MULTILINE)


def run(*words):
    return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def faults_of_option(command, letter, name, argument, meaning):
    if name in LETTERS and letter != LETTERS[name]:
        yield f"should have the letter -{LETTERS[name]}"
    if name not in LETTERS and letter in LETTERS.values():
        yield f"should not have the letter -{letter}"
    if not argument:
        return
    twice = run(command, f"--{name}=4", f"--{name}=5", "--version")
    warns = "takes one value, so '5' replaces '4'" in twice.stderr
    if twice.returncode != 0:
        yield "cannot be given twice: " + twice.stderr.strip()
    elif warns and (name in LISTS or ",..." in argument or "repeatable" in meaning):
        yield "takes a list, so it should be repeatable"
    elif not warns and not (name in LISTS or "," in argument or "repeatable" in meaning):
        yield "takes two values in silence, and --help does not say that it is repeatable"


def faults_of(command):
    short, long = run(command, "-h"), run(command, "--help")
    if short.returncode != 0 or short.stdout != long.stdout:
        yield "-h is not --help"
    options = OPTION.findall(long.stdout)
    names = {name for _, name, _, _ in options}
    needed = {"help", "version"}
    if command.name.endswith("2tsv") and command.name != "rapl2tsv":  # it reads meters, not files
        needed |= OF_EXTRACTORS
    if command.name.startswith("tsv"):
        needed |= OF_TABLE_READERS
    for name in sorted(needed - names):
        yield f"--{name} is not in --help"
    for option in options:
        for fault in faults_of_option(command, *option):
            yield f"--{option[1]} {fault}"


commands = sorted(Path(sys.argv[1]).iterdir())
faults = [f"{command.name}: {fault}" for command in commands for fault in faults_of(command)]
sys.exit("\n".join(faults) or not commands)
