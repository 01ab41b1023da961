"""The checker against a naive one, on small random models: every verdict, both ways, and the shortest lengths."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from brute_force.comparing import Subject, compare
from cross_checking import counterexamples, replay_problems, seeds, shortest_length, verify

SEEDS = seeds(16)
MOST_EDGES, MOST_EDGES_WITH_FAULTS, MOST_FAULTS = 2000, 4000, 2


@dataclass
class Compared:
    folder: Path
    subject: Subject
    results: dict
    problems: dict  # For each id that was compared, None or words.

    def disagreements(self):
        return {id: problem for id, problem in self.problems.items() if problem}

    def with_verdict(self, verdict):
        return {id for id in self.problems if self.results.get(id, {}).get("verdict") == verdict}


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    @cache
    def run(seed, faults=False):
        subject = Subject(seed, MOST_EDGES_WITH_FAULTS, MOST_FAULTS) if faults else Subject(seed, MOST_EDGES)
        folder = tmp_path_factory.mktemp(f"seed{seed}-")
        (folder / "main.arche").write_text(subject.text)
        results = verify(folder, *[*subject.formulas, "--faults"] * faults, "--trace-dir", "traces")
        return Compared(folder, subject, results, compare(subject, results))

    return run


@pytest.mark.parametrize("seed", SEEDS)
def test_verdicts_and_shortest_lengths_agree(compared, seed):
    assert compared(seed).disagreements() == {}


@pytest.mark.parametrize("seed", SEEDS)
def test_cut_sets_agree(compared, seed):
    assert compared(seed, faults=True).disagreements() == {}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("faults", [False, True], ids=["sound", "faulty"])
def test_counterexamples_can_be_followed(compared, seed, faults):
    folder = (compared(seed, faults=True) if faults else compared(seed)).folder
    assert [found for id, path in counterexamples(folder).items() for found in replay_problems(folder, id, path)] == []


def passed(results):
    return {id for id, result in results.items() if result["verdict"] == "pass"}


@pytest.mark.parametrize("seed", SEEDS)
def test_wider_inputs_mend_nothing(compared, write, tmp_path, seed):
    """With 32 bits for 6, every run is still there, but the checker has to split or sample the values."""
    model = compared(seed)
    write("main.arche", re.sub(r"\bu6\b", "u32", model.subject.text))
    by_a_run = {id for id in model.with_verdict("fail") if not id.startswith(("CTL", "deadlock", "stuck"))}
    assert passed(verify(tmp_path)) & by_a_run == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_search_with_no_reduction_agrees(compared, seed):
    model = compared(seed)
    results = verify(model.folder, "--no-reduction", jobs=2)
    assert {id: results[id]["verdict"] for id in results} == {id: r["verdict"] for id, r in model.results.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bitstate_search_never_contradicts(compared, seed):
    model = compared(seed)
    conclusive = {
        id: r["verdict"] for id, r in verify(model.folder, "--bitstate").items() if r["verdict"] != "inconclusive"
    }
    assert conclusive == {id: model.results[id]["verdict"] for id in conclusive} != {}


def test_the_models_put_the_checker_to_the_test(compared):
    models = [compared(seed) for seed in SEEDS]
    for verdict in ("pass", "fail"):
        kinds = {re.match("[a-zA-Z]+", id)[0] for model in models for id in model.with_verdict(verdict)}
        assert kinds >= {"INV", "DUE", "LTL", "MIX", "CTL", "contract", "deadlock", "stuck", "livelock", "queue"}
    verdicts = Counter(result["verdict"] for model in models for result in model.results.values())
    assert min(verdicts["pass"], verdicts["fail"]) > verdicts.total() / 4
    assert sum(len(model.problems) for model in models) > 0.9 * verdicts.total()
    lengths = [shortest_length(result) or 0 for model in models for result in model.results.values()]
    assert sum(length >= 3 for length in lengths) >= len(SEEDS)


def test_the_faults_put_the_checker_to_the_test(compared):
    results = [result for seed in SEEDS for result in compared(seed, faults=True).results.values()]
    assert {len(faults) for result in results for faults in result.get("cut-sets", [])} == {0, 1, 2}
