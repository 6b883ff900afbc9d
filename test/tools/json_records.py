"""usage: json_records.py PATH < JSON: the table of its records, by Python's json module."""
import json
import sys

WORDS = {"NaN": "nan", "Infinity": "inf", "-Infinity": "-inf"}
ESCAPES = str.maketrans({"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"})


def documents(text):
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=WORDS.get)
    while text.strip():
        value, end = decoder.raw_decode(text.lstrip())
        text = text.lstrip()[end:]
        yield value


def records(value, path):
    if isinstance(value, list):
        for item in value:
            yield from records(item, path)
    elif isinstance(value, dict):
        yield from records(value.get(path[0]), path[1:]) if path else [value]


def fields(value, names):
    if isinstance(value, (dict, list)) and value:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from fields(inner, [*names, str(key)])
    else:
        yield ".".join(names), str(value).lower() if isinstance(value, bool) else value or ""


def main():
    path = sys.argv[1].split(".") if sys.argv[1] else []
    found = records(list(documents(sys.stdin.buffer.read().decode())), path)
    rows = [dict(fields(record, [])) for record in found]
    names = list({name: None for row in rows for name in row})
    for cells in [names, *([row.get(name, "") for name in names] for row in rows)]:
        line = "\t".join(cell.translate(ESCAPES) for cell in cells) + "\n"
        sys.stdout.buffer.write(line.encode())


main()
