"""The generated Rust against the simulator, on random models. They all share one target folder."""

import os
import random

import pytest
from random_models import DEFAULT, TINY, generate, to_arche
from random_sums import model_of_sums

MODELS = int(os.environ.get("ARCHEC_SEEDS", "30"))


def assert_alike(archec, *flags):
    run = archec("difftest", "--target", "embassy", "--max-steps", "5000", "--json", *flags)
    assert [result for result in run.json["results"] if result["verdict"] != "pass"] == []
    assert not any("could not judge" in result["message"] for result in run.json["results"])
    assert (run.status, run.json["stats"]["steps"] > 0) == (0, True)


@pytest.mark.parametrize("seed", range(MODELS))
def test_a_random_model(archec, write, seed):
    write("main.arche", to_arche(generate(seed, size=TINY if seed % 5 == 4 else DEFAULT)))
    assert_alike(archec, "--runs", "4", "--stimuli", "60")


@pytest.mark.parametrize("seed", range(max(MODELS // 7, 1)))
def test_random_arithmetic_at_the_ends_of_every_type(archec, write, seed):
    write("main.arche", model_of_sums(random.Random(seed)))
    assert_alike(archec, "--runs", "1", "--stimuli", "300")


@pytest.mark.parametrize("target", ["c", "embassy"])
def test_a_nan_that_changes_its_sign_is_no_change(archec, write, target):
    write(
        "main.arche",
        """message M
        component C { in i receives M; var v: f64[2]; var n: i8 = -1; on M { v[1] = -(v[1] / 0.0); n = -3 - n } }
        system S { part c: C }""",
    )
    run = archec("difftest", "--target", target, "--runs", "1", "--stimuli", "5", "--json")
    assert (run.status, run.json["stats"]["steps"] > 3) == (0, True)


def test_a_real_between_two_shortest_forms_ends_in_the_even_digit(archec, write):
    write(
        "main.arche",
        """component P {
          var low: f32 = 64.754058837890625; var high: f32 = 64.754119873046875; var tiny: f64 = 2.98023223876953125e-8
          init { print(low, high, tiny) }
        }
        system S { part p: P }""",
    )
    assert_alike(archec, "--runs", "1")
