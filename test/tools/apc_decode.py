"""usage: apc_decode.py CAPTURE.apc

Print a protocol 17 capture as rows, written from the protocol and sharing nothing with tsv2apc:

    cores N                      cookie NUMBER NAME            thread TIME PID NAME
    key NUMBER TITLE NAME PER_CPU UNITS DESCRIPTION            switch CPU TIME TGID PID COOKIE
    counter TIME CPU NAME VALUE                                image TIME PID LABEL MD5
"""
import hashlib
import io
import os
import sys
from xml.etree import ElementTree


class Frame(io.BytesIO):
    def take(self, size):
        data = self.read(size)
        assert len(data) == size, "a frame is shorter than it says"
        return data

    def number(self):
        value = shift = 0
        while True:
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value - (1 << shift) * (byte >> 6)

    def numbers(self, count):
        return [self.number() for _ in range(count)]

    def string(self):
        return self.take(self.number()).decode(errors="replace")

    def sized(self, size):
        return self.take(int.from_bytes(self.take(size), "little"))

    def at_end(self):
        return self.tell() == len(self.getbuffer())


def message(frame, names):
    kind, core = frame.numbers(2)
    if kind == 1:
        assert frame.string() == "1\n2\r\n3\r4\n\r5"
        frame.numbers(3)
        assert frame.string() == ""
        return ["summary"]
    if kind == 3:
        if frame.number() == 1:
            return ["cookie", frame.number(), frame.string()]
        return ["thread", *frame.numbers(2), frame.string()]
    if kind == 4:
        time, cpu, key, value = frame.numbers(4)
        assert cpu == core and -2**63 <= value < 2**63
        return ["counter", time, cpu, names[key], value]
    if kind == 6:
        _, pid, time, size = frame.numbers(4)
        assert size == len(frame.getbuffer()) - frame.tell() and frame.take(2) == b"\x1c\x04"
        label, image = frame.sized(2), frame.sized(4)
        return ["image", time, pid, label.decode(), hashlib.md5(image).hexdigest()]
    assert kind == 7 and frame.number() == 1
    return ["switch", core, *frame.numbers(5)[:4]]


def decode(folder):
    ElementTree.parse(os.path.join(folder, "session.xml"))
    captured = ElementTree.parse(os.path.join(folder, "captured.xml"))
    yield ["cores", captured.find("target").get("cores")]
    names = {}
    for counter in captured.iter("counter"):
        key = int(counter.get("key"), 16)
        assert counter.get("name") not in names.values(), "two counters share a name"
        names[key] = counter.get("name")
        yield ["key", key, *map(counter.get, ("title", "name", "per_cpu", "units", "description"))]
    with open(os.path.join(folder, "0000000000"), "rb") as file:
        data = Frame(file.read())
    while not data.at_end():
        frame = Frame(data.sized(4))
        yield message(frame, names)
        assert frame.at_end(), "a frame is longer than its message"


if __name__ == "__main__":
    for row in decode(sys.argv[1]):
        print(*row, sep="\t")
