"""Writes made-up profiles in each tool's format, for tests, examples and benchmarks.

usage: profile_files.py examples FOLDER
       profile_files.py cubex|cali|json|folded|table PATHS DEPTH RANKS >FILE

A profile is {path: [an exclusive value for each rank]}, where a path is a tuple of names. The
second form makes one of that many paths, the deepest of DEPTH names, whose values are whole
microseconds that add up to PATHS * RANKS * 2 of them when RANKS is even.
"""
import gzip
import io
import json
import os
import random
import struct
import sys
import tarfile
import zlib
from xml.sax.saxutils import escape

CODES = {"DOUBLE": "d", "MINDOUBLE": "d", "FLOAT": "d", "UINT64": "Q", "INT64": "q", "INT16": "h",
         "UINT8": "B"}


def with_callers(profile):
    """Every path of the profile and every path above one, each before those under it."""
    return sorted({path[:depth] for path in profile for depth in range(1, len(path) + 1)})


def inclusive(profile):
    zeros = [0] * len(next(iter(profile.values())))
    totals = {path: list(profile.get(path, zeros)) for path in with_callers(profile)}
    for path in sorted(totals, reverse=True):
        if len(path) > 1:
            totals[path[:-1]] = [a + b for a, b in zip(totals[path[:-1]], totals[path])]
    return totals


def anchor(paths, metrics, threads):
    """Each thread is (rank, number); its place in the list is its Id, and they come in reverse."""
    names = {name: i for i, name in enumerate(sorted({path[-1] for path in paths}))}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<cube version="4.4">', "<metrics>"]
    for i, (name, kind, dtype, unit, _) in enumerate(metrics):
        lines.append(f'<metric id="{i}" type="{kind}"><uniq_name>{name}</uniq_name>'
                     f"<dtype>{dtype}</dtype><uom>{unit}</uom></metric>")
    lines += ["</metrics>", "<program>"]
    lines += [f'<region id="{i}"><name>{escape(name.split("@@")[0])}</name></region>'
              for name, i in names.items()]
    depth = 0
    for i, path in enumerate(paths):
        lines.append("</cnode>" * (depth - len(path) + 1)
                     + f'<cnode id="{len(paths) - i}" calleeId="{names[path[-1]]}">')
        depth = len(path)
    lines += ["</cnode>" * depth, "</program>", "<system>"]
    for i, (rank, thread) in reversed(list(enumerate(threads))):
        lines.append(f'<locationgroup Id="{rank}"><rank>{rank}</rank><location Id="{i}">'
                     f"<rank>{thread}</rank><type>thread</type></location></locationgroup>")
    return "\n".join(lines + ["</system>", "</cube>", ""]).encode()


def row_order(paths, kind):
    if kind != "INCLUSIVE":
        return paths
    children, order = {}, []
    for path in paths:
        children.setdefault(path[:-1], []).append(path)
    for path in paths:
        order += [path] * (len(path) == 1) + children.get(path, [])
    return order


def cubex_members(metrics, threads, order="<", packed=False):
    """A metric is (name, type, dtype, unit, profile). Regions a@@1 and a@@2 are both called a."""
    paths = with_callers({path: 0 for metric in metrics for path in metric[4] or {}})
    members = {}
    for i, (_, kind, dtype, _, profile) in enumerate(metrics):
        if not profile:
            continue
        values = inclusive(profile) if kind == "INCLUSIVE" else profile
        stored = [(n, values[path]) for n, path in enumerate(row_order(paths, kind))
                  if path in values]
        rows = [struct.pack(f"{order}{len(row)}{CODES.get(dtype, 'd')}", *row) for _, row in stored]
        data = [b"CUBEX.DATA"] + rows
        if packed:
            data, at = [b"ZCUBEX.DATA", struct.pack(order + "Q", len(rows))], 0
            streams = [zlib.compress(row) if any(row) else b"" for row in rows]
            for n, stream in enumerate(streams):
                data.append(struct.pack(order + "3Q", n * len(rows[0]), at, len(stream)))
                at += len(stream)
            data += streams
        members[f"{i}.data"] = b"".join(data)
        members[f"{i}.index"] = b"CUBEX.INDEX" + struct.pack(
            f"{order}IHBI{len(rows)}I", 1, 0, 1, len(rows), *(n for n, _ in stored))
    text = anchor(paths, metrics, threads)
    members["anchor.xml"] = gzip.compress(text, mtime=0) if packed else text
    return members


def tar(members, checksum_error=0):
    out = io.BytesIO()
    for name, content in members.items():
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        header = entry.tobuf(tarfile.USTAR_FORMAT)
        stated = b"%06o" % (int(header[148:154], 8) + checksum_error)
        out.write(header[:148] + stated + header[154:] + content + bytes(-len(content) % 512))
    return out.getvalue() + bytes(1024)


def cali(profile, unit="sec", facts=()):
    """As the config hatchet-region-profile writes it: exclusive time for each rank."""
    lines = ["node,id=12,attr=10,data=64,parent=3",
             "node,id=13,attr=8,data=attribute.unit,parent=12",
             "node,id=14,attr=10,data=77,parent=1", "node,id=15,attr=8,data=mpi.rank,parent=14",
             f"node,id=16,attr=13,data={unit},parent=5", "node,id=17,attr=10,data=2113,parent=16",
             "node,id=18,attr=8,data=sum#sum#time.duration,parent=17",
             "node,id=19,attr=10,data=276,parent=3", "node,id=20,attr=8,data=region,parent=19"]
    ids = {path: 100 + i for i, path in enumerate(with_callers(profile))}
    for path, number in ids.items():
        name = path[-1].replace("\\", "\\\\").replace(",", "\\,").replace("=", "\\=")
        parent = f",parent={ids[path[:-1]]}" if len(path) > 1 else ""
        lines.append(f"node,id={number},attr=20,data={name}{parent}")
    for path, values in profile.items():
        where = f"ref={ids[path]}," if path else ""
        lines += [f"ctx,{where}attr=15=18,data={rank}={value}"
                  for rank, value in enumerate(values) if value]
    for i, (name, value) in enumerate(facts):
        lines += [f"node,id={30 + i},attr=8,data={name},parent=12",
                  f"node,id={60 + i},attr={30 + i},data={value}"]
    references = "=".join(str(60 + i) for i in range(len(facts)))
    lines.append("globals" + ",ref=" * bool(facts) + references)
    return "".join(f"__rec={line}\n" for line in lines).encode()


def json_split(profile, unit="sec", facts=()):
    ids = {path: i for i, path in enumerate(with_callers(profile))}
    return json.dumps({
        "data": [[rank, value, ids.get(path)] for path, values in profile.items()
                 for rank, value in enumerate(values) if value],
        "columns": ["mpi.rank", "time", "path"],
        "column_metadata": [{"is_value": True},
                            {"is_value": True, "attribute.alias": "time", "attribute.unit": unit},
                            {"is_value": False}],
        "nodes": [dict({"label": path[-1], "column": "path"},
                       **({"parent": ids[path[:-1]]} if len(path) > 1 else {})) for path in ids],
        **dict(facts)}).encode()


def perf_script(profile, period):
    """Each value is a count of samples of cpu-clock, and each rank a thread."""
    samples = [(path, 4711 + thread) for path, counts in profile.items()
               for thread, count in enumerate(counts) for _ in range(count)]
    random.Random(1).shuffle(samples)
    lines = []
    for i, (path, thread) in enumerate(samples):
        lines.append(f"heat {thread:5} {100 + i * period / 1e9:12.6f}: {period:10} cpu-clock: ")
        for name in reversed(path):
            address = 0x1000 + zlib.crc32(name.encode()) % 0x8000
            lines.append(f"\t{address:16x} {name}+0x1c (/opt/heat/heat)")
        lines.append("")
    return "".join(line + "\n" for line in lines).encode()


def folded(profile):
    return "".join(f"{';'.join(path)} {sum(values)}\n" for path, values in profile.items()).encode()


def table(profile, unit="us"):
    lines = ["run\trank\tthread\tpath\tmetric\tvalue\tunit\n"]
    ranks = len(next(iter(profile.values())))
    texts = [(";".join(path), values) for path, values in profile.items()]
    for rank in range(ranks):
        lines += [f"1\t{rank if ranks > 1 else ''}\t\t{path}\ttime\t{values[rank]}\t{unit}\n"
                  for path, values in texts]
    return "".join(lines).encode()


def large(count, depth, ranks):
    """One chain of the full depth, and the other paths hung anywhere, under names that recur."""
    rng = random.Random(1)
    names = [f"solver::Grid<double>::step_{i}" for i in range(count // 10 + 50)]
    paths = dict.fromkeys(tuple(names[i % 50] for i in range(size + 1)) for size in range(depth))
    parents = [path for path in paths if len(path) < 20]
    while len(paths) < count:
        path = rng.choice(parents) + (rng.choice(names),)
        paths[path] = None
        parents += [path] * (len(path) < depth)
    return {path: [1 + 2 * ((rank + i) % 2) for rank in range(ranks)]
            for i, path in enumerate(sorted(paths))}


def split(profile):
    return {tuple(path.split(";")) if path else (): values for path, values in profile.items()}


def write_examples(folder):
    before = {"main": [1], "main;read_mesh": [3], "main;solve": [1], "main;solve;relax": [12],
              "main;solve;relax;dot": [8], "main;solve;residual;dot": [6],
              "main;solve;exchange;pack": [5], "main;write_plot": [4]}
    after = dict(before, **{"main;solve;residual;dot": [17], "main;checkpoint": [2]})
    del after["main;write_plot"]
    times = split({"heat": [0.25] * 4, "heat;solve;relax": [6, 6.25, 6, 9.75],
                   "heat;solve;MPI_Allreduce": [4, 3.75, 4, 0.25], "heat;write_plot": [1, 0, 0, 0]})
    visits = split({"heat": [1] * 4, "heat;solve": [1] * 4, "heat;solve;relax": [500] * 4,
                    "heat;solve;MPI_Allreduce": [500] * 4, "heat;write_plot": [1, 0, 0, 0]})
    files = {
        "before.perf": perf_script(split(before), 25000000),
        "after.perf": perf_script(split(after), 25000000),
        "heat.folded": folded(split(before)),
        "heat.cubex": tar(cubex_members([("visits", "EXCLUSIVE", "UINT64", "occ", visits),
                                         ("time", "INCLUSIVE", "DOUBLE", "sec", times)],
                                        [(rank, 0) for rank in range(4)]))}
    for ranks in 1, 2, 4, 8, 16:
        run = {"main": [0.1] * ranks, "main;solve;relax": [64 / ranks] * ranks,
               "main;solve;residual": [16 / ranks] * ranks,
               "main;solve;MPI_Allreduce": [0.25 * ranks] * ranks}
        files[f"scaling/{ranks}.cali"] = cali(split(run), facts=[("mpi.world.size", ranks)])
    os.makedirs(os.path.join(folder, "scaling"), exist_ok=True)
    for name, content in files.items():
        with open(os.path.join(folder, name), "wb") as file:
            file.write(content)


def main(form, *arguments):
    if form == "examples":
        return write_examples(*arguments)
    count, depth, ranks = map(int, arguments)
    profile = large(count, depth, ranks)
    metrics = [("time", "INCLUSIVE", "DOUBLE", "usec", profile)]
    writers = {"cali": lambda: cali(profile, "usec"), "json": lambda: json_split(profile, "usec"),
               "folded": lambda: folded(profile), "table": lambda: table(profile),
               "cubex": lambda: tar(cubex_members(metrics, [(rank, 0) for rank in range(ranks)]))}
    sys.stdout.buffer.write(writers[form]())


if __name__ == "__main__":
    main(*sys.argv[1:])
