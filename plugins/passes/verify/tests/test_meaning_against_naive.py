"""The timelines of `--meaning`, read back from their pictures and judged by the naive evaluator."""

import os
import random

import pytest
from naive import AT_END, FUTURE, TRUE, Observation, Trace, contains, text
from timelines import timelines

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "3")))
MESSAGES = "message A\nmessage B\nmessage C\nmessage X { v: u8 }\nmessage Y { v: u8 }\n"
A, B, C = (("event", name) for name in "ABC")
X, Y = (("is", name, 1) for name in "XY")


class Drawn(Trace):
    """A step of a timeline may have several events."""

    def past_event(self, i, message):
        return TRUE * (message in self.at[i].message)


def written_out(timeline, length):
    """The steps, and what follows them, until `length` more has passed."""
    steps = list(timeline.steps)
    end, last = steps[-1]
    if timeline.loop is None:
        return [*steps, *((end + later, last) for later in range(1, length))]
    period = end - steps[timeline.loop][0]
    while steps[-1][0] < end + length:
        steps += [(time + period, holding) for time, holding in steps[timeline.loop + 1 - len(timeline.steps) :]]
    return steps


def trace_of(timeline, with_looks):
    observations, sent_at = [], {}
    steps = written_out(timeline, 40)
    for tick in range(steps[-1][0] + 1):
        for holding in (holding for time, holding in steps if time == tick):
            sent_at = sent_at | dict.fromkeys(holding, tick)
            values = {name: int(f"{name}.v == 1" in holding) for name in "XY"}
            observations.append(Observation(tick, holding, values, sent_at))
        if with_looks:
            observations.append(Observation(tick, set(), observations[-1].values, sent_at))
    return Drawn(observations)


def claims(timeline, trigger, claim, with_looks):
    """For each trigger in the picture: when its claim is known to hold, and when not to."""
    trace = trace_of(timeline, with_looks)
    shown = [i for i, seen in enumerate(trace.at) if seen.time <= timeline.steps[-1][0]]
    return [trace.settled(claim, i) for i in shown if trace.past(trigger, i) == TRUE]


def explained(archec, write, formulas):
    model = MESSAGES + "".join(f"property P{i}: {formula}\n" for i, formula in enumerate(formulas))
    run = archec("verify", write("main.arche", model), "--meaning", "--json")
    assert run.status == 0
    return [run.results[f"P{i}"]["details"] for i in range(len(formulas))]


def compare(archec, write, properties, with_looks):
    written = [text(("always", ("implies", *pair))) for pair in properties]
    drawn = 0
    for pair, formula, details in zip(properties, written, explained(archec, write, written), strict=True):
        holding, failing = timelines(details)
        shown = "\n".join([formula, *details])
        if holding:
            made = claims(holding, *pair, with_looks)
            assert all(broken_at >= AT_END for _, broken_at in made), shown
            assert made or "trigger never comes" in shown, shown
        if failing:
            made = claims(failing, *pair, with_looks)
            first = min(broken_at for _, broken_at in made)
            if failing.broken_at is not None:
                assert first == failing.broken_at, shown
            else:
                assert first >= AT_END, shown
                assert any(holds_at > AT_END for holds_at, _ in made), shown
        drawn += bool(holding and failing)
    assert drawn > len(properties) / 2


def untimed(rng, depth, operators):
    if depth == 0:
        return rng.choice([A, B, C, X, Y])
    operator = rng.choice(operators)
    operands = [untimed(rng, rng.randrange(depth), operators) for _ in range(2)]
    if operator in ("once", "eventually"):
        return operator, operands[0], None
    return (operator, *operands) if operator in ("and", "or", "since", "until") else (operator, operands[0])


@pytest.mark.parametrize("seed", SEEDS)
def test_formulas_of_steps(archec, write, seed):
    rng = random.Random(seed)
    past = ["not", "and", "or", "since", "once", "previous", "rises", "falls"]

    def claim():
        # The naive evaluator's traces end, so it cannot judge an `always` and an `eventually` inside one another.
        now, then = untimed(rng, 2, past), untimed(rng, 1, past)
        ahead = [("next", now), ("eventually", now, None), ("until", then, now), ("always", now)]
        return rng.choice([now, ("or", then, rng.choice(ahead)), *ahead])

    properties = [(untimed(rng, rng.randrange(3), past), claim()) for _ in range(40)]
    assert any(contains(claim, FUTURE) for _, claim in properties)
    compare(archec, write, properties, with_looks=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_formulas_of_time(archec, write, seed):
    rng = random.Random(seed)

    def duration():
        return rng.choice([4, 8, 12])

    def condition():
        field = rng.choice([X, Y, ("not", X)])
        return rng.choice(
            [field, ("for", field, duration()), ("once", rng.choice([B, Y]), duration()), ("older", "C", duration())]
        )

    def event():
        return rng.choice([A, B, ("rises", X), ("falls", Y), ("and", A, condition())])

    def one():
        answer = ("eventually", rng.choice([event(), condition()]), duration())
        return rng.choice([(event(), answer), (event(), ("not", answer)), (rng.choice([event(), X]), condition())])

    compare(archec, write, [one() for _ in range(40)], with_looks=True)


def unless(a, b):
    return ("or", ("until", a, b), ("always", a))


C_COMES = ("eventually", C, None)
OPENS = ("and", B, ("not", C))
ANSWERED = ("implies", A, ("until", ("not", C), ("and", X, ("not", C))))
DWYER = {
    "never A before C": ("implies", C_COMES, ("until", ("not", A), C)),
    "never A after B": ("always", ("implies", B, ("always", ("not", A)))),
    "never A between B and C": ("always", ("implies", ("and", OPENS, C_COMES), ("until", ("not", A), C))),
    "never A after B until C": ("always", ("implies", OPENS, unless(("not", A), C))),
    "eventually A between B and C": ("always", ("implies", OPENS, unless(("not", C), ("and", A, ("not", C))))),
    "(A leads to X.v == 1) after B until C": ("always", ("implies", OPENS, unless(ANSWERED, C))),
    "B precedes A": unless(("not", A), B),
}


@pytest.mark.parametrize(("written", "formula"), DWYER.items(), ids=DWYER)
def test_scopes_are_dwyers(archec, write, written, formula):
    holding, failing = timelines(explained(archec, write, [written])[0])
    assert trace_of(holding, False).settled(formula, 0)[1] >= AT_END
    assert holding.times_of("A"), "it would hold whatever the scope"
    assert trace_of(failing, False).settled(formula, 0)[1] == failing.broken_at
