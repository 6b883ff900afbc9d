"""Build Perfetto traces laid out as omnitrace writes them.

As a program:  omnitrace_trace.py [OPTION]... >FILE. Each thread has the package events of CPUs 0,
1 and 64, the first two of which share a socket. Thread 0 runs longest, and in each 0.25 s its
sockets use 25, 30, 45, 25... and 20, 25, 30, 20... joules.
"""
import argparse
import struct
import sys

DESCRIBED = "Number of Joules consumed by all cores and Last level cache on"
START = 1_700_000_000 * 10**9
JOULE = 2**32


def varint(value):
    value %= 2**64
    out = bytearray()
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes(out) + bytes([value])


def field(number, value):
    if isinstance(value, float):
        return varint(number << 3 | 1) + struct.pack("<d", value)
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    body = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(body)) + body


def message(**fields):
    """f8=5 is field 8. A list repeats a field, and None leaves it out."""
    return b"".join(field(int(name[1:]), item) for name, value in fields.items()
                    for item in (value if isinstance(value, list) else [value])
                    if item is not None)


class Writer:
    """One process, which writes one sequence of packets on the incremental clock."""

    def __init__(self, pid=4242, sequence=2, start=START):
        self.pid, self.sequence, self.now = pid, sequence, start
        self.uuid = 2**63 + pid * 1000003
        self.tracks, self.out = {}, bytearray()
        clocks = [message(f1=6, f2=start), message(f1=64, f2=start, f3=1, f4=1)]
        self.packet(f13=1, f42=1, f59=message(f58=64), f6=message(f1=clocks))
        self.packet(f60=message(f1=self.uuid, f3=message(f1=pid, f6="solver")))

    def packet(self, **fields):
        self.out += field(1, message(f10=self.sequence, **fields))

    def event(self, time, event, **fields):
        if time < self.now:
            self.packet(f8=time, f58=6, f13=2, f11=event, **fields)
        else:
            self.packet(f8=time - self.now, f13=2, f11=event, **fields)
            self.now = time

    def slice(self, time, name):
        self.event(time, message(f9=1, f23=name, f4=message(f10="file", f6="solver.c")))

    def counter(self, name, time, value, unit=None, **fields):
        if name not in self.tracks:
            self.tracks[name] = self.uuid + 1 + len(self.tracks)
            self.packet(f60=message(f1=self.tracks[name], f5=self.uuid, f2=name,
                                    f8=message(f6=unit)))
        kind = "f44" if isinstance(value, float) else "f30"
        self.event(time, message(f9=4, f11=self.tracks[name], **{kind: value}), **fields)


def write_thread(writer, thread, samples, options):
    events = {DESCRIBED: (25, 30, 45), "amd64_rapl::RAPL_ENERGY_PKG:cpu=1": (25, 30, 45),
              "amd64_rapl::RAPL_ENERGY_PKG:cpu=64": (20, 25, 30)}
    totals = dict.fromkeys(events, 0)
    step = 250_000_000
    for sample in range(samples):
        time = START + sample * step + (step if options.cumulative else step // 2)
        for _ in range(options.slices):
            writer.slice(time, "conjugate_gradient")
        for event, joules in events.items():
            ticks = joules[sample % 3] * JOULE + sample * 7919 % 65536 * options.noise
            totals[event] += ticks
            writer.counter(f"Thread {event} [{thread}] (S)", time,
                           totals[event] if options.cumulative else ticks)
    for event in events:
        writer.counter(f"Thread {event} [{thread}] (S)", START + samples * step + 1000, 0.0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default, text in [("pid", 4242, "the process"), ("threads", 4, "how many"),
                                ("samples", 12, "of thread 0; each further one has one less"),
                                ("slices", 1, "before each sample"),
                                ("noise", 0, "add multiples of this many ticks")]:
        parser.add_argument("--" + name, type=int, default=default, help=text)
    parser.add_argument("--cumulative", action="store_true", help="as before 1.10.0")
    options = parser.parse_args()

    writer = Writer(options.pid)
    for thread in reversed(range(options.threads)):
        write_thread(writer, thread, options.samples - thread, options)
    writer.out += b"\0"
    for second, watts in enumerate([100.0, 140.0, 120.0, 100.0]):
        writer.counter("GPU Power [0] (S)", START + second * 10**9, watts, "watts")
    sys.stdout.buffer.write(writer.out)


if __name__ == "__main__":
    main()
