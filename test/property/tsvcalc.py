"""usage: tsvcalc.py exact|real|edges SEED: random formulas and rows, against Python's numbers.

A formula is a tree. It is printed with only the brackets that precedence needs, so the parser is
checked along with the arithmetic.
"""
import decimal
import math
import operator
import random
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

decimal.getcontext().prec = 200
COLUMNS = ["a", "b", "l2.hits::total", "odd, name+"]
OR, AND, COMPARISON, SUM, PRODUCT, PREFIX, POWER, ATOM = range(8)


def strict(function):
    """Missing if an operand is, or on a division by zero."""
    def apply(*operands):
        try:
            return None if None in operands else Fraction(function(*operands))
        except ZeroDivisionError:
            return None
    return apply


def half_away(value, places=0):
    scale = Fraction(10) ** places
    return (-1 if value < 0 else 1) * math.floor(abs(value) * scale + Fraction(1, 2)) / scale


truth = strict(bool)
INFIX = {"+": (SUM, strict(operator.add)), "-": (SUM, strict(operator.sub)),
         "*": (PRODUCT, strict(operator.mul)), "/": (PRODUCT, strict(operator.truediv)),
         "%": (PRODUCT, strict(operator.mod)),
         "<": (COMPARISON, strict(operator.lt)), "<=": (COMPARISON, strict(operator.le)),
         ">": (COMPARISON, strict(operator.gt)), ">=": (COMPARISON, strict(operator.ge)),
         "==": (COMPARISON, strict(operator.eq)), "!=": (COMPARISON, strict(operator.ne)),
         "&&": (AND, lambda a, b: truth(b if a else a)),
         "||": (OR, lambda a, b: truth(b if a == 0 else a))}
FUNCTIONS = [("abs", 1, strict(abs)), ("floor", 1, strict(math.floor)),
             ("ceil", 1, strict(math.ceil)), ("int", 1, strict(int)),
             ("round", 1, strict(half_away)), ("min", 2, strict(min)), ("max", 3, strict(max)),
             ("if", 3, lambda test, a, b: None if test is None else a if test else b),
             ("coalesce", 2, lambda a, b: b if a is None else a),
             ("missing", 1, lambda a: Fraction(a is None))]


def number(digits):
    text = str(Decimal(random.randrange(10 ** random.randint(1, digits))).scaleb(
        random.choice([0, 0, 0, -1, -2, -3, 1])))
    return random.choice(["", "", "-"]) + text


def bracketed(node, weakest):
    return node[0] if node[1] >= weakest else f"({node[0]})"


def tree(depth):
    """Its text, its precedence, and a function of a row that gives its value."""
    kind = random.random() if depth else random.random() / 10
    if kind < 0.08:
        index = random.randrange(len(COLUMNS))
        return COLUMNS[index] if index < 3 else "{%s}" % COLUMNS[3], ATOM, lambda row: row[index]
    if kind < 0.1:
        text = number(2).lstrip("-")
        return text, ATOM, lambda row: Fraction(text)
    a = tree(depth - 1)
    if kind < 0.16:
        sign, apply = random.choice([("-", operator.neg), ("!", operator.not_)])
        return sign + bracketed(a, PREFIX), PREFIX, lambda row: strict(apply)(a[2](row))
    if kind < 0.2:
        places = random.randint(-2, 4)
        return f"round({a[0]},{places})", ATOM, lambda row: strict(half_away)(a[2](row), places)
    if kind < 0.24:
        a, power = tree(0), random.randint(-2, 2)
        return f"{a[0]}^{power}", POWER, lambda row: strict(pow)(a[2](row), power)
    if kind < 0.4:
        name, count, apply = random.choice(FUNCTIONS)
        operands = [a] + [tree(depth - 1) for _ in range(count - 1)]
        return (f"{name}({', '.join(operand[0] for operand in operands)})", ATOM,
                lambda row: apply(*(operand[2](row) for operand in operands)))
    sign = random.choice(list(INFIX) + list("+-*//") * 3)
    (level, apply), b, gap = INFIX[sign], tree(depth - 1), random.choice(["", " "])
    text = gap.join([bracketed(a, level + (level == COMPARISON)), sign, bracketed(b, level + 1)])
    return text, level, lambda row: apply(a[2](row), b[2](row))


def to_digits(value, digits):
    return decimal.Context(digits, decimal.ROUND_HALF_UP).plus(value)


def written(value):
    """By the rule for quotients in share/doc/tables.md."""
    if value is None:
        return None
    long = Decimal(value.numerator) / value.denominator
    whole = long.adjusted() + 1
    if to_digits(long, 38) == long:
        return long
    return to_digits(long, whole if 17 < whole <= 38 else 17)


def run(formulas, rows):
    lines = [["row"] + COLUMNS] + [["r"] + row for row in rows]
    table = "".join("\t".join(line) + "\n" for line in lines)
    done = subprocess.run(["tsvcalc"] + [f"f{i}={text}" for i, text in enumerate(formulas)],
                          input=table, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    lines = [line.split("\t")[1:] for line in done.stdout.splitlines()[1:]]
    assert [line[:len(COLUMNS)] for line in lines] == rows
    return [[Decimal(cell) if cell else None for cell in line[len(COLUMNS):]] for line in lines]


def check_exact():
    """The deeper the formula, the shorter its numbers, so that 38 digits always suffice."""
    for depth, digits in (1, 18), (2, 6), (3, 2):
        trees = [tree(depth) for _ in range(150)]
        rows = [[random.choice([""] + ["0"] + [number(digits)] * 12) for _ in COLUMNS]
                for _ in range(40)]
        for row, results in zip(rows, run([node[0] for node in trees], rows)):
            values = [Fraction(cell) if cell else None for cell in row]
            for node, result in zip(trees, results):
                assert result == written(node[2](values)), (node[0], row, result)


def check_real():
    formulas = {"sqrt(a)": lambda a, b: a.sqrt(), "log(a)": lambda a, b: a.ln(),
                "log10(a)": lambda a, b: a.log10(),
                "log2(a)": lambda a, b: a.ln() / Decimal(2).ln(),
                "exp(b)": lambda a, b: b.exp(), "a^(b/100)": lambda a, b: a ** (b / 100),
                "log(1+b/1e20)": lambda a, b: (1 + b.scaleb(-20)).ln()}
    decimal.getcontext().prec = 60
    rows = [[f"{random.randrange(1, 10 ** 12)}e{random.randint(-400, 400)}",
             f"{random.uniform(-200, 200):.5f}", "", ""] for _ in range(200)]
    for row, results in zip(rows, run(formulas, rows)):
        for (text, reference), result in zip(formulas.items(), results):
            exact = reference(Decimal(row[0]), Decimal(row[1]))
            assert abs(result - exact) <= Decimal("0.6").scaleb(exact.adjusted() - 14), (text, row)


def edge():
    digits = random.choice(["1", "2", "3", "7", "25", "9" * 38, "4" + "9" * 37, "5" * 19,
                            str(2 ** 63), str(2 ** 64),
                            str(random.randrange(10 ** 37, 10 ** 38)),
                            str(random.randrange(1, 10 ** 20))])
    first = random.choice([0, 0, 1, -1, 17, 18, 19, 36, 37, 38, 40, -38,
                           499, 500, -500, 998, 999, -999])
    return f"{random.choice(['', '', '-'])}{digits}e{first + 1 - len(digits)}"


def fits(value):
    """Whether a number of ours can hold it exactly."""
    long = Decimal(value.numerator) / value.denominator
    return value == 0 or (to_digits(long, 38) == long and abs(long.adjusted()) <= 999)


def power(a, b):
    """Decimal's own, which needs no room for the digits of 3^1e40."""
    if a < 0 and b != b.to_integral_value():
        return None
    size = abs(a).ln() * b
    size = Decimal("inf") if size > 3000 else Decimal(0) if size < -3000 else size.exp()
    return -size if a < 0 and Fraction(b) % 2 else size


EXACT_EDGES = {**{f"a{sign}b": INFIX[sign][1] for sign in INFIX},
               **{f"{name}(a)": lambda a, b, apply=apply: apply(a)
                  for name, count, apply in FUNCTIONS if count == 1},
               **{f"round(a,{places})": lambda a, b, places=places: half_away(a, places)
                  for places in (2, -37, 999, -999)},
               "min(a,b)": min, "max(a,b)": max,
               "-a": lambda a, b: -a, "!a": lambda a, b: Fraction(0)}
# These may round on the way to an answer that would fit.
CHAINED_EDGES = {"floor(a/b)": lambda a, b: Fraction(math.floor(a / b)),
                 "round(a/b,2)": lambda a, b: half_away(a / b, 2),
                 "fixed(a/b,20)": lambda a, b: half_away(a / b, 20),
                 "a/3%b": lambda a, b: a / 3 % b,
                 "a*b/b": lambda a, b: a, "a+b-a": lambda a, b: b,
                 "(a+1)%b": lambda a, b: (a + 1) % b,
                 "a+b>a": lambda a, b: Fraction(b > 0),
                 "a/b<b/a": lambda a, b: Fraction(a / b < b / a),
                 "1/(a*b)": lambda a, b: 1 / (a * b), "if(a*b,1,2)": lambda a, b: Fraction(1)}
REAL_EDGES = {"sqrt(a)": lambda a, b: a.sqrt() if a > 0 else None,
              "log(a)": lambda a, b: a.ln() if a > 0 else None,
              "log10(a)": lambda a, b: a.log10() if a > 0 else None,
              "log2(a)": lambda a, b: a.ln() / Decimal(2).ln() if a > 0 else None,
              "exp(a)": lambda a, b: power(Decimal(1).exp(), a), "a^b": power,
              "a^3": lambda a, b: a ** 3, "a^-2": lambda a, b: a ** -2}


def check_edge(text, rows, references, is_right, may_warn):
    """The results that are not right are no more than the warning owns up to."""
    table = "".join("\t".join(line) + "\n" for line in [["a", "b"]] + rows)
    done = subprocess.run(["tsvcalc", f"x={text}"], input=table,
                          capture_output=True, text=True, check=True)
    results = [Decimal(line.split("\t")[2] or "nan") for line in done.stdout.splitlines()[1:]]
    assert len(results) == len(rows)
    wrong = [(row, result) for row, result, exact in zip(rows, results, references)
             if not (result.is_nan() if exact is None else is_right(result, exact))]
    warned = int(done.stderr.split()[3]) if done.stderr else 0
    assert len(wrong) <= warned and (may_warn or warned == 0), (text, done.stderr, wrong[:3])


def check_edges():
    """Rows whose answer can be held go apart, so that no warning covers for them."""
    def is_exact(result, exact):
        return result == written(exact) or (result.is_finite() and Fraction(result) == exact)

    def is_near(result, exact):
        slack = Decimal(1).scaleb(exact.adjusted() - 14)
        return result.is_finite() and abs(result - exact) <= slack

    def in_range(value):
        return value is None or (value.is_finite() and abs(value.adjusted()) <= 999)

    decimal.getcontext().prec = 2200
    rows = [[edge(), edge()] for _ in range(300)]
    for text, apply in {**EXACT_EDGES, **CHAINED_EDGES}.items():
        pairs = [(row, apply(*map(Fraction, row))) for row in rows]
        for fitting in True, False:
            part = [pair for pair in pairs if fits(pair[1]) == fitting]
            check_edge(text, [row for row, _ in part], [exact for _, exact in part], is_exact,
                       text in CHAINED_EDGES or not fitting)
    decimal.getcontext().prec = 80
    for text, apply in REAL_EDGES.items():
        pairs = [(row, apply(*map(Decimal, row))) for row in rows]
        for fitting in True, False:
            part = [pair for pair in pairs
                    if (in_range(pair[1]) and (pair[1] != 0 or "log" in text)) == fitting]
            check_edge(text, [row for row, _ in part], [exact for _, exact in part],
                       is_near if fitting else lambda *_: False, not fitting)


random.seed(int(sys.argv[2]))
{"exact": check_exact, "real": check_real, "edges": check_edges}[sys.argv[1]]()
