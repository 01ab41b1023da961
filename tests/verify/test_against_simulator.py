"""The checker on random models: against seeded runs of the simulator, and against itself."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from cross_checking import case_problems, counterexamples, met_a_limit, replay_problems, run_in, seeds, verify
from random_models.checkable import checkable_model

SEEDS = seeds(16)
RUNS, RUN_MS = 5, 60
ONLY_IN_LOGS = ("period", "stale-after", "counter")

for_each_seed = pytest.mark.parametrize("seed", SEEDS)


@dataclass
class Checked:
    folder: Path
    results: dict
    broken: dict  # By id, the seed of a run that breaks it.

    def cases(self):
        paths = {id: trace.with_suffix(".arche") for id, trace in counterexamples(self.folder).items()}
        return {id: path for id, path in paths.items() if path.exists()}


def broken_in_runs(folder):
    return {
        id: seed
        for seed in range(RUNS)
        for id, result in run_in(folder, "simulate", "main.arche", "--for", f"{RUN_MS}ms", "--seed", seed).items()
        if result["verdict"] in ("fail", "error") and not id.startswith(ONLY_IN_LOGS)
    }


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    @cache
    def check(seed):
        folder = tmp_path_factory.mktemp(f"seed{seed}-")
        (folder / "main.arche").write_text(checkable_model(seed))
        return Checked(folder, verify(folder, "--trace-dir", "traces", "--as-case"), broken_in_runs(folder))

    return check


@for_each_seed
def test_what_a_run_breaks_the_checker_fails(checked, seed):
    model = checked(seed)
    missed = {
        id: (run, model.results[id]) for id, run in model.broken.items() if model.results[id]["verdict"] != "fail"
    }
    assert {id: found for id, found in missed.items() if not met_a_limit(found[1])} == {}


@for_each_seed
def test_each_failure_has_a_trace_that_breaks_the_same_check(checked, seed):
    model = checked(seed)
    traces = counterexamples(model.folder)
    assert traces.keys() == {id for id, result in model.results.items() if result["verdict"] == "fail"}
    assert [problem for id, path in traces.items() for problem in replay_problems(model.folder, id, path)] == []


@for_each_seed
def test_each_written_case_breaks_the_same_check(checked, seed):
    model = checked(seed)
    assert [problem for id, path in model.cases().items() for problem in case_problems(model.folder, id, path)] == []


@for_each_seed
@pytest.mark.parametrize(("flags", "jobs"), [(["--no-reduction"], 1), ([], 3)], ids=["no-reduction", "jobs"])
def test_the_way_of_searching_changes_no_verdict(checked, seed, flags, jobs):
    model = checked(seed)
    settled = [id for id, result in model.results.items() if not met_a_limit(result)]
    again = verify(model.folder, *settled, *flags, jobs=jobs)
    assert again.keys() == set(settled)
    verdicts = {id: result["verdict"] for id, result in again.items() if not met_a_limit(result)}
    assert verdicts == {id: model.results[id]["verdict"] for id in verdicts} != {}


def test_the_models_put_the_checker_to_the_test(checked):
    models = [checked(seed) for seed in SEEDS]
    results = [result for model in models for result in model.results.values()]
    verdicts = Counter(result["verdict"] for result in results)
    assert min(verdicts["pass"], verdicts["fail"]) > len(results) / 4
    assert sum(map(met_a_limit, results)) < len(results) / 10
    assert sum(len(model.cases()) for model in models) > verdicts["fail"] / 3
    kinds = {id.split()[0].split("-")[0] for model in models for id in model.broken}
    assert kinds >= {"REQ", "MORE", "contract", "range", "runtime", "queue"}
