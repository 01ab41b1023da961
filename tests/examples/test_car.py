"""examples/car is what its README says, its requirements hold, and its cases catch planted bugs."""

import json
import re
import shutil
from pathlib import Path

import pytest

CAR = Path(__file__).parents[2] / "examples" / "car"
# What only a fault sets off, and so no free run.
NEED_A_FAULT = {"LGT-3", "SUP-2", "SUP-3", "SUP-4"}

# The file, a piece of one line, what it becomes, and the cases that must fail then.
BUGS = {
    "no free play": ("chassis", "FREE_PLAY = 5%", "FREE_PLAY = 0%", "BRAKE"),
    "no debouncing": ("chassis", "if floored for PANIC_TIME", "if floored", "PANIC STAB"),
    "slow anti-lock": ("chassis", "ABS_DUMP = 20ms", "ABS_DUMP = 30ms", "ICE"),
    "braking waits for the cycle": ("chassis", "entry { report() }", "", "BRAKE ICE RESUME BABBLE RUNAWAY"),
    "no history": ("chassis", "      history\n", "", "RESUME"),
    "off by one": ("chassis", "speed >= MIN_SPEED", "speed > MIN_SPEED", "TOO-SLOW"),
    "cruises through braking": ("chassis", " and msg.braking == None", "", "RESUME BABBLE"),
    "cruises blind": ("chassis", "on stale braking { allowed = False }", "", "BLIND"),
    "eco is ignored": ("chassis", "in Economy ? ECO_TORQUE : MAX_TORQUE", "MAX_TORQUE", "RESUME"),
    "no clamp": ("powertrain", "min(torque, MAX_TORQUE)", "torque", "BIT-FLIP"),
    "no timeout": ("powertrain", "Following on stale request do coast()", "", "ALONE"),
    "no override": (
        "powertrain",
        "state Overridden { entry { coast() } }",
        "state Overridden",
        "RESUME BABBLE RUNAWAY",
    ),
    "no derating": ("powertrain", "hot = overheated()", "hot = False", "HOT"),
    "any frame feeds the watchdog": ("supervisor", "if alive != last_alive { fed = True }", "fed = True", "ZOMBIE"),
    "fed once, fed for ever": ("supervisor", "      fed = False\n", "", "HANG ZOMBIE"),
    "one veto only": ("supervisor", "Vetoing -> Vetoing after WINDOW", "", "REBOOT"),
    "lamps fail dark": ("body", "* -> Steady on stale lamps", "* -> Dark on stale lamps", "BLIND"),
    "no preemption": ("body", " preempts", "", "PANIC"),
    "buttons bounce": ("body", "Ready -> Settling on BUTTON", "Ready -> Ready on BUTTON", "BOUNCE"),
}


def declared(keyword):
    return sum(len(re.findall(rf"^ *{keyword} ", path.read_text(), re.MULTILINE)) for path in CAR.glob("*.arche"))


def test_the_readme_has_the_right_figures():
    readme = " ".join((CAR / "README.md").read_text().split())
    for keyword, noun in [("part", "parts"), ("bus", "CAN buses"), ("requirement", "requirements"), ("case", "cases")]:
        assert f"{declared(keyword)} {noun}" in readme
    faulty = len(re.findall(r"^ *case ", (CAR / "fault-tests.arche").read_text(), re.MULTILINE))
    assert f"{faulty} of them with faults" in readme


def test_check_finds_nothing(archec):
    assert archec("check", CAR / "main.arche", "--json").diagnostics == []


def test_the_cases_reach_everything_and_put_each_requirement_to_the_test(archec, tmp_path):
    run = archec("test", CAR / "main.arche", "--fail-under=100", "--json")
    assert (run.status, run.diagnostics) == (0, [])
    requirements = json.loads((tmp_path / ".archec/test-results.json").read_text())["requirements"]
    assert len(requirements) >= declared("requirement")
    for requirement in requirements:
        assert requirement["verdict"] == "pass", requirement
        assert {case["monitor"] for case in requirement["cases"]} == {"pass"}, requirement


def test_a_healthy_car_breaks_nothing(archec, tmp_path):
    """A case fails only for what it verifies, so this looks at the rest."""
    archec("test", CAR / "main.arche", "DRIVE")
    requirements = json.loads((tmp_path / ".archec/test-results.json").read_text())["requirements"]
    assert [requirement["id"] for requirement in requirements if requirement["broken-in"]] == []


@pytest.mark.slow
def test_random_drives_break_nothing(archec):
    passed = set()
    for seed in range(1, 51):
        run = archec("simulate", CAR / "main.arche", "--for=60s", f"--seed={seed}", "--json")
        assert (seed, run.status, run.diagnostics) == (seed, 0, [])
        passed |= {id for id, result in run.results.items() if result["verdict"] == "pass"}
    requirements = {id for id in run.results if re.fullmatch(r"[A-Z]+-\w+", id)}
    assert requirements - passed - {"PWT-3"} == NEED_A_FAULT  # PWT-3 needs a hot motor, which a stub gives.


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_caught(archec, tmp_path, bug):
    name, right, wrong, catchers = BUGS[bug]
    folder = shutil.copytree(CAR, tmp_path / "car")
    path = folder / f"{name}.arche"
    assert path.read_text().count(right) == 1
    path.write_text(path.read_text().replace(right, wrong))
    run = archec("test", "--json", cwd=folder)
    failed = {id.split("/")[1] for id, result in run.results.items() if result["verdict"] != "pass"}
    assert run.status == 1
    assert failed == set(catchers.split())
