"""Random tables come back from tsv2yaml | yaml2tsv: text byte for byte, numbers equal in value."""
import random
import re
import subprocess
from decimal import Decimal

PIECES = ["", " ", "a", "Key", ".", "-", "- ", ": ", " #", "---", "...", "'", '"', "&x", "*x", "!t",
          "|", ">", "%", "@", "`", "{", "]", ",", "?", "<<", "~", "null", "NULL", "no", "True",
          ".inf", ".nan", "0x1F", "1_000", "007", "12:30", "2024-05-03", "12e4567", r"\t", r"\n",
          r"\r", "\\\\", "\x01", "\x7f", "\x85", "\xa0", "\u2028", "\ufeff", "é", "時間", "😀",
          "long " * 40]
NUMBERS = ["0", "-0", "+5", "1.", ".5", "1.50", "1e5", "1E-05", "-2.5e+30", " 7 ", "inf", "-Inf",
           "nan", "123456789012345678901234567890", "0.1234567890123456789012345"]
NUMBER = re.compile(r" *[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})? *")


def text(chance):
    return "".join(chance.choices(PIECES, k=chance.randint(1, 4)))


def cell(chance):
    return chance.choice([text(chance), text(chance), chance.choice(NUMBERS), "",
                          repr(chance.uniform(-1, 1) * 10 ** chance.randint(-30, 30))])


def same(sent, received):
    if sent == received:
        return True
    return (sent in NUMBERS or NUMBER.fullmatch(sent)) and Decimal(sent) == Decimal(received)


def through(command, data):
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def check(seed):
    chance = random.Random(seed)
    names = {text(chance).replace("\x01", "").strip(" ") for _ in range(chance.randint(1, 8))}
    names = ["id", *sorted(names - {""})]
    rows = [[str(i), *(cell(chance) for _ in names[1:])] for i in range(chance.randint(1, 40))]
    table = "".join("\t".join(row) + "\n" for row in [names, *rows]).encode()
    layout = chance.choice([[], ["--documents"]])
    back = through(["yaml2tsv"], through(["tsv2yaml", *layout], table)).decode()
    header, *received = (line.split("\t") for line in back[:-1].split("\n"))
    assert header == names and len(received) == len(rows), (seed, header, names)
    for row, other in zip(rows, received):
        assert len(row) == len(other) and all(map(same, row, other)), (seed, row, other)


for number in range(150):
    check(number)
