"""The monitors, through `archec replay`, against the naive evaluator on seeded random formulas and traces.

Time moves in ticks of 1 ns. The monitors sleep through steps that do not touch them and set timers; the naive
evaluator looks at everything. It has no notion of a monitor's own looks, so there are two kinds of trace:

- busy: every tick ends with quiet steps, after which a look shows nothing new. Any formula will do.
- sparse: the log has long gaps, which the naive evaluator fills with a look at each tick. The formulas are those for
  which it does not matter when exactly a monitor looks.
"""

import os
import random
from itertools import groupby

import pytest
from naive import AT_END, FUTURE, TRUE, Observation, Trace, contains, is_steady, text
from random_formulas import INVALID, MESSAGES, Formulas, random_steps, replay

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "6")))


def observations(steps, with_looks):
    result, values, sent_at = [], {}, {}
    for tick in range(steps[-1][0] + 1):
        for _, message, value in (step for step in steps if step[0] == tick):
            sent_at = sent_at | {message: tick}
            values = {field: v for field, v in (values | {message: value}).items() if v != INVALID}
            result.append(Observation(tick, message, values, sent_at))
        if with_looks:
            result.append(Observation(tick, None, values, sent_at))
    return result


def is_plain_event(formula):
    return formula[0] in ("event", "rises", "falls", "changes") or (formula[0] == "and" and formula[1][0] == "event")


def stretches(flags):
    return sum(flag for flag, _ in groupby(flags))


def expected(trace, trigger, claim):
    """What can be said of the result without knowing how archec takes a formula apart."""
    triggered = [trace.past(trigger, i) == TRUE for i in range(len(trace.at))]
    captures = contains(claim, {"as_at_trigger"})
    claims = [
        (Trace(trace.at, now.values) if captures else trace).settled(claim, i) if triggered[i] else None
        for i, now in enumerate(trace.at)
    ]
    broken = [c is not None and c[1] < AT_END for c in claims]
    result = {"failed": any(broken)}
    if any(broken):
        result["first"] = min(c[1] for c in claims if c)
    while claim[0] == "not" and claim[1][0] == "not":
        claim = claim[1][1]
    if claim[0] in ("and", "implies"):  # These become several properties, or more of the trigger.
        return result
    if not any(broken) and (contains(claim, FUTURE) or captures):
        result["passed"] = any(triggered) and all(c[0] <= AT_END for c in claims if c)
    if is_plain_event(trigger):
        result |= {"triggers": sum(triggered), "violations": sum(broken)}
    elif is_steady(trigger) and (is_steady(claim) or contains(claim, FUTURE)):
        result |= {"triggers": stretches(triggered), "violations": stretches(broken)}
    return result


def found(result, keys):
    all_of_it = result | {
        "failed": result["verdict"] == "fail",
        "passed": result["verdict"] == "pass",
        "first": round(result.get("first", -1) * 1e9),
    }
    return {key: all_of_it[key] for key in keys}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("busy", [True, False], ids=["busy", "sparse"])
def test_triggered_properties(archec, write, busy, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 14 if busy else 60, busy)
    formulas = Formulas(rng)
    properties = [formulas.any_property() if busy else formulas.timed_property() for _ in range(150)]
    texts = [text(("always", ("implies", *pair))) for pair in properties]
    results = replay(archec, write, texts, steps)

    trace = Trace(observations(steps, with_looks=not busy))
    for pair, written, result in zip(properties, texts, results, strict=True):
        wanted = expected(trace, *pair)
        assert found(result, wanted) == wanted, written
    assert {"pass", "fail", "inconclusive"} <= {result["verdict"] for result in results}


@pytest.mark.parametrize("seed", SEEDS)
def test_whole_formulas(archec, write, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 14, busy=True)
    formulas = Formulas(rng)
    properties = [formulas.future(3, lambda: formulas.past(1)) for _ in range(150)]
    results = replay(archec, write, [text(formula) for formula in properties], steps)

    trace = Trace(observations(steps, with_looks=False))
    for formula, result in zip(properties, results, strict=True):
        whole = formula if contains(formula, FUTURE) else ("always", formula)
        holds_at, broken_at = trace.settled(whole, 0)
        wanted = {"failed": True, "first": broken_at} if broken_at < AT_END else {"failed": False}
        assert found(result, wanted) == wanted, text(formula)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_scope_that_covers_the_whole_log_changes_no_failure(archec, write, seed):
    """The plain form and the scoped one have different monitors, which must treat a silence alike."""
    rng = random.Random(seed)
    steps = random_steps(rng, 60, busy=False)
    formulas = Formulas(rng)
    answers = [formulas.pick(formulas.message, lambda: ("or", formulas.message(), formulas.field())) for _ in range(75)]
    plain = [f"({text(formulas.field())}) leads to ({text(a)}) within {rng.randrange(1, 25)}ns" for a in answers]
    scoped = [f"({formula}) after time >= 0ns until time > 1s" for formula in plain]
    firsts = [result.get("first") for result in replay(archec, write, plain + scoped, steps)]
    assert dict(zip(plain, firsts[:75], strict=True)) == dict(zip(plain, firsts[75:], strict=True))
    assert any(firsts)


def player(steps):
    """A part whose steps send those messages, each followed by NOISES others."""
    sends = "".join(
        f"fn send_{name}(v: u8) {{ send(o, {name}({'v' * (name in 'XY')})); noise() }}\n"
        for name in ("A", "B", "Quiet", "X", "Y")
    )
    lines = "".join(f"at {tick}ns do p.send_{message}({value})\n" for tick, message, value in steps)
    return f"""const NOISES = 1; message Noise {{ v: u8 }}
    component P {{ out o; fn noise() {{ for k in 1..NOISES {{ send(o, Noise(k)) }} }}\n{sends} }}
    system S {{ part p: P }}
    case C {{ {lines} }}
    """


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("claim", "keys"),
    [("{}", ["verdict", "first", "triggers", "violations"]), ("({} or Noise.v > 9)", ["failed", "first"])],
    ids=["unread", "read"],
)
def test_a_message_that_passes_several_times_changes_nothing_else(archec, write, claim, keys, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 14, busy=True)
    pairs = [Formulas(rng).any_property() for _ in range(150)]
    texts = [f"always (({text(a)}) implies {claim.format(f'({text(b)})')})" for a, b in pairs]
    model = write(
        "main.arche", MESSAGES + player(steps) + "".join(f"property P{i}: {t}\n" for i, t in enumerate(texts))
    )

    def judged(noises):
        archec("test", model, "--define", f"NOISES={noises}", "--trace", "run.jsonl")
        results = archec("replay", model, "run.jsonl", "--json").results
        return {written: found(results[f"P{i}"], keys) for i, written in enumerate(texts)}

    once = judged(1)
    assert judged(3) == once
    assert len({result["first"] for result in once.values()}) > 3


def unless(a, b):
    return ("or", ("until", a, b), ("always", a))


def dwyer(p, s, q, r):
    """The formulas of Dwyer, Avrunin and Corbett's patterns, by what Arche calls them."""
    not_p, not_r, r_comes = ("not", p), ("not", r), ("eventually", r, None)
    answered = ("implies", p, ("until", not_r, ("and", s, not_r)))
    patterns = {  # Up to an R that comes; up to an R that need not; with no R.
        "never {p}": (("until", not_p, r), unless(not_p, r), ("always", not_p)),
        "eventually {p}": (unless(not_r, ("and", p, not_r)), ("until", not_r, ("and", p, not_r)), None),
        "{s} precedes {p}": (("until", not_p, ("or", s, r)), unless(not_p, ("or", s, r)), None),
        "{p} leads to {s}": (("until", answered, r), unless(answered, r), None),
    }
    opens = ("and", q, not_r)
    for pattern, (closed, open_ended, endless) in patterns.items():
        yield pattern + " before {r}", ("implies", r_comes, closed)
        yield pattern + " between {q} and {r}", ("always", ("implies", ("and", opens, r_comes), closed))
        yield pattern + " after {q} until {r}", ("always", ("implies", opens, open_ended))
        if endless:
            yield pattern + " after {q}", ("always", ("implies", q, endless))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("wrapping", ["{}", "({}) and always True"], ids=["alone", "nested"])
def test_scopes_are_dwyers(archec, write, wrapping, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 8, busy=True)
    atoms = [("event", "A"), ("event", "B"), ("and", ("event", "X"), ("is", "X", 1)), ("event", "Y"), ("event", "X")]
    steps = [(tick, message, value % 2) for tick, message, value in steps]
    cases = []
    for _ in range(12):
        chosen = dict(zip("psqr", rng.sample(atoms, 4), strict=True))
        words = {name: f"({text(atom)})" for name, atom in chosen.items()}
        cases += [(wrapping.format(pattern.format(**words)), formula) for pattern, formula in dwyer(**chosen)]
    results = replay(archec, write, [written for written, _ in cases], steps)

    trace = Trace(observations(steps, with_looks=False))
    for (written, formula), result in zip(cases, results, strict=True):
        broken_at = trace.settled(formula, 0)[1]
        wanted = {"failed": True, "first": broken_at} if broken_at < AT_END else {"failed": False}
        assert found(result, wanted) == wanted, written
