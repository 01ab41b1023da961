"""The generated C against the simulator, on random models, under the address and undefined-behaviour sanitizers."""

import os
import random

import pytest
from random_models import DEFAULT, TINY, generate, to_arche
from random_sums import model_of_sums

MODELS = int(os.environ.get("ARCHEC_SEEDS", "200"))
# The runtime and the harness are the same for every model, wherever it lies.
BUILDING = {"CC": "ccache gcc", "CCACHE_NOHASHDIR": "1", "CFLAGS": "-O0 -Werror"}


def assert_alike(archec, *flags, env=BUILDING):
    run = archec("difftest", "--sanitize", "--max-steps", "5000", "--json", *flags, env=env)
    assert [result for result in run.json["results"] if result["verdict"] != "pass"] == []
    assert not any("could not judge" in result["message"] for result in run.json["results"])
    assert (run.status, run.json["stats"]["steps"] > 0) == (0, True)


@pytest.mark.parametrize("seed", range(MODELS))
def test_a_random_model(archec, write, seed):
    write("main.arche", to_arche(generate(seed, size=TINY if seed % 5 == 4 else DEFAULT)))
    assert_alike(archec, "--runs", "4", "--stimuli", "60")


def test_a_choice_of_small_constants_is_as_wide_as_its_use(archec, write):
    write(
        "main.arche",
        """component P { var c: bool; init { print((c ? 1 : 70000) * (c ? 2 : 70000), -(c ? 3 : -2147483648)) } }
        system S { part p: P }""",
    )
    assert_alike(archec, "--runs", "1")


@pytest.mark.parametrize("seed", range(max(MODELS // 10, 1)))
def test_random_arithmetic_at_the_ends_of_every_type(archec, write, seed):
    write("main.arche", model_of_sums(random.Random(seed)))
    assert_alike(archec, "--runs", "1", "--stimuli", "300", env=BUILDING | {"CFLAGS": f"-O{seed % 2 * 2} -Werror"})


def test_a_trigger_keeps_a_u64_however_it_is_reached(archec, write):
    kept = ["M.w.big", "M.all[1]", "same(M.w.big)", "max(M.w.big, 1)", "p.b > 0 ? M.w.big : 0", "u64(M.w.big)"]
    properties = "".join(
        f"property R{i}: p receives M leads to p.b != trigger({e}) within 5ms\n" for i, e in enumerate(kept)
    )
    write(
        "main.arche",
        f"""const BIG = {2**64 - 2}
        struct W {{ big: u64 }}
        message M {{ w: W; all: u64[2] }}
        fn same(x: u64) -> u64 {{ return x }}
        component P {{ in i receives M; var b: u64; on M {{ b = msg.w.big }} }}
        system S {{ part p: P }}
        case C {{ do send(p.i, M(W(BIG), [0, BIG])) }}
        {properties}""",
    )
    assert_alike(archec, "--runs", "2")


def test_a_step_that_sends_one_message_twice(archec, write):
    write(
        "main.arche",
        """message M; message N { k: u8 }
        component P { in i receives M; out o sends N; on M { send(o, N(1)); send(o, N(2)) } }
        system S { part p: P }
        property R: N.k == 9 precedes p receives M""",
    )
    assert_alike(archec, "--runs", "1")
