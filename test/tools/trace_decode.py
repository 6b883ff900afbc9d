"""usage: trace_decode.py < TRACE.json

Read Trace Event JSON with Python's parser, strictly and without doubles, and print it as rows:

    counter GROUP NAME TIME VALUE      slice LANE NAME TIME DURATION PID      mark LANE TIME FILE
    span GROUP LANE ROW NAME TIME DURATION DETAILS
"""
import json
import sys
from decimal import Decimal


def refuse(word):
    raise ValueError(f"{word} is not JSON")


def decode(text):
    events = json.loads(text, parse_float=Decimal, parse_constant=refuse)["traceEvents"]
    names = {(event["name"], event["pid"], event["tid"]): event["args"].get("name")
             for event in events if event["ph"] == "M"}
    for event in events:
        group, arguments = names["process_name", event["pid"], 0], event["args"]
        if event["ph"] == "C":
            yield ["counter", group, event["name"], event["ts"], arguments["value"]]
        elif event["ph"] == "X" and "pid" not in arguments:
            yield ["span", group, names["thread_name", event["pid"], event["tid"]], event["tid"],
                   event["name"], event["ts"], event["dur"], json.dumps(arguments, default=float)]
        elif event["ph"] != "M":
            lane = names["thread_name", event["pid"], event["tid"]]
            yield (["slice", lane, event["name"], event["ts"], event["dur"], arguments["pid"]]
                   if event["ph"] == "X" else ["mark", lane, event["ts"], arguments["file"]])


if __name__ == "__main__":
    for row in decode(sys.stdin.buffer.read().decode()):
        print(*row, sep="\t")
