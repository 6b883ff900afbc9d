"""Seeded tables through tsvagg, against Python's exact fractions."""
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


CHECKS = {"functions": check_functions, "order": check_order, "shards": check_shards,
          "edges": check_edges}
if sys.argv[1] == "large":
    sys.exit(check_large())
for seed in range(12):
    chance = random.Random(seed)
    CHECKS[sys.argv[1]](random_rows(chance), chance)
