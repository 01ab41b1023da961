"""The comparison of traces must notice a difference in any kind of line, or agreement would mean nothing."""

import pytest
from random_models import generate, reference
from random_models.comparing import disagreement
from traces import KINDS, of_kind


@pytest.fixture(scope="module")
def runs():
    models = (generate(seed) for seed in (16, 2))  # The first meets a run-time error, and the second loses messages.
    return [(model, reference.simulate(model, 100).lines) for model in models]


@pytest.mark.parametrize("kind", KINDS)
def test_a_missing_or_late_line_is_noticed(runs, kind):
    model, lines = next((model, lines) for model, lines in runs if of_kind(lines, kind))
    first = next(line for line in lines if kind in line)
    assert disagreement(model, lines, lines) is None
    assert disagreement(model, [line for line in lines if kind not in line], lines)
    assert disagreement(model, [line | {"t": line["t"] + 1} if line is first else line for line in lines], lines)


@pytest.mark.parametrize("key", ["fields", "vars"])
def test_a_wrong_value_is_noticed(runs, key):
    model, lines = runs[1]
    wrong = [line | {key: dict.fromkeys(line[key], 99)} if key in line else line for line in lines]
    assert disagreement(model, wrong, lines)
