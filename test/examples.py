"""Run the examples of a Markdown file or a manual page, in a copy of share/examples.

An example is a ```console block or an .EX block. In it, "$ " starts a command, which goes on
while a line ends in a backslash or a bar. What follows is its output, standard error included.
It runs under pipefail, and may fail only where it shows a message, or at a gate.
A line "..." stands for any lines, and runs of blanks and tabs are alike. A block that needs
another program is tagged, as in ```console R, and runs only when TAG says so.
With MORE_WARNINGS set, a command may print warnings that are not shown, as a later release does.
"""
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

ROFF = {r"\-": "-", r"\(aq": "'", r"\(dq": '"', r"\(ha": "^", r"\(ti": "~", r"\(ga": "`",
        r"\&": "", r"\e": "\\", r"\(rs": "\\"}


def blocks(path):
    with open(path, encoding="utf-8") as file:
        text = file.read()
    if path.endswith(".md"):
        tag = os.environ.get("TAG", "")
        return re.findall(rf"^```console ?{tag}\n(.*?)^```", text, re.M | re.S)
    escape = re.compile("|".join(map(re.escape, ROFF)))
    return [escape.sub(lambda found: ROFF[found[0]], block)
            for block in re.findall(r"^\.EX\n(.*?)^\.EE", text, re.M | re.S)]


def examples(path):
    for block in blocks(path):
        yield from re.findall(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


def plain(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


def agrees(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line)
                      for line in plain(shown).splitlines(keepends=True))
    lines = plain(printed).splitlines(keepends=True)
    if "MORE_WARNINGS" in os.environ:
        lines = [line for line in lines if ": warning: " not in line or line in plain(shown)]
    return re.fullmatch(pattern, "".join(lines))


def may_exit(command, status, shown):
    """A stage that head has cut short ends by SIGPIPE."""
    messages = re.findall(r"^([\w-]+): (?!warning: )", shown, re.M)
    allowed = [0, 128 + signal.SIGPIPE] + [3] * ("--fail" in command)
    return status in allowed or any(map(shutil.which, messages))


def check(path, folder):
    faults = count = 0
    for command, shown in examples(path):
        count += 1
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8")
        if not agrees(shown, done.stdout) or not may_exit(command, done.returncode, shown):
            print(f"{path}: $ {command}\nshown:\n{shown}exit {done.returncode}:\n{done.stdout}")
            faults += 1
    if count == 0 and ("TAG" in os.environ or not path.endswith(".md")):
        print(f"{path}: no example")
        faults += 1
    return faults


def main():
    faults = 0
    for path in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(os.environ["EXAMPLES"], os.path.join(scratch, "examples"))
            faults += check(path, folder)
    return faults > 0


sys.exit(main())
