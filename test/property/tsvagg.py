"""Seeded tables through tsvagg, against Python's exact fractions."""
import csv
import math
import random
import subprocess
import sys
from decimal import Context, Decimal, getcontext, localcontext
from fractions import Fraction

getcontext().prec = 60
# Student's t for 95%, two-sided, by degrees of freedom: the closed forms.
ALPHA = 4 * 0.975 * 0.025
T95 = {1: math.tan(0.475 * math.pi), 2: 0.95 * math.sqrt(2 / ALPHA),
       4: 2 * math.sqrt(math.cos(math.acos(math.sqrt(ALPHA)) / 3) / math.sqrt(ALPHA) - 1)}
UNCHECKED = object()


def decimal(x):
    return Decimal(x.numerator) / x.denominator


def mean(xs):
    return sum(xs) / len(xs)


def variance(xs):
    return sum((x - mean(xs)) ** 2 for x in xs) / (len(xs) - 1) if len(xs) > 1 else None


def stdev(xs):
    return Fraction(decimal(variance(xs)).sqrt()) if len(xs) > 1 else None


def ci95(xs):
    if len(xs) - 1 not in T95:
        return UNCHECKED if len(xs) > 1 else None
    return stdev(xs) * Fraction(T95[len(xs) - 1] / math.sqrt(len(xs)))


def quantile(share):
    def function(xs):
        xs, position = sorted(xs), (len(xs) - 1) * Fraction(share)
        low = math.floor(position)
        return xs[low] + (position - low) * (xs[min(low + 1, len(xs) - 1)] - xs[low])
    return function


def of_positives(function):
    return lambda xs: None if min(xs) < 0 else 0 if min(xs) == 0 else function(xs)


def geomean(xs):
    return Fraction(mean([decimal(x).ln() for x in xs]).exp())


# Each function of the values that are not missing, and its relative tolerance.
FUNCTIONS = {
    "sum": (sum, 0), "min": (min, 0), "max": (max, 0), "median": (quantile("0.5"), 0),
    "p95": (quantile("0.95"), 0), "p12.5": (quantile("0.125"), 0),
    "first": (lambda xs: xs[0], 0), "last": (lambda xs: xs[-1], 0),
    "mean": (mean, 1e-16), "var": (variance, 1e-16), "stdev": (stdev, 1e-15), "ci95": (ci95, 1e-13),
    "imbalance": (lambda xs: max(xs) / mean(xs) if sum(xs) else None, 1e-16),
    "geomean": (of_positives(geomean), 1e-15),
    "hmean": (of_positives(lambda xs: 1 / mean([1 / x for x in xs])), 1e-15),
}
SLICES = {"s1": (1, 4), "s2": (2, None), "s3": (0, 1)}
QUERY = ["-g", "k,j", "-a", ",".join(FUNCTIONS),
         "-a", "rows,count,distinct,wmean:value:w,argmin:value:id,argmax:value:id",
         "-a", "corr:value:w,slope:value:w",
         "-a", ",".join(f"{name}=sum[{a}:{b or ''}]" for name, (a, b) in SLICES.items())]


def regression(ys, xs):
    """Pearson's r, and the slope of ys against xs."""
    def moment(a, b):
        return len(a) * sum(p * q for p, q in zip(a, b)) - sum(a) * sum(b)
    xx, yy, xy = moment(xs, xs), moment(ys, ys), moment(xs, ys)
    return xy / Fraction(decimal(xx * yy).sqrt()) if xx * yy else None, xy / xx if xx else None


def random_cell(chance, style):
    sign = chance.choice(["", "", "-"]) if style % 2 else ""
    if chance.random() < 0.08:
        return ""
    return sign + [str(chance.randrange(5)),
                   str(chance.randrange(2 ** 64)),
                   f"{10 ** 22 + chance.randrange(99)}.{chance.randrange(1000):03}",
                   f"{chance.random() * 10 ** chance.randrange(9):.{chance.randrange(9)}f}",
                   f"{chance.randrange(10 ** 9)}e{chance.randrange(-12, 9)}"][style // 2]


def random_rows(chance):
    styles = {(f"key{i // 3}", str(i % 3)): chance.randrange(10) for i in range(60)}
    keys = chance.choices(list(styles), [chance.random() ** 3 for _ in styles], k=500)
    return [(*key, random_cell(chance, styles[key]), str(chance.randrange(1, 9) / 4), str(i))
            for i, key in enumerate(keys)]


def expected_of(rows):
    column = [Fraction(row[2]) if row[2] else None for row in rows]
    present = [(x, row) for x, row in zip(column, rows) if x is not None]
    xs = [x for x, _ in present]
    for name, (function, tolerance) in FUNCTIONS.items():
        yield name, function(xs) if xs else None, tolerance
    yield "rows", len(rows), 0
    yield "count", len(xs), 0
    yield "distinct", len({row[2] for _, row in present}), 0
    weights = [Fraction(row[3]) for _, row in present]
    yield "wmean", sum(x * w for x, w in zip(xs, weights)) / sum(weights) if xs else None, 1e-16
    corr, slope = regression(xs, weights)
    yield "corr", corr, 1e-15
    yield "slope", slope, 1e-16
    for name, pick in ("argmin", min), ("argmax", max):
        yield name, int(pick(present, key=lambda pair: pair[0])[1][4]) if xs else None, 0
    for name, (a, b) in SLICES.items():
        whole = len(column) >= (b or a + 1) and None not in column[a:b]
        yield name, sum(column[a:b]) if whole else None, 0


def tsvagg(text, *options):
    return subprocess.run(["tsvagg", *options], input=text, check=True, encoding="ascii",
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout


def table(rows):
    return "".join("\t".join(row) + "\n" for row in [("k", "j", "value", "w", "id"), *rows])


def check_functions(rows, chance):
    groups = {}
    for row in rows:
        groups.setdefault(row[:2], []).append(row)
    result = tsvagg(table(rows), *QUERY)
    header, *lines = [line.split("\t") for line in result.splitlines()]
    assert [tuple(line[:2]) for line in lines] == list(groups)
    for line, group in zip(lines, groups.values()):
        for name, expected, tolerance in expected_of(group):
            cell = line[header.index(name)]
            if expected is None:
                assert cell == "", (name, cell, group)
            elif expected is not UNCHECKED:
                error = abs(Fraction(cell) - expected)
                assert error <= abs(expected) * Fraction(tolerance), (name, cell, group)
    assert tsvagg(table(sum(groups.values(), [])), *QUERY, "--grouped") == result


def check_order(rows, chance):
    query = ["-g", "k,j", "-a", "sum,min,max,mean,var,geomean,hmean,p95", "--sort", "k,j"]
    assert tsvagg(table(chance.sample(rows, len(rows))), *query) == tsvagg(table(rows), *query)


def check_shards(rows, chance):
    cuts = [0, *sorted(chance.choices(range(len(rows)), k=4)), len(rows)]
    pivots = ["-g", "k,j", "--pivot", "id"], ["-g", "k", "--pivot", "j", "-a", "p95,sum"]
    for query in QUERY, *pivots:
        states = [tsvagg(table(rows[a:b]), *query, "--partial") for a, b in zip(cuts, cuts[1:])]
        later = tsvagg("".join(states[2:]), *query, "--combine", "--partial")
        joined = tsvagg(states[0] + states[1] + later, *query, "--combine")
        assert joined == tsvagg(table(rows), *query), query


SCALES = {"s": 1, "ms": Fraction(1, 1000), "usec": Fraction(1, 10 ** 6), "min": 60, "h": 3600}


def with_units(rows, units):
    """The same rows, taken as whole hours so that they end in every scale, in these units."""
    lines = [("k", "j", "value", "w", "id", "unit")]
    with localcontext(Context(prec=200)):
        for (k, j, value, w, index), unit in zip(rows, units):
            value = value and f"{decimal(Fraction(value) * 3600 / SCALES[unit]):f}"
            lines.append((k, j, value, w, index, unit))
    return "".join("\t".join(line) + "\n" for line in lines)


def assert_same_numbers(result, expected):
    """Only logarithms and reciprocals may differ, in their last digit."""
    header, *lines = [line.split("\t") for line in result.splitlines()]
    right_header, *right_lines = [line.split("\t") for line in expected.splitlines()]
    assert header == right_header + ["unit"] and len(lines) == len(right_lines)
    for line, right in zip(lines, right_lines):
        assert line[-1] == "s", line
        for name, a, b in zip(header, line, right):
            slack = abs(Fraction(b or 0)) / 10 ** 14 if name in ("geomean", "hmean") else 0
            if a != b and name != "distinct":
                assert abs(Fraction(a) - Fraction(b)) <= slack, (name, line)


def check_scales(rows, chance):
    rows = [row for row in rows if len(row[2]) < 22]
    units = chance.choices(list(SCALES), k=len(rows))
    cuts = [0, *sorted(chance.choices(range(len(rows)), k=2)), len(rows)]
    pivots = ["-g", "k,j", "--pivot", "id"], ["-g", "k", "--pivot", "j", "-a", "p95,sum"]
    for query in QUERY, *pivots:
        result = tsvagg(with_units(rows, units), *query)
        assert_same_numbers(result, tsvagg(with_units(rows, ["s"] * len(rows)), *query))
        states = [tsvagg(with_units(rows[a:b], units[a:b]), *query, "--partial")
                  for a, b in zip(cuts, cuts[1:])]
        assert tsvagg("".join(states), *query, "--combine") == result, query
    assert tsvagg(with_units(rows, ["ms"] * len(rows)), *QUERY) == tsvagg(
        with_units(rows, ["ms"] * len(rows)).replace("unit", "note"), *QUERY)


def check_sorting(_, chance):
    """Each list is in the one order."""
    for keys in (["r2", "r9", "r10", "s1"], ["256kB", "1MB", "1.5GiB"], ["900ms", "1.25s", "1.5s"],
                 ["2026-03-01T10:00+09:00", "2026-03-01T02:00Z", "2026-02-28T23:00-05:00"]):
        rows = [(key, "", "1", "", "") for key in chance.sample(keys * 3, 3 * len(keys))]
        assert tsvagg(table(rows), "-g", "k", "--sort", "k").split()[1:] == keys


def check_other(rows, chance):
    """The row is what the remaining groups give when they are renamed beforehand."""
    query, head = QUERY[:-2], ["--sort", "rows:desc,k,j", "--head", str(chance.randrange(8))]
    result = tsvagg(table(rows), *query, *head, "--other")
    top = tsvagg(table(rows), *query, *head)
    kept = {tuple(line.split("\t")[:2]) for line in top.splitlines()}
    rest = [("other", "other", *row[2:]) for row in rows if row[:2] not in kept]
    assert result == top + tsvagg(table(rest), *query).split("\n", 1)[1]


EDGES = ["inf", "-inf", "nan", "0", "1", "-7", "0.3", "9e999", "-9e999", "1e999", "3.5e600",
         "1e-999", "-3e-999", "2.5e-600", "1e40", "9" * 38, "0." + "0" * 20 + "7" * 38]
NAN, INF = Decimal("nan"), Decimal("inf")


def edge_results(xs, ws):
    """In decimals long enough to be exact, where an infinity behaves as it does in IEEE 754."""
    n, total, finite = len(xs), sum(xs), all(x.is_finite() for x in xs)
    spread = n * sum(x * x for x in xs) - total * total if finite else NAN
    var = spread / (n * (n - 1)) if n > 1 else None
    with localcontext() as rough:
        rough.prec = 40
        root = var and (+var).sqrt()
        geometric = None if min(xs) < 0 else mean([x.ln() for x in xs]).exp()
        harmonic = None if min(xs) < 0 else n / sum(1 / x for x in xs)
        pair = regression([*map(Fraction, xs)], [*map(Fraction, ws)]) if finite else (NAN, NAN)
    low, high = sorted(xs)[(n - 1) // 2], sorted(xs)[n // 2]
    return {"sum": total, "mean": total / n, "min": min(xs), "max": max(xs),
            "median": (low + high) / 2, "var": var, "stdev": root,
            "geomean": geometric, "hmean": harmonic,
            "imbalance": max(xs) * n / total if total else None,
            "wmean:value:w": sum(x * w for x, w in zip(xs, ws)) / sum(ws) if sum(ws) else None,
            "argmin:value:value": min(xs), "argmax:value:value": max(xs),
            "corr:value:w": pair[0] if n > 1 else None, "slope:value:w": pair[1] if n > 1 else None}


def agrees(cell, expected):
    if expected is None or cell == "":
        return expected is None and cell == ""
    got, expected = Decimal(cell), decimal(expected) if isinstance(expected, Fraction) else expected
    if not expected.is_finite():
        return str(got) == str(expected)
    if expected and abs(expected.adjusted()) > 999 and got in (0, INF, -INF):
        return got == (INF.copy_sign(expected) if expected.adjusted() > 0 else 0)
    return got.is_finite() and abs(got - expected) <= abs(expected) * Decimal("1e-15")


def check_edges(_, chance):
    groups = [[(chance.choice(EDGES), chance.choice(["0", "1", "2.5", "4e700"]))
               for _ in range(chance.randint(1, 4))] + [("", "1")] for _ in range(40)]
    rows = [(str(k), "", x, w, "") for k, group in enumerate(groups) for x, w in group]
    query = ["-g", "k", "-a", ",".join(edge_results([Decimal(1)], [Decimal(1)]))]
    result = tsvagg(table(rows), *query)
    assert tsvagg(tsvagg(table(rows), *query, "--partial"), *query, "--combine") == result
    for line, group in zip(result.splitlines()[1:], groups):
        pairs = [(Decimal(x), Decimal(w)) for x, w in group if x not in ("", "nan")]
        with localcontext(Context(prec=4200, traps=[])):
            expected = edge_results(*zip(*pairs)) if pairs else {}
            for cell, name in zip(line.split("\t")[1:], expected):
                assert agrees(cell, expected[name]), (name, cell, group)


def large_groups(chance):
    """Columns of values that cross each way of holding them: by count, by scale and by width."""
    def column(count, most, places):
        return [f"{Decimal(chance.randrange(-most // 9, most)).scaleb(-places):f}"
                for _ in range(count)]
    return [column(count, 10 ** 9, 0) for count in (1, 2, 69, 70, 71, 140, 141, 500, 150000)] + [
        column(900, 5, 0), column(900, 10 ** 15, 6), column(900, 10 ** 25, 3),
        column(400, 10 ** 6, 0) + column(400, 10 ** 9, 3) + column(400, 10 ** 7, 1),
        column(400, 10 ** 18, 0) + column(400, 10 ** 18, 5),
        column(400, 1000, 0) + ["1e30"] + column(400, 1000, 0),
        column(400, 1000, 0) + ["1e30"],
        *(column(chance.randrange(1, 400), 10 ** 6, 2) for _ in range(60))]


def check_large():
    chance = random.Random(0)
    groups = {f"{'long.name.' * (i % 9)}{i}": cells for i, cells in enumerate(large_groups(chance))}
    keys = [key for key in groups for _ in groups[key]]
    cells = {key: iter(groups[key]) for key in groups}
    chance.shuffle(keys)
    with open("large", "w", encoding="ascii") as file:
        file.write(table((key, "", next(cells[key]), "", "") for key in keys))
    shares = {"p95": "0.95", "median": "0.5", "p49.9": "0.499", "p50.1": "0.501",
              "min": "0", "max": "1"}
    query = ["-g", "k", "-a", "sum," + ",".join(shares)]
    result = tsvagg("", *query, "-j1", "large")
    state = tsvagg("", *query, "-j1", "--partial", "large")
    assert len(result.splitlines()) == 1 + len(groups)
    for key, total, *found in (line.split("\t") for line in result.splitlines()[1:]):
        xs = sorted(map(Decimal, groups[key]))
        assert Decimal(total) == sum(xs), key
        for cell, share in zip(found, shares.values()):
            low, rest = divmod((len(xs) - 1) * Decimal(share), 1)
            near = xs[int(low):int(low) + 2]
            assert Decimal(cell) == near[0] + rest * (near[-1] - near[0]), (key, share, cell)
    assert tsvagg(state, *query, "--combine") == result
    for jobs in "-j2", "-j5":
        assert tsvagg("", *query, jobs, "large") == result
        assert tsvagg("", *query, jobs, "--partial", "large") == state


def check_scattered():
    """Keys in no order, short and long, as TSV and as CSV whose records may span lines."""
    chance = random.Random(1)
    starts = ["", "k", 'a,"b" ', "long.name." * 3, "x\ny"]
    names = [chance.choice(starts) + str(i) for i in range(30000)]
    rows = [(chance.choice(names), str(chance.randrange(90)), str(chance.randrange(70)),
             str(chance.randrange(10 ** chance.choice([2, 8]))),
             f"{chance.randrange(10 ** 8) / 1e6:.9g}",
             chance.choice(["B", "KiB"]) if i > 99000 else "B") for i in range(100000)]
    for name, dialect in ("tsv", {"delimiter": "\t", "quotechar": None}), ("csv", {}):
        with open(name, "w", encoding="ascii", newline="") as file:
            cells = rows if name == "csv" else [(k.replace("\n", "\\n"), *r) for k, *r in rows]
            csv.writer(file, quoting=csv.QUOTE_MINIMAL if name == "csv" else csv.QUOTE_NONE,
                       **dialect).writerows([("k", "a", "b", "n", "value", "unit"), *cells])
    for keys, columns in ("k", [0]), ("a,b", [1, 2]), ("b,k,a", [2, 0, 1]):
        sums = {}
        for row in rows:
            found = sums.setdefault("\t".join(row[i] for i in columns).replace("\n", "\\n"), [0, 0])
            found[0] += int(row[3])
            found[1] += Decimal(row[4]) * (1024 if row[5] == "KiB" else 1)
        expected = [f"{key}\t{n}\t{value.normalize():f}\tB" for key, (n, value) in sums.items()]
        for options in ("-j1", "tsv"), ("-j3", "tsv"), ("-j2", "csv"), ("-j3", "csv"):
            result = tsvagg("", "-g", keys, "-a", "sum:n,sum", *options)
            assert result.splitlines()[1:] == expected, (keys, options)


CHECKS = {"functions": check_functions, "order": check_order, "shards": check_shards,
          "edges": check_edges, "scales": check_scales, "sorting": check_sorting,
          "other": check_other}
if sys.argv[1] in ("large", "scattered"):
    sys.exit(check_large() if sys.argv[1] == "large" else check_scattered())
for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 12):
    chance = random.Random(seed)
    CHECKS[sys.argv[1]](random_rows(chance), chance)
