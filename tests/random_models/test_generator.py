"""The generator itself: its models are valid, have every feature, and really do things."""

import os
import re
from functools import cache

import pytest
from random_models import FEATURES, TINY, generate, reference, to_arche
from random_models import description as d

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "6")))
SAMPLE = range(24)  # Fixed, since the shares below are claims about it.
RUN_MS = 100

# How each feature shows in the text.
SIGNS = {
    "nested": r"^component .*\n(  .*\n)*  part ",
    "latency": r"latency",
    "queues": r"queue",
    "lossy": r"lossy",
    "parameters": r"param ",
    "hierarchy": r"^( +)state .*\n(\1  .*\n)*\1  (state|region) ",
    "regions": r"region",
    "history": r"history deep",
    "preempts": r"preempts",
    "wildcards": r"\* -> ",
    "else": r"(?<!\}) else",
    "words": r'if "',
    "eventless": r"-> S\d+ if \(\(fuel > 0\) and",
    "spontaneous": r"sometime|maybe",
    "after": r" after ",
    "every": r" every ",
    "stale": r"stale",
    "debounce": r" for \d+ms (do|preempts)",
    "tasks": r"await",
    "handlers": r"^  on ",
    "goto": r"goto",
    "events": r"raise",
    "functions": r"fun\d",
    "prints": r"print",
    "errors": r"assert",
    "arrays": r"\[",
    "enums": r"Mode",
    "reals": r"f32|f64",
    "counters": r"counter",
    "requirements": r"property",
    "cases": r"test-plan",
    "faults": r"fault",
}


@cache
def sample():
    """Each model, with the reference's free run and then its run of each case."""
    models = [generate(seed) for seed in SAMPLE]
    return [(m, [reference.simulate(m, RUN_MS), *(reference.run_case(m, case) for case in m.cases)]) for m in models]


@cache
def sample_text():
    return "".join(to_arche(model) for model, _ in sample())


def all_runs():
    return [run for _, runs in sample() for run in runs]


def errors_of(archec, write, model):
    run = archec("check", write("main.arche", to_arche(model)), "--json")
    return [diagnostic for diagnostic in run.diagnostics if diagnostic["severity"] == "error"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("options", [{}, {"size": TINY}, {"features": ()}], ids=["default", "tiny", "bare"])
def test_a_model_is_valid(archec, write, seed, options):
    assert errors_of(archec, write, generate(seed, **options)) == []


def test_a_seed_gives_one_model_and_another_seed_another():
    assert to_arche(generate(1, size=TINY)) == to_arche(generate(1, size=TINY)) != to_arche(generate(2, size=TINY))


@pytest.mark.parametrize("feature", sorted(SIGNS))
def test_a_feature_occurs_and_can_be_switched_off(archec, write, feature):
    assert re.search(SIGNS[feature], sample_text(), re.MULTILINE)
    # Cases take most of the time, and only these two switches act on them.
    others = FEATURES - {feature} - (set() if feature in ("cases", "faults") else {"cases"})
    models = [generate(seed, others) for seed in range(3)]
    assert not any(re.search(SIGNS[feature], to_arche(model), re.MULTILINE) for model in models)
    assert errors_of(archec, write, models[0]) == []


def has_open_input(model):
    world = reference.World(model)
    return any(world.is_open(part, port) for part in world.parts.values() for port in part.component.inputs)


def test_open_inputs_occur_and_can_be_switched_off():
    assert FEATURES - SIGNS.keys() == {"inputs"}
    assert any(has_open_input(model) for model, _ in sample())
    assert not any(has_open_input(generate(seed, FEATURES - {"inputs", "cases"})) for seed in range(10))


def test_most_models_run_long_and_some_meet_an_error():
    assert 0 < sum(runs[0].has_error for _, runs in sample()) <= len(SAMPLE) / 5


def test_many_transitions_fire():
    written = sum(len(part.component.transitions) for model, _ in sample() for _, part in model.system.all_parts())
    assert len({transition for run in all_runs() for transition in run.fired}) > 0.45 * written
    assert sum(len(runs[0].fired) >= 20 for _, runs in sample()) >= 0.75 * len(SAMPLE)


KINDS_OF_TRANSITION = {
    "on a message": lambda t: isinstance(t.trigger, d.OnMessage),
    "on an event": lambda t: isinstance(t.trigger, d.OnEvent),
    "on a silence": lambda t: isinstance(t.trigger, d.OnStale),
    "after a computed time": lambda t: isinstance(t.trigger, d.After) and not isinstance(t.trigger.ms, d.Const),
    "spontaneous": lambda t: isinstance(t.trigger, d.Spontaneous),
    "no trigger": lambda t: not t.trigger and not t.debounce_ms,
    "debounced, no trigger": lambda t: not t.trigger and t.debounce_ms,
    "debounced, on a trigger": lambda t: t.trigger and t.debounce_ms,
    "else": lambda t: t.guard == d.ELSE,
    "preempts": lambda t: t.preempts,
    "wildcard": lambda t: t.wildcard,
    "internal": lambda t: not t.target,
    "out of a region": lambda t: (
        t.target and t.source.parent and t.source.parent.is_region and t.source.parent not in t.target.ancestors
    ),
}


@pytest.mark.parametrize("kind", KINDS_OF_TRANSITION)
def test_each_kind_of_transition_fires(kind):
    assert any(KINDS_OF_TRANSITION[kind](transition) for run in all_runs() for transition in run.fired)


def test_history_is_used():
    assert {state.history for run in all_runs() for state in run.restored} == {"", "shallow", "deep"}


def test_queues_overflow_in_some_runs():
    assert {run.network.overflowed for run in all_runs()} == {True, False}


def test_cases_have_every_kind_of_line_and_fault():
    lines = [line for model, _ in sample() for case in model.cases for line in case.lines]
    assert {type(line) for line in lines} == {d.At, d.DoSend, d.Fire, d.Expect, d.Fault}
    verbs = {line.verb for line in lines if isinstance(line, d.Fault)}
    assert verbs == {"drop", "up", "delay", "stuck", "clear", "freeze", "thaw"}
