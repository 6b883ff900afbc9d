"""Holds the commands to the options of a release: each name and letter.

A command line that gives an option the wrong number of arguments is refused with the option's
full name, so the refusal shows what a spelling means without running anything.
"""
import csv
import shutil
import subprocess
import sys


def says(*words):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return done.stderr if done.returncode == 2 else f"exit {done.returncode}"


def faults_of(command, option, letter, argument):
    for spelling in [f"--{option}"] + [f"-{letter}"] * bool(letter):
        if argument == "yes":
            said, meant = says(command, spelling), f"no argument for '--{option}'"
        elif argument == "optional":
            said, meant = says(command, f"{spelling}=ab", "--version"), "exit 0"
        elif spelling.startswith("--"):
            said, meant = says(command, f"{spelling}=x"), f"'--{option}' takes no argument"
        else:
            said = subprocess.run([command, "--help"], capture_output=True, text=True).stdout
            meant = f"{spelling}, --{option} "
        if meant not in said:
            yield f"{command} {spelling} meant --{option}, but gives: {said.strip()}"


rows = []
for path in sys.argv[1:]:
    with open(path) as table:
        rows += [row for row in csv.DictReader(table, delimiter="\t")
                 if shutil.which(row["command"])]
sys.exit("\n".join(fault for row in rows for fault in faults_of(**row)) or len(rows) < 200)
