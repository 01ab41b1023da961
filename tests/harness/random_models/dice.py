"""The switches of the generator, and its source of chance."""

import random
from collections import Counter
from dataclasses import dataclass

from . import description as d

STRUCTURE = {"nested", "latency", "queues", "lossy", "inputs", "parameters"}
MACHINES = {"hierarchy", "regions", "history", "preempts", "wildcards", "else", "words", "eventless", "spontaneous"}
TIME = {"after", "every", "stale", "debounce", "tasks"}
ACTIONS = {"handlers", "goto", "events", "functions", "prints", "errors"}
DATA = {"arrays", "enums", "reals", "counters"}
CHECKS = {"requirements", "cases", "faults"}
FEATURES = frozenset(STRUCTURE | MACHINES | TIME | ACTIONS | DATA | CHECKS)


@dataclass(frozen=True)
class Size:
    """Upper bounds."""

    parts: int = 4
    messages: int = 4
    states: int = 10  # In a machine, give or take the states that a region needs.
    variables: int = 4
    actions: int = 3  # In a block.
    depth: int = 2  # Of expressions, and of blocks in blocks.
    bits: int = 16  # Of a stored integer.
    ms: int = 12  # Of a timer.
    case_lines: int = 25


DEFAULT = Size()
# For exhaustive checking, together with features that leave out "reals".
TINY = Size(parts=2, messages=2, states=3, variables=1, actions=2, depth=1, bits=2, ms=3, case_lines=8)

MODE = d.Enum("Mode", ("Low", "Mid", "High"))


class Dice(random.Random):
    def __init__(self, seed, features, size):
        super().__init__(seed)
        assert features <= FEATURES, f"unknown features: {features - FEATURES}"
        self.features, self.size, self.counts = features, size, Counter()

    def chance(self, probability, feature=None):
        return (feature is None or feature in self.features) and self.random() < probability

    def pick(self, *options):
        """Calls one of the (weight, maker) pairs; a weight of 0 or False rules one out."""
        weights, makers = zip(*options, strict=True)
        return self.choices(makers, weights)[0]()

    def has(self, feature):
        return feature in self.features

    def name(self, prefix):
        self.counts[prefix] += 1
        return f"{prefix}{self.counts[prefix]}"

    def ms(self):
        return self.randint(1, self.size.ms)

    def some(self, items, most):
        return self.sample(items, self.randint(1, min(most, len(items))))

    def int_type(self, ranged=True):
        if ranged and self.chance(0.4):
            low, signed = self.choice([(0, False), (1, False), (-2, True)])
            return d.Int(8, signed, (low, low + self.randint(2, min(9, 2**self.size.bits - 1))))
        return d.Int(self.choice([bits for bits in (2, 3, 4, 8, 16, 32) if bits <= self.size.bits]), self.chance(0.3))

    def scalar_type(self):
        return self.pick(
            (5, self.int_type),
            (2, lambda: d.BOOL),
            (self.has("enums"), lambda: MODE),
            (self.has("reals"), lambda: d.Real(self.choice([32, 64]))),
        )

    def constant(self, type):
        match type:
            case d.Bool():
                return d.Const(self.chance(0.5))
            case d.Enum():
                return d.Const(self.randrange(len(type.labels)), type)
            case d.Real():
                return d.Const(self.choice([0.1, 0.5, 1.0, 2.25, 3.7, -0.3, -1.5]))
            case d.Int(bounds=(low, high)):
                return d.Const(self.randint(max(low, -2), min(high, 5)))
