"""usage: tsv2md.py SEED: cells of random markup, which cmark-gfm must render as their own text."""
import html
import random
import re
import subprocess
import sys

PIECES = list("\\`*_[]()<>|&~$!#-+=:.\"'{}^ \t\n\r\x1b") + [
    "a", "é", "1", "__", "**", "~~", "&amp;", "&#42;", "<b>", "<!--", "[a](b)", "![a](b)", "[^1]",
    "http://a.org/", "www.a.org/", "\\|", "---"]
ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})


def run(command, text):
    done = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


random.seed(int(sys.argv[1]))
rows = [["a|b", "*c*"]] + [["".join(random.choices(PIECES, k=random.randint(1, 6))).strip(" ")
                            for _ in range(2)] for _ in range(3000)]
table = "".join("\t".join(cell.translate(ESCAPES) for cell in row) + "\n" for row in rows)
page = run("cmark-gfm --unsafe -e table -e strikethrough -e autolink -e footnotes".split(),
           run(["tsv2md", "--strict"], table))
shown = re.findall(r"<t[hd]>(.*?)</t[hd]>", page, re.S)
assert len(shown) == 2 * len(rows)
for cell, markup in zip(sum(rows, []), shown):
    markup = markup.replace("<br>", "\n")
    assert "<" not in markup and html.unescape(markup).strip() == cell.strip(), (cell, markup)
