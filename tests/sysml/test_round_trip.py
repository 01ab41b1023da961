"""A model that is exported and read back gives the results that it gave before."""

import os
import re
from pathlib import Path

import pytest
from random_models import DEFAULT, FEATURES, TINY, generate, to_arche

EXAMPLES = Path(__file__).parents[2] / "examples"
SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "8")))
WORDING = ("message", "details", "file", "line", "column")
PROOFS = ("verify", "--engine", "explicit", "--jobs", "1")


def export(archec, model, tmp_path, *flags):
    done = archec("sysml", model, "-o", tmp_path / "out", *flags)
    assert done.status == 0, done.stdout
    [path] = (tmp_path / "out" / "sysml").glob("*.sysml")
    return path


def outcome(archec, model, command, *arguments):
    """All that a run finds, but for its wording, which quotes lines and spellings."""
    done = archec(command, model, *arguments, "--json")
    assert done.status != 2, done.stdout
    results = [{key: value for key, value in each.items() if key not in WORDING} for each in done.json["results"]]
    for result in results:
        if result["id"].startswith("contract "):
            del result["title"]
    return sorted(results, key=lambda each: each["id"]), sorted(done.codes)


def run_of(archec, model, tmp_path, *flags):
    archec("simulate", model, "--for", "300ms", "--seed", "1", "--trace", "run.jsonl", *flags)
    # A spontaneous transition is named by its place.
    return re.sub(r"[\w./-]+\.(arche|sysml)(:\d+)*", "", (tmp_path / "run.jsonl").read_text())


def assert_same(archec, model, tmp_path, commands, *flags):
    """Each command must have something to say."""
    exported = export(archec, model, tmp_path)
    for command in [("check",), *commands]:
        before = outcome(archec, model, *command, *flags)
        assert outcome(archec, exported, *command, *flags) == before, command
        assert before[0] or command == ("check",)
    return exported


@pytest.mark.parametrize(
    ("model", "commands"),
    [
        (
            "brake-by-wire/main.arche",
            [("test",), (*PROOFS, "REQ-BRK-1"), ("replay", "brake-by-wire/logs/run-late.log")],
        ),
        ("car/main.arche", [("test",)]),
        ("conflict/main.arche", [PROOFS, ("verify", "--conflicts")]),
        ("cruise-control/main.arche", [("test",), ("verify", "CC-1")]),
        ("cruise-control/integer.arche", [("simulate", "--for", "1s", "--seed", "2")]),
        ("dbc-only/main.arche", [("replay", "dbc-only/ride.log")]),
        ("philosophers/main.arche", [PROOFS]),
        ("ros-bag/main.arche", [("replay", "ros-bag/drive.mcap")]),
        ("spreadsheet/requirements.csv", [("replay", "spreadsheet/late-light.asc")]),
        ("traffic/main.arche", [PROOFS]),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_example(archec, tmp_path, model, commands):
    commands = [[EXAMPLES / word if "/" in word else word for word in command] for command in commands]
    assert_same(archec, EXAMPLES / model, tmp_path, commands)


def test_every_model_in_the_examples_loads_again_with_nothing_lost(archec, tmp_path):
    models = [*EXAMPLES.glob("*/main.arche"), *EXAMPLES.glob("*/*.dbc"), *EXAMPLES.glob("*/*.scade")]
    assert len(models) > 10
    for number, model in enumerate(models):
        assert_same(archec, model, tmp_path / str(number), [])


@pytest.mark.parametrize(
    ("name", "commands", "flags"),
    [
        ("car-safety", [PROOFS], ["--system", "Safety"]),
        ("car-safety", [PROOFS], ["--system", "Decision"]),
        ("lint", [("simulate", "--for", "1s")], []),
        ("real-drive", [], []),
    ],
)
def test_a_model_with_known_answers(archec, corpus, tmp_path, name, commands, flags):
    assert_same(archec, corpus.parent / "models" / name / "main.arche", tmp_path, commands, *flags)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_model_runs_step_for_step(archec, write, tmp_path, seed):
    model = write("main.arche", to_arche(generate(seed, size=DEFAULT)))
    exported = assert_same(archec, model, tmp_path, [("test",)])
    assert run_of(archec, exported, tmp_path) == run_of(archec, model, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_model_has_the_same_proofs(archec, write, tmp_path, seed):
    model = write("main.arche", to_arche(generate(seed, FEATURES - {"reals", "counters", "queues"}, TINY)))
    assert_same(archec, model, tmp_path, [(*PROOFS, "--max-memory", "4MB")])
