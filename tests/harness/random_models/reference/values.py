"""Arithmetic, stores and casts. `error` is called for each run-time error, and the result is still given."""

import math
import operator
import struct

from .. import description as d

PLAIN = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "sqrt": math.sqrt,
    "in": lambda value, low, high: low <= value <= high,
    "clamp": lambda value, low, high: nearest(value, (low, high)),
}


class Label(int):
    """An enum's value: a number, which prints as its label."""

    def __new__(cls, number, enum):
        label = super().__new__(cls, number)
        label.text = enum.labels[number]
        return label

    def __str__(self):
        return self.text


def nearest(value, bounds):
    return max(bounds[0], min(value, bounds[1]))


def within(value, bounds, error):
    if value != nearest(value, bounds):
        error(f"{value} is outside {bounds}")
    return nearest(value, bounds)


def to_f32(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def divide(op, a, b, error):
    if isinstance(a, float) or isinstance(b, float):
        return a / b
    if b == 0:
        error("division by zero")
        return 0
    return a % b if op == "mod" else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def shift(op, value, count, error):
    if not 0 <= count <= 63:
        error(f"a shift by {count}")
        return 0
    return value << count if op == "<<" else value >> count


def apply(op, operands, error):
    if op in ("/", "mod"):
        result = divide(op, *operands, error)
    elif op in ("<<", ">>"):
        result = shift(op, *operands, error)
    else:
        result = PLAIN[op](*operands)
    return within(result, d.I64.bounds, error) if type(result) is int else result


def store(type, value, error):
    match type:
        case d.Int():
            return within(value, type.bounds, error)
        case d.Real(bits):
            return to_f32(value) if bits == 32 else float(value)
        case d.Enum():
            return Label(value, type)
    return value


def store_in_field(type, value, error):
    return within(value, type.limits, error) if isinstance(type, d.Int) else store(type, value, error)


def cast(type, value):
    return nearest(math.trunc(value), type.bounds) if isinstance(type, d.Int) else store(type, value, None)


def zero(type):
    if isinstance(type, d.Array):
        return [zero(type.item)] * type.length
    return False if isinstance(type, d.Bool) else cast(type, 0)
