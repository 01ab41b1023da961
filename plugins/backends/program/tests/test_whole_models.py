"""Each system of each whole model prints, the same every time."""

import re

import pytest


def check_models(archec, tmp_path, folder):
    models = sorted(folder.glob("*/main.arche"))
    assert models
    for model in models:
        for system in re.findall(r"^system (\w+)", model.read_text(), re.MULTILINE) or [None]:
            first, second = (printed(archec, tmp_path, model, system, jobs) for jobs in (1, 2))
            assert first == second, model
            assert system is None or "\npart " in first, model


def printed(archec, tmp_path, model, system, jobs):
    run = archec("gen", model, "--target", "program", "--jobs", jobs, *(["--system", system] if system else []))
    assert run.status == 0, run.stdout + run.stderr
    return (tmp_path / "generated" / "program" / "program.txt").read_text()


def test_examples(archec, tmp_path, repository):
    check_models(archec, tmp_path, repository / "examples")


def test_the_models_beside_the_corpus(archec, tmp_path, corpus):
    if not (corpus.parent / "models").is_dir():
        pytest.skip("there are no models beside the corpus")
    check_models(archec, tmp_path, corpus.parent / "models")
