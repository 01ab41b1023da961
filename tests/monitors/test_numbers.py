"""Arithmetic on signals, against Python's, on seeded random expressions and frames.

Monitors take short cuts with numbers: most are worked out in doubles, a whole frame at once, and looked at only when
they leave a band. So each limit here is a value that its expression really takes, and whole frames, short frames and
named messages take turns.
"""

import math
import operator
import os
import random
from fractions import Fraction
from itertools import groupby

import pytest
from replaying import line, sent

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "6")))
# Name: bits, signed, scale. A double holds every `wide`, but not their sums, nor every `huge`.
FIELDS = {"small": (8, True, None), "tenths": (8, False, "0.1"), "wide": (52, False, None), "huge": (60, True, None)}
LAYOUT = "small: i8; tenths: u8 scale 0.1; wide: u52; huge: i60"
MODEL = f"""
message A {{ {LAYOUT} }}
message B {{ {LAYOUT} }}
deployment {{ bus b: can-fd; route A on b {{ id 1 }}; route B on b {{ id 2 }} }}
"""
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}


class RunError(Exception):
    pass


def divide(a, b):
    if b == 0:
        raise RunError
    return a / b if isinstance(a, float) else int(Fraction(a, b))


OPERATIONS = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / {})": divide,
    "min({}, {})": min,
    "max({}, {})": max,
    "abs({})": abs,
    "(-{})": operator.neg,
}


def random_expression(rng, depth):
    """Its text, and a function from the observed values to its own, or to None if that is unknown."""
    if depth == 0:
        name = f"{rng.choice('AB')}.{rng.choice(['small', 'tenths', *FIELDS])}"
        name = f"prev({name})" if rng.random() < 0.2 else name
        return name, lambda values: values.get(name)
    form, operation = rng.choice(list(OPERATIONS.items()))
    operands = [random_expression(rng, rng.randrange(depth)) for _ in range(form.count("{}"))]
    if len(operands) == 2 and rng.random() < 0.4:
        constant = rng.choice([1, 2, 3, 7, 0.5, 0.1, 3.0])
        operands[rng.random() < 0.8] = str(constant), lambda _: constant

    def evaluate(values):
        given = [operand(values) for _, operand in operands]
        if None in given:
            return None
        result = operation(*(map(float, given) if float in map(type, given) else given))
        if isinstance(result, int) and not -(1 << 63) <= result < 1 << 63:
            raise RunError
        return result

    return form.format(*(text for text, _ in operands)), evaluate


def random_raw(rng, bits, signed):
    """Near 0 or near a limit, so that values come again and large ones nearly cancel."""
    highest = (1 << bits - signed) - 1
    return rng.choice([0, highest - 4, -highest if signed else 0]) + rng.randrange(5)


def random_message(rng, ms, message, form):
    """A line of the log, and the values that it shows."""
    fields, payload, used = {}, 0, 0
    length = rng.choice([0, 1, 2, 12]) if form == "short" else 16
    for name, (bits, signed, scale) in FIELDS.items():
        raw = random_raw(rng, bits, signed)
        payload |= raw % (1 << bits) << used
        used += bits
        fields[name] = None if used > 8 * length else float(raw * Fraction(scale)) if scale else raw
    if form == "named":
        return sent(ms, message, **fields), fields
    return line(ms, id=1 + "AB".index(message), data=payload.to_bytes(16, "little")[:length].hex()), fields


def random_log(rng):
    lines, steps, values = [], [], {}
    for ms in range(120):
        message = rng.choice("AB")
        text, fields = random_message(rng, ms, message, rng.choices(["whole", "named", "short"], [10, 1, 1])[0])
        values = values | {f"prev({message}.{name})": values.get(f"{message}.{name}") for name in fields}
        values |= {f"{message}.{name}": value for name, value in fields.items()}
        lines.append(text)
        steps.append(values)
    return lines, steps


def random_property(rng, steps):
    """Its text, and whether it is broken at each step."""
    while True:
        text, evaluate = random_expression(rng, rng.randrange(4))
        try:
            numbers = [evaluate(values) for values in steps]
        except RunError:
            continue
        limit = rng.choice(numbers)
        if limit is not None and math.isfinite(limit) and limit != -(1 << 63):
            sign, holds = rng.choice(list(COMPARISONS.items()))
            return f"{text} {sign} {limit!r}", [None if n is None else not holds(n, limit) for n in numbers]


def stretches(broken):
    """The ms at which each starts."""
    return [next(run)[0] for is_broken, run in groupby(enumerate(broken), lambda step: step[1]) if is_broken]


@pytest.mark.parametrize("seed", SEEDS)
def test_comparisons_turn_when_pythons_do(replay, seed):
    rng = random.Random(seed)
    lines, steps = random_log(rng)
    # Few requirements leave each number a wide band, and many share their numbers.
    for count in (3, 3, 3, 300):
        properties = [random_property(rng, steps) for _ in range(count)]
        run = replay(MODEL + "".join(f"property P{i}: {text}\n" for i, (text, _) in enumerate(properties)), lines)
        for i, (text, broken) in enumerate(properties):
            result = run.results[f"P{i}"]
            starts = [round(interval["from"] * 1000) for interval in result.get("intervals", [])]
            assert (result["verdict"], starts) == ("fail" if any(broken) else "pass", stretches(broken)), text
