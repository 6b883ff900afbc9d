"""Seeded tables through tsv2yaml and back through PyYAML."""
import math
import random
import re
import subprocess

import yaml

PIECES = ["no", "On", "y", "null", "~", "<<", "=", "12:30", "007", "0x1F", "0o7", "1_000", "_1",
          "2026-05-03", ".inf", "!!python/none", "&a", "*a", "#", " #", ": ", "- ", "---", "...",
          "?", "|", ">", "%", "@", "`", "'", '"', "[", "]", "{", "}", ",", " ", "\t", "\n", "\r",
          "\\", "\x01", "\x7f", "\x85", "\xa0", "\u2028", "\ufeff", "é", "名", "\U0001f600", "e",
          "1", "0", ".", "-", "+", "x", "long " * 40]
NUMBER = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
# What YAML 1.2's core schema reads as something other than text.
TYPED_IN_1_2 = re.compile(r"null|Null|NULL|~|true|True|TRUE|false|False|FALSE|0o[0-7]+|"
                          r"0x[0-9a-fA-F]+|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|"
                          r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})


def meaning(cell):
    bare = cell.strip(" ")
    if re.fullmatch(r"[-+]?(0|[1-9][0-9]*)", bare):
        return int(bare)
    if NUMBER.fullmatch(bare):
        value, is_zero = float(bare), float(re.split("[eE]", bare)[0]) == 0
        return value if math.isfinite(value) and (value != 0 or is_zero) else cell
    return cell or None


def convert(cells, *options):
    table = "id\tcell\n" + "".join(f"{i}\t{c.translate(ESCAPES)}\n" for i, c in enumerate(cells))
    return subprocess.run(["tsv2yaml", *options], input=table.encode(), check=True,
                          stdout=subprocess.PIPE).stdout


def typed(values):
    return [(type(value), value) for value in values]


chance = random.Random(1)
cells = ["".join(chance.choices(PIECES, k=chance.randrange(4))) for _ in range(4000)]
cells += ["".join(chance.choices("0123456789.e-+", k=chance.randrange(1, 7))) for _ in range(2000)]
expected = typed(map(meaning, cells))

listing = convert(cells)
for loaded, meant in zip(typed(row["cell"] for row in yaml.safe_load(listing)), expected):
    assert loaded == meant, (loaded, meant)
for row, (kind, _) in zip(yaml.compose(listing).value, expected):
    node = row.value[1][1]
    assert (not node.style and bool(TYPED_IN_1_2.fullmatch(node.value))) == (kind is not str), node

joined = list(yaml.safe_load_all(convert(cells[:500], "--documents") * 2))
assert typed(row["cell"] for row in joined[:-1]) == expected[:500] * 2

keys = list(dict.fromkeys(cells))
assert list(yaml.safe_load(convert(keys, "--key", "cell", "--string", "cell"))) == keys
