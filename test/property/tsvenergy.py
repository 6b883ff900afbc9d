"""Traces of random jobs, through omnitrace2tsv and tsvenergy, against the meters behind them."""
import itertools
import random
import subprocess
from fractions import Fraction

from omnitrace_trace import JOULE, START, Writer

CPUS_PER_SOCKET = 4


def write_thread(writer, thread, meters, ends, first, last, cumulative, rng):
    """A thread that saw the intervals from `first` to `last` of every meter."""
    for (event, socket), ticks in meters.items():
        for cpu in rng.sample(range(CPUS_PER_SOCKET), rng.randint(1, 3)):
            name = f"Thread rapl::{event}:cpu={socket * CPUS_PER_SOCKET + cpu} [{thread}] (S)"
            for i in range(first, last):
                if cumulative:
                    writer.counter(name, ends[i + 1], sum(ticks[first:i + 1]))
                else:
                    writer.counter(name, (ends[i] + ends[i + 1]) // 2, ticks[i])
            writer.counter(name, ends[last] + 1, 0.0)


def write_node(node, sockets, cumulative, rng):
    """Returns the joules of the node."""
    count = rng.randint(2, 8)
    ends = list(itertools.accumulate(rng.choices(range(10**6, 10**9), k=count), initial=START))
    events = ["RAPL_ENERGY_PKG", "RAPL_ENERGY_DRAM", "RAPL_ENERGY_CORES"][:rng.randint(1, 3)]
    meters = {meter: rng.choices(range(100 * JOULE), k=count)
              for meter in itertools.product(events, range(sockets))}
    writers = [Writer(pid=100 + rank) for rank in range(rng.randint(1, 3))]
    threads = list(itertools.product(writers, range(rng.randint(1, 4))))
    longest = rng.choice(threads)
    for writer, thread in threads:
        first = 0 if (writer, thread) == longest else rng.randrange(count)
        last = count if (writer, thread) == longest else rng.randint(first + 1, count)
        write_thread(writer, thread, meters, ends, first, last, cumulative, rng)
    with open(node, "wb") as file:
        file.write(b"\0".join(writer.out for writer in writers))
    return Fraction(sum(sum(ticks) for (event, _), ticks in meters.items()
                        if "CORES" not in event), JOULE)


def total_of(table, rng):
    header, *rows = table.splitlines(keepends=True)
    rng.shuffle(rows)
    names, cells = subprocess.check_output(["tsvenergy", "--total"], input=header + "".join(rows),
                                           text=True).splitlines()
    return dict(zip(names.split("\t"), cells.split("\t")))


def check(seed):
    rng = random.Random(seed)
    sockets, cumulative = rng.randint(1, 4), rng.random() < 0.3
    nodes = [f"n{i}" for i in range(rng.randint(1, 3))]
    joules = sum(write_node(node, sockets, cumulative, rng) for node in nodes)
    cpus = ":".join(f"{i * CPUS_PER_SOCKET}-{(i + 1) * CPUS_PER_SOCKET - 1}"
                    for i in range(sockets))
    command = ["omnitrace2tsv", "--sockets", cpus, "-p", "(?<node>.*)", *nodes,
               *["--cumulative"] * cumulative]
    once, every = (subprocess.check_output(command + option, text=True, stderr=subprocess.DEVNULL)
                   for option in ([], ["--all"]))
    figures = total_of(every, rng)
    assert Fraction(figures["energy_j"]) == joules, (seed, figures, joules)
    assert float(figures["peak_w"]) >= float(figures["mean_w"]), (seed, figures)
    assert total_of(once, rng) == figures, seed
    cells = [row.split("\t") for row in once.splitlines()[1:]]
    assert sum(Fraction(row[7]) for row in cells if "CORES" not in row[6]) == joules, seed


for number in range(60):
    check(number)
