"""Print made-up results as likwid-perfctr lays them out.

As a program:  likwid_log.py text|csv|timeline MEGABYTES, a log of many regions or intervals.
"""
import random
import sys

RULE = "-" * 80
BANNER = [RULE, "CPU name:\tExample(R) CPU, 2.40GHz", "CPU type:\tExample processor",
          "CPU clock:\t2.40 GHz", RULE]


def ruled(rows):
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = "+" + "+".join("-" * (width + 2) for width in widths) + "+"
    head, *body = ["| " + " | ".join(cell.center(width) for cell, width in zip(row, widths)) + " |"
                   for row in rows]
    return [rule, head, rule, *body, rule, ""]


def summary(rows, names):
    out = [[*rows[0][:names], "Sum", "Min", "Max", "Avg"]]
    for row in rows[1:]:
        values = [float(cell) for cell in row[names:] if cell != "-"] or [0]
        figures = sum(values), min(values), max(values), sum(values) / len(row[names:])
        out.append([row[0] + " STAT", *row[1:names],
                    *(f"{figure:.4f}".replace(".0000", "") for figure in figures)])
    return out


def block(form, region, number, group, cpus, info, events, metrics):
    """`info` is the runtimes and the call counts; a row of the others is its names and values."""
    heads = [f"HWThread {cpu}" for cpu in cpus]
    tables = [("Raw", [["Event", "Counter", *heads], *events], 2)]
    tables += [("Metric", [["Metric", *heads], *metrics], 1)] * bool(metrics)
    parts = []
    for kind, rows, names in tables:
        parts += [(kind, rows)] + [(kind + " STAT", summary(rows, names))] * (len(cpus) > 1)
    about = region and [["Region Info", *heads], ["RDTSC Runtime [s]", *info[0]],
                        ["call count", *info[1]]]
    if form == "text":
        lines = [f"Region {region}, " * bool(region) + f"Group {number}: {group}"]
        for rows in [about] * bool(region) + [rows for _, rows in parts]:
            lines += ruled(rows)
        return lines
    out = [["STRUCT", "Info", "3"], *(line.split("\t") for line in BANNER[1:4])]
    for kind, rows in parts:
        out.append(["TABLE", *[f"Region {region}"] * bool(region), f"Group {number} {kind}", group,
                    str(len(rows) - 1)])
        out += (about if region and kind == "Raw" else []) + rows
    width = max(len(rows[0]) for _, rows in parts)
    return [",".join(row + [""] * (width - len(row))) for row in out]


def timeline_headers(cpus, groups):
    return ["# HWThreads: " + "|".join(map(str, cpus)),
            *("# GID|MetricsCount|CpuCount|Total runtime [s]|" + "|".join(titles)
              for titles in groups)]


def timeline_row(separator, group, time, rows):
    return separator.join([str(group), str(len(rows)), str(len(rows[0])), time,
                           *(value for row in rows for value in row)])


def main(form, megabytes):
    pick, cpus, size, count = random.Random(1), range(64), 0, 0
    titles = [f"Bandwidth {i} [MBytes/s]" for i in range(8)]
    digits = 12 if form == "timeline" else 4
    rates = [[f"{pick.random() * 10000:.{digits}f}" for _ in cpus] for _ in titles]
    events = [[f"EVENT_{i}", f"PMC{i}", *(str(pick.randrange(10**10)) for _ in cpus)]
              for i in range(6)]
    if form == "timeline":
        print(*BANNER, *timeline_headers(cpus, [titles]), sep="\n")
        template = timeline_row(" ", 1, "@.100572302697", rates)
    else:
        template = "\n".join(block(form, "step@", 1, "MEM", cpus, [["0.500000"] * 64, ["1"] * 64],
                                   events, [[title, *row] for title, row in zip(titles, rates)]))
    while size < megabytes * 10**6:
        size += sys.stdout.write(template.replace("@", str(count)) + "\n")
        count += 1


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
