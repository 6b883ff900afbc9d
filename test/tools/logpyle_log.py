"""Write PREFIX-rankN.sqlite for each rank of a made-up run, laid out as logpyle does.

Without --noise, the values are easy to work out by hand:
    t_init               30 + rank, at step 0 only
    t_step               120 + rank at step 0; later 0.5 + step / 100, and 0.25 more on one rank
    memory_usage_python  2000 + step + 64 * rank
    memory_usage_gpu     7000.5 + step + rank
The logs in share/examples/logpyle are those of: logpyle_log.py --ranks 2 nozzle
"""
import argparse
import hashlib
import os
import pickle
import random
import sqlite3

WARNINGS = {1: "step integer, message text, category text, filename text, lineno integer",
            2: "rank integer, step integer, message text, category text, filename text, "
               "lineno integer",
            3: "rank integer, step integer, unixtime integer, message text, category text, "
               "filename text, lineno integer"}
LOGGING = ("rank integer, step integer, unixtime integer, level text, message text, "
           "filename text, lineno integer")


def quantities(options, rank):
    steps = range(options.steps)

    def step_time(step):
        slow = 25 * (step % options.ranks == rank)
        return (50 + step + slow) / 100 if step else 120 + rank

    yield "t_init", "s", "Init time", None, [30 + rank for _ in steps[:1]]
    yield "t_step", "s", "Time step duration", None, map(step_time, steps)
    yield ("memory_usage_python", "MByte", "Memory usage (RSS, host)", max,
           [2000 + step + 64 * rank for step in steps])
    yield ("memory_usage_gpu", "MByte", "Memory usage (GPU)", max,
           [7000.5 + step + rank for step in steps])
    for number in range(options.extra):
        yield f"extra_{number}", None, "A further quantity", None, steps


def constants(options, rank):
    if options.schema > 0:
        yield "schema_version", options.schema
    yield "is_parallel", options.ranks > 1
    yield "unique_run_id", hashlib.md5(os.path.basename(options.prefix).encode()).hexdigest()
    yield "rank_count", options.ranks
    yield "machine", f"birch{rank + 1:02}"
    yield "cl_device_name", f"<pyopencl.Device 'Example GPU' at {0x1000 + rank:#x}>"
    yield "env", "{'TOKEN': 'secret'}"


def add_notes(log, options, rank):
    schema = options.schema
    owner = [rank] * (schema >= 4)
    log.execute(f"create table constants ({'rank integer, ' * len(owner)}name text, value blob)")
    for name, value in constants(options, rank):
        log.execute(f"insert into constants values ({'?, ' * len(owner)}?, ?)",
                    [*owner, name, pickle.dumps(value, 4 if schema >= 2 else 0)])
    if schema >= 1:
        row = [*[rank] * (schema >= 2), 0, *[1714730400] * (schema >= 3),
               "kernel cache miss", "UserWarning", "driver.py", 41]
        log.execute(f"create table warnings ({WARNINGS[min(schema, 3)]})")
        log.execute(f"insert into warnings values ({','.join('?' * len(row))})", row)
    if schema >= 3:
        log.execute(f"create table logging ({LOGGING})")
        log.execute("insert into logging values (?, 1, 1714730521.25, 'INFO', 'compiled', "
                    "'driver.py', 77)", [rank])


def write_log(options, rank):
    log = sqlite3.connect(f"{options.prefix}-rank{rank}.sqlite", isolation_level=None)
    noise = random.Random(rank).random if options.noise else int
    log.execute("pragma synchronous = off")
    log.execute("begin")
    log.execute("create table quantities (name text, unit text, description text, "
                "default_aggregator blob)")
    add_notes(log, options, rank)
    for name, unit, description, aggregator, values in quantities(options, rank):
        log.execute("insert into quantities values (?, ?, ?, ?)",
                    [name, unit, description, pickle.dumps(aggregator, 4)])
        log.execute(f"create table {name} (step integer, rank integer, value real)")
        log.executemany(f"insert into {name} values (?, ?, ?)",
                        [(step, rank, value + noise()) for step, value in enumerate(values)])
    log.execute("commit")
    log.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--schema", type=int, choices=range(5), default=4)
    parser.add_argument("--ranks", type=int, default=1)
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--extra", type=int, default=0, help="this many further quantities")
    parser.add_argument("--noise", action="store_true", help="give values all 17 digits")
    parser.add_argument("prefix")
    options = parser.parse_args()
    for rank in range(options.ranks):
        write_log(options, rank)


main()
