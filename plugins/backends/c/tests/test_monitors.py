"""`--monitors`: fed with a log as a user would feed them, they say what `archec replay` says."""

import os
import random

import pytest
from monitor_trials import (
    ARITHMETIC,
    CRAMPED,
    KINDS,
    PARTLY_MONITORED,
    ROOMY,
    calls_for,
    monitored_in_c,
    properties_of,
    standing,
    steps_for,
    steps_for_arithmetic,
)
from random_formulas import replay

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "4")))


def monitored(archec, tmp_path, steps, limits=None):
    """For each check: its verdict, triggers, violations, first violation, and whether it gave up."""
    return monitored_in_c(archec, tmp_path / "out", calls_for(steps), limits).standings


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_they_agree_with_replay_on_random_traces(archec, write, tmp_path, kind, seed):
    rng = random.Random(seed)
    steps = steps_for(kind, rng, busy=seed % 2 == 0)
    properties = properties_of(kind, rng, 120)
    wanted = [standing(result) for result in replay(archec, write, properties, steps)]
    found = monitored(archec, tmp_path, steps, ROOMY)
    assert dict(zip(properties, found, strict=True)) == dict(zip(properties, wanted, strict=True))
    assert {"pass", "fail", "inconclusive"} <= {verdict for verdict, *_ in found}


@pytest.mark.parametrize("seed", SEEDS)
def test_little_memory_never_makes_a_pass(archec, write, tmp_path, seed):
    rng = random.Random(seed)
    steps = steps_for("triggered", rng, busy=True)
    properties = properties_of("triggered", rng, 120)
    wanted = replay(archec, write, properties, steps)
    found = monitored(archec, tmp_path, steps, CRAMPED)
    for formula, result, (verdict, *_) in zip(properties, wanted, found, strict=True):
        assert verdict in (result["verdict"], "inconclusive"), formula
    assert any(gave_up for *_, gave_up in found)


def test_arithmetic_on_values_and_on_the_clock(archec, write, tmp_path):
    properties, steps = ARITHMETIC, steps_for_arithmetic()
    wanted = [standing(result) for result in replay(archec, write, properties, steps)]
    assert dict(zip(properties, monitored(archec, tmp_path, steps, ROOMY), strict=True)) == dict(
        zip(properties, wanted, strict=True)
    )


def test_what_has_no_monitor_is_named_and_never_passes(archec, write, tmp_path):
    write("main.arche", PARTLY_MONITORED)
    told = archec("gen", "--target", "c", "--monitors", "--json").diagnostics
    assert [(found["code"], found["line"]) for found in told] == [("not-monitored", line) for line in (3, 4, 5)]
    assert [verdict for verdict, *_ in monitored(archec, tmp_path, [(0, "A", 0)])] == ["not-checkable"] * 3 + ["pass"]
