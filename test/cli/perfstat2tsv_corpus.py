"""Check perfstat2tsv on folders of real output, against patterns that are told each file's locale.

usage: perfstat2tsv_corpus.py FOLDER...
"""
import os
import re
import subprocess
import sys

EVENT = (r"(?:\w+-clock|page-faults|context-switches|cpu-migrations|(?:cpu-)?cycles|instructions"
         r"|branches|branch-misses|(?:tool/)?duration_time/?|software/.*/)(?: \[software\])?")


def expected_counts(text, form, locale, command):
    point = "," if locale[:5] in ("de_DE", "fr_FR") else "."
    value = rf"(<not \w+ed>|\d+(?:[{point}]\d+)?)"
    if form == "json":
        pattern = rf'"counter-value" : "{value}".*"event" : "({EVENT})"'
    elif form == "csv":
        pattern = rf"{value}[,;](?:msec|ns|)[,;]({EVENT})[,;]"
    else:
        pattern = rf"(<not \w+ed>|[^ ]+) +(?:msec|ns|) +({EVENT})(?: |$)"
    for line in text.split("\n"):
        if form == "csv":
            line = re.sub(r"^( *\d+\.\d{9},)?([SN]\d[^,]*,\d+|CPU\d+),", r"\1", line)
            line = re.sub(r"^( *\d+\.\d{9}),", r"\1 ", line)
        found = re.search(pattern, line)
        is_total = "--summary" in command and not re.search(r"\d\.\d{9}\b", line)
        if found and not is_total and "Performance" not in line:
            yield found[2], re.sub(rf"[^\d{point}]", "", found[1]).replace(",", ".")


def check(folder, name, locale, status, command):
    with open(os.path.join(folder, name), encoding="utf-8") as file:
        text = file.read()
    done = subprocess.run(["perfstat2tsv"], input=text, capture_output=True, encoding="utf-8")
    if status != "0":
        return done.returncode == 1
    rows = [row.split("\t") for row in done.stdout.splitlines()[1:]]
    counts = [(row[5], row[6]) for row in rows if row[7] != "seconds"]
    runs = "2" if "twice" in command else "1"
    return (done.returncode == 0 and not done.stderr and rows[-1][0] == runs
            and len(rows) - len(counts) == text.count(" seconds ")
            and counts == list(expected_counts(text, name.split(".")[-1], locale, command)))


def main():
    faults = checked = 0
    for folder in sys.argv[1:]:
        with open(os.path.join(folder, "COMMANDS.tsv"), encoding="utf-8") as commands:
            for line in commands:
                checked += 1
                if not check(folder, *line.split("\t")):
                    print(f"{folder}: {line}", end="")
                    faults += 1
    return faults > 0 or checked == 0


sys.exit(main())
