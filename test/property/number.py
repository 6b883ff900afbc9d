"""Check the operations named against Python's exact arithmetic, through test/tools/calculate.c.

Each generator below yields pairs of operands and the answer that they must get.
"""
import decimal
import math
import os
import random
import re
import statistics
import struct
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

CASES = int(os.environ.get("CASES", 4000))
dice = random.Random(os.environ.get("SEED", "1"))
decimal.setcontext(decimal.Context(prec=5000, traps=[decimal.Inexact]))


def rounded(value, digits):
    """A Decimal or a Fraction, to that many significant digits, halves away from zero."""
    context = decimal.Context(prec=digits, rounding=decimal.ROUND_HALF_UP)
    return context.divide(*map(Decimal, value.as_integer_ratio()))


def written(value):
    if value == 0:
        return "0"
    if -38 <= value.adjusted() < 38:
        return f"{value.normalize():f}"
    return f"{value.normalize():e}"


def answer(exact, kept=None):
    """What is left of a result in 38 digits and exponents up to 999."""
    value = rounded(exact, 38) if kept is None else kept
    if value != 0 and abs(value.adjusted()) > 999:
        return "0 ~" if value.adjusted() < 0 else "-inf ~" if value < 0 else "inf ~"
    return written(value) + " ~" * (kept is None and value != exact)


def quotient(exact):
    if rounded(exact, 38) == exact:
        return rounded(exact, 38)
    whole = len(str(abs(int(exact))))
    return rounded(exact, whole if 17 < whole <= 38 else 17)


def some_digits():
    size = dice.choice([1, 2, 17, 18, 19, 20, 36, 37, 38, 38, dice.randint(1, 38)])
    edge = dice.choice([10 ** size, 5 * 10 ** (size - 1), 2 ** dice.randint(1, 126),
                        5 ** dice.randint(1, 54), 2 ** 63, 2 ** 64])
    digits = dice.choice([dice.randrange(10 ** size), edge + dice.choice([-1, 0, 0, 1])])
    return min(digits, 10 ** 38 - 1)


def number(reach=960):
    exponent = dice.choice([0, 0, dice.randint(-3, 3), dice.randint(-45, 45),
                            dice.randint(-reach, reach)])
    return Decimal(dice.choice([1, 1, -1]) * some_digits()).scaleb(exponent)


def pairs():
    for _ in range(CASES):
        a = number()
        near = rounded(a + Decimal(dice.randint(-5, 5)).scaleb(a.as_tuple().exponent), 38)
        multiple = rounded(a * dice.choice([2, 3, 8, 125]), 38)
        yield dice.choice([(a, number()), (a, number()), (a, near), (a, -near), (multiple, a)])


def terms():
    values = [number(400) for _ in range(dice.randint(1, 8))] * dice.choice([1, 1, 5])
    values += [-value for value in values if dice.random() < 0.7]
    return dice.sample(values, len(values))


def some_text():
    def digits():
        size = dice.choice([0, 1, 3, 8, 9, 15, 16, 19, 20, 38, 39, 45])
        return "".join(dice.choices(dice.choice(["0123456789", "9", "0", "049", "05"]), k=size))

    text = (dice.choice(["", "", "", "-", "+"]) + digits() + dice.choice(["", "." + digits()])
            + dice.choice(["", "", "", "e7", "E-07", "e+38", f"e{dice.randint(-1050, 1050)}"]))
    at = dice.randint(0, len(text))
    return text[:at] + dice.choice([*"./:e-,_\u0660", *[""] * 30]) + text[at:]


def parse():
    for text in sorted({some_text() for _ in range(3 * CASES)} - {"", "--"}):
        if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", text):
            yield [text], "no"
        elif not re.search(r"[eE][+-]?[0-9]{5}", text):
            expected = answer(Decimal(text))
            yield [text], "no" if expected in ("0 ~", "inf ~", "-inf ~") else expected


def plain():
    """The fast path may leave anything to parse_number(), but for short digits."""
    for [text], expected in parse():
        short = len(text) < 20 and re.fullmatch(r"[0-9]+(\.[0-9]+)?", text)
        yield [text], expected if short else (lambda got, right=expected: got in (right, "no"))


def bits_of(value):
    return struct.unpack("Q", struct.pack("d", value))[0]


def doubles():
    """The bits of doubles: around each power of two and of ten, short decimals, and any at all."""
    edges = [exponent << 52 for exponent in range(2047)] + [1 << bit for bit in range(52)]
    edges += [bits_of(float(f"1e{exponent}")) for exponent in range(-323, 309)]
    yield from (bits + step for bits in edges for step in (-1, 0, 1) if bits + step >= 0)
    yield from ((exponent << 52) + dice.getrandbits(52) for exponent in range(2047))
    yield from (0x7FEFFFFFFFFFFFFF, 1 << 63)
    for _ in range(5 * CASES):
        digits = dice.randrange(10 ** dice.randint(1, 17))
        yield bits_of(float(f"{dice.choice('+-')}{digits}e{dice.randint(-45, 5)}"))
        yield bits_of(math.ldexp(dice.getrandbits(dice.randint(1, 53)), dice.randint(-180, 10)))


def reprs():
    return ((bits, repr(struct.unpack("d", struct.pack("Q", bits))[0])) for bits in doubles())


def print_double():
    return (([bits], re.sub(r"\.0$", "", text)) for bits, text in reprs())


def from_double():
    return (([bits], written(Decimal(text))) for bits, text in reprs())


def to_double():
    for _ in range(CASES):
        low = math.ldexp(dice.getrandbits(53), dice.randint(-20, 60))
        halfway = rounded((Decimal(low) + Decimal(math.nextafter(low, math.inf))) / 2, 38)
        short = Decimal(dice.getrandbits(54)).scaleb(dice.randint(-23, 23))
        for value in number(330), halfway, short:
            yield [value], str(bits_of(float(value) if value else 0.0))


def add():
    return (([a, b], answer(a + b)) for a, b in pairs())


def subtract():
    return (([a, b], answer(a - b)) for a, b in pairs())


def multiply():
    return (([a, b], answer(a * b)) for a, b in pairs())


def divide():
    return (([a, b], answer(None, quotient(Fraction(a) / Fraction(b))) if b else "")
            for a, b in pairs())


def compare():
    return (([a, b], str(a.compare(b))) for a, b in pairs())


def round_to():
    for _ in range(CASES):
        value, digits = number(), dice.randint(1, 38)
        yield [value, digits], written(rounded(value, digits))


def sum_terms():
    return ((values, answer(sum(values))) for values in (terms() for _ in range(CASES)))


def sum_products():
    for _ in range(CASES):
        factors = [(value, dice.choice([number(400), Decimal(3)])) for value in terms()]
        yield [one for pair in factors for one in pair], answer(sum(a * b for a, b in factors))


def interpolate():
    for _ in range(CASES):
        low, high = sorted([number(), number()])
        share = Decimal(dice.choice([0, 500, 1000, dice.randrange(1000)])).scaleb(-3)
        yield [low, high, share], answer(low + (high - low) * share)


def variance():
    for _ in range(CASES):
        offset, step = number(40), Decimal(1).scaleb(dice.randint(-9, 9))
        close = [rounded(offset + step * dice.randrange(1000), 38)
                 for _ in range(dice.randint(2, 9))]
        values = dice.choice([close, terms() + terms()])
        exact = statistics.variance(map(Fraction, values))
        # One whose numerator outgrows 38 digits has 17, even if it would end or is whole.
        fits = rounded(numerator := exact * len(values) * (len(values) - 1), 38) == numerator
        yield values, written(quotient(exact) if fits else rounded(exact, 17))


def central(t, freedom):
    """Student's probability between -t and t, by Simpson's rule over atan(t / sqrt(n))."""
    def area(end, steps=2000):
        heights = [math.exp((freedom - 1) / 2 * -math.log1p(math.tan(end * i / steps) ** 2))
                   for i in range(steps + 1)]
        return end * math.fsum(heights[i - 1] + 4 * heights[i] + heights[i + 1]
                               for i in range(1, steps, 2)) / (3 * steps)

    if freedom > 300:  # the tail is nothing past 12 deviations
        whole = area(12 / math.sqrt(freedom))
    else:
        whole = math.sqrt(math.pi) / 2 * math.gamma(freedom / 2) / math.gamma((freedom + 1) / 2)
    return area(math.atan(t / math.sqrt(freedom))) / whole


def t95():
    for freedom in [*range(1, 31), 99999, 100000, 100001, 1e15,
                    *(10 ** dice.uniform(0, 7) for _ in range(100))]:
        yield [freedom], lambda got, n=freedom: abs(central(float(got), n) - 0.95) < 1e-11


def check(operation):
    cases = list(globals()[operation]())
    lines = [" ".join(map(str, [operation, *operands])) + "\n" for operands, _ in cases]
    answers = subprocess.run(["calculate"], input="".join(lines), stdout=subprocess.PIPE,
                             encoding="utf-8", check=True).stdout.splitlines()
    assert len(answers) == len(cases) > 0
    wrong = [f"{line}  is {got}, not {expected}"
             for line, got, (_, expected) in zip(lines, answers, cases)
             if not (expected(got) if callable(expected) else got == expected)]
    print(f"{operation}: {len(wrong)} wrong of {len(cases)}", *wrong[:5], sep="\n")
    return len(wrong)


sys.exit(sum(map(check, sys.argv[1:])) > 0)
