"""The simulator on random models: against the reference interpreter, against itself, and against replay."""

import os
from functools import cache

import pytest
from random_models import DEFAULT, TINY, generate, reference, to_arche
from random_models.comparing import disagreement
from random_models.description import PLAN
from traces import read_trace

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "10")))
RUN_MS = 150
ONLY_IN_A_RUN = ("runtime-error", "queue-overflow")

pytestmark = pytest.mark.parametrize("seed", SEEDS)


@cache
def model_of(seed):
    return generate(seed, size=TINY if seed % 5 == 4 else DEFAULT)


@pytest.fixture
def model(write, seed):
    write("main.arche", to_arche(model_of(seed)))
    return model_of(seed)


@pytest.fixture
def simulate(archec, model, tmp_path):
    """`simulate("a.jsonl", *flags)` runs the model; the run has the path of its `trace`."""

    def run(trace, *flags):
        done = archec("simulate", "main.arche", "--for", f"{RUN_MS}ms", "--json", "--trace", trace, *flags)
        assert done.status != 2 and "error" not in [found["severity"] for found in done.diagnostics], done.stdout
        done.trace = tmp_path / trace
        return done

    return run


def assert_agree(model, trace, world):
    place = disagreement(model, read_trace(trace), world.lines)
    assert place is None, place


def verdicts(run):
    keys = ("verdict", "triggers", "violations", "first")
    return {id: [result.get(key) for key in keys] for id, result in run.results.items() if id not in ONLY_IN_A_RUN}


def test_a_free_run_agrees_with_the_reference(model, simulate):
    run, world = simulate("run.jsonl"), reference.simulate(model, RUN_MS)
    assert_agree(model, run.trace, world)
    assert [id in run.results for id in ONLY_IN_A_RUN] == [world.has_error, world.network.overflowed]


def test_the_cases_agree_with_the_reference(archec, model, tmp_path):
    for case in model.cases:
        run = archec("test", "main.arche", f"{PLAN}/{case.name}", "--json", "--trace", "case.jsonl")
        world, result = reference.run_case(model, case), run.results[f"{PLAN}/{case.name}"]
        assert_agree(model, tmp_path / "case.jsonl", world)
        assert result["verdict"] == ("error" if world.has_error else "pass"), result


def test_a_seeded_run_is_repeatable(simulate, seed):
    first, again = (simulate(name, "--seed", seed) for name in ("first.jsonl", "again.jsonl"))
    assert first.trace.read_text().splitlines() == again.trace.read_text().splitlines() != []
    assert first.results == again.results


def test_following_a_trace_writes_the_same_trace(simulate, seed):
    first = simulate("first.jsonl", "--seed", seed)
    again = simulate("again.jsonl", "--follow", first.trace)
    assert first.trace.read_text().splitlines() == again.trace.read_text().splitlines() != []
    assert verdicts(first) == verdicts(again)


@pytest.mark.parametrize("seeded", [False, True], ids=["unseeded", "seeded"])
def test_replay_of_a_trace_gives_the_verdicts_of_its_run(archec, model, simulate, seed, seeded):
    run = simulate("run.jsonl", *["--seed", seed] * seeded)
    assert model.requirements.keys() <= run.results.keys()
    assert verdicts(archec("replay", "main.arche", run.trace, "--json")) == verdicts(run)
