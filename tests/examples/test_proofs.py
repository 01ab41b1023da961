"""The answers of `verify` that SPIN, or the models' design, gives."""

from pathlib import Path

import pytest
from simulating import verdicts
from verifying import followed, moves_in, verify

EXAMPLES = Path(__file__).parents[2] / "examples"


def model(name):
    return (EXAMPLES / name / "main.arche").read_text()


def defines(**constants):
    return [f"--define={name}={value}" for name, value in constants.items()]


def not_passed(run):
    return {id: verdict for id, verdict in verdicts(run).items() if verdict != "pass"}


@pytest.mark.parametrize("seats", [3, 5, 8])
def test_philosophers_deadlock(tmp_path, seats):
    run = verify(tmp_path, model("philosophers"), *defines(N=seats))
    assert not_passed(run) == dict.fromkeys(["deadlock", "stuck-machine", "CAN-EAT", "NO-STARVING"], "fail")
    assert len(moves_in(tmp_path, run.results["deadlock"])) == seats


def test_reversed_philosophers_only_starve(tmp_path):
    assert not_passed(verify(tmp_path, model("philosophers"), *defines(REVERSED=True))) == {"NO-STARVING": "fail"}


@pytest.mark.slow
def test_as_many_states_as_spin_stores(tmp_path):
    run = verify(tmp_path, model("philosophers"), "deadlock", *defines(N=16, REVERSED=True))
    assert (verdicts(run), run.json["stats"]["states"]) == ({"deadlock": "pass"}, 1_136_689)


@pytest.mark.parametrize(
    ("faults", "failing"),
    [([], []), (["NO_ECHO"], ["SAFE"]), (["NO_ECHO", "RESET_ALL", "BOTH_RED"], ["SAFE", "CLEARS"])],
)
def test_traffic(tmp_path, faults, failing):
    flags = defines(**dict.fromkeys(faults, False))
    run = verify(tmp_path, model("traffic"), *flags)
    assert not_passed(run) == dict.fromkeys(failing, "fail")
    if failing:
        assert followed(tmp_path, run.results["SAFE"]["trace"], *flags)["SAFE"] == "fail"


def test_brakes(tmp_path):
    run = verify(tmp_path, model("brake-by-wire"))
    assert (not_passed(run), len(run.results)) == ({}, 13)


@pytest.mark.slow
def test_brakes_under_faults(tmp_path):
    run = verify(tmp_path, model("brake-by-wire"), "REQ-*", "--faults")
    assert [result["cut-sets"] for result in run.results.values()] == [[["FM-BEAT"]], [], [["FM-BEAT"]], []]
    for id in ("REQ-BRK-1", "REQ-BRK-3"):
        assert followed(tmp_path, run.results[id]["trace"])[id] == "fail"


@pytest.mark.parametrize("guarded", [False, True])
def test_cruise_control_on_reals_with_no_bounds(archec, guarded):
    """The verdicts of Shi et al."""
    run = archec("verify", EXAMPLES / "cruise-control/main.arche", "--json", *defines(GUARD_RESUME=guarded))
    assert not_passed(run) == dict.fromkeys(["CC-3"] if guarded else ["CC-2", "CC-3"], "fail")
    assert "by Z3" in run.results["CC-1"]["message"]
