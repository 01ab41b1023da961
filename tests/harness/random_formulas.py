"""Seeded random formulas over a few messages, and logs of those. Time moves in ticks of 1 ns."""

import json

INVALID = 3
MESSAGES = f"""
message A
message B
message Quiet
message X {{ v: u8 invalid {INVALID} }}
message Y {{ v: u8 invalid {INVALID} }}
"""


def random_steps(rng, ticks, busy):
    """(time, message, value). X and Y come early, so that every formula can be checked."""
    steps = [(0, message, rng.randrange(2)) for message in rng.sample(["A", "B", "X", "Y"], 4)]
    invalid = rng.choice([0, 0.1])
    for tick in range(ticks):
        while rng.random() < (0.5 if busy else 0.25):
            value = INVALID if rng.random() < invalid else rng.randrange(2)
            steps.append((tick, rng.choice(["A", "B", "X", "X", "Y", "Y", "Quiet"]), value))
        steps += [(tick, "Quiet", 0)] * (5 if busy else tick == ticks - 1)
    return steps


def model_of(properties):
    return MESSAGES + "".join(f"property P{i}: {formula}\n" for i, formula in enumerate(properties))


def replay(archec, write, properties, steps):
    model = model_of(properties)
    lines = [
        f'{{"t": 0.{tick:09}, "message": "{message}", "fields": {json.dumps({"v": value} if message in "XY" else {})}}}'
        for tick, message, value in steps
    ]
    run = archec("replay", write("main.arche", model), write("log.jsonl", "\n".join(lines)), "--json")
    assert [d for d in run.diagnostics if d["severity"] == "error"] == []
    return [run.results[f"P{i}"] for i in range(len(properties))]


class Formulas:
    def __init__(self, rng):
        self.rng = rng

    def duration(self):
        return self.rng.randrange(7)

    def bound(self):
        return self.rng.choice([None, self.duration(), self.duration()])

    def message(self):
        return ("event", self.rng.choice("ABX"))

    def field(self):
        return ("is", self.rng.choice("XY"), self.rng.randrange(2))

    def pick(self, *makers):
        return self.rng.choice(makers)()

    def condition(self, depth):
        """It keeps its value between steps."""
        if depth == 0:
            return self.pick(self.field, self.field, lambda: ("older", self.rng.choice("AX"), self.duration()))
        inner = lambda: self.condition(depth - 1)  # noqa: E731
        return self.pick(
            inner,
            lambda: ("not", inner()),
            lambda: (self.rng.choice(["and", "or", "since"]), inner(), inner()),
            lambda: ("for", inner(), self.duration()),
            lambda: ("once", self.pick(inner, lambda: self.event(depth - 1)), self.bound()),
        )

    def event(self, depth):
        return self.pick(
            self.message,
            lambda: (self.rng.choice(["rises", "falls"]), self.condition(depth)),
            lambda: ("changes", self.rng.choice("XY")),
            lambda: ("and", self.message(), self.condition(depth)),
        )

    def past(self, depth):
        if depth == 0:
            return self.pick(self.message, lambda: self.condition(0), lambda: ("changes", self.rng.choice("XY")))
        inner = lambda: self.past(depth - 1)  # noqa: E731
        return self.pick(
            inner,
            lambda: (self.rng.choice(["not", "rises", "falls", "previous"]), inner()),
            lambda: (self.rng.choice(["and", "or", "implies", "since"]), inner(), inner()),
            lambda: ("for", inner(), self.duration()),
            lambda: ("once", inner(), self.bound()),
        )

    def future(self, depth, leaf):
        if depth == 0:
            return leaf()
        inner = lambda: self.future(self.rng.randrange(depth), leaf)  # noqa: E731
        return self.pick(
            lambda: (self.rng.choice(["not", "next", "always"]), inner()),
            lambda: (self.rng.choice(["and", "or", "implies", "until"]), inner(), inner()),
            lambda: ("eventually", inner(), self.bound()),
            lambda: ("not", ("eventually", inner(), self.bound())),
        )

    def any_property(self):
        """(trigger, claim): `always (trigger implies claim)`"""
        trigger = self.pick(lambda: self.event(1), lambda: self.condition(1), lambda: self.past(2))
        captured = lambda: self.pick(lambda: self.past(1), lambda: ("as_at_trigger", self.rng.choice("XY")))  # noqa: E731
        return trigger, self.pick(
            lambda: self.past(3),
            lambda: ("eventually", self.past(2), self.bound()),
            lambda: self.future(3, lambda: self.past(1)),
            lambda: self.future(2, captured),
        )

    def timed_property(self):
        answer = lambda: self.pick(lambda: self.condition(2), lambda: self.event(1))  # noqa: E731
        return self.pick(
            lambda: (self.pick(lambda: self.event(2), lambda: self.condition(2)), self.condition(2)),
            lambda: (self.condition(2), ("eventually", self.condition(2), self.bound())),
            lambda: (self.event(2), ("eventually", answer(), self.bound())),
            lambda: (self.event(2), ("not", ("eventually", answer(), self.bound()))),
            lambda: (self.event(1), ("or", ("eventually", answer(), 3), ("until", self.condition(1), answer()))),
            lambda: (self.event(1), ("always", ("eventually", self.condition(1), self.duration()))),
            lambda: (self.event(1), ("always", ("not", ("eventually", answer(), self.duration())))),
        )
