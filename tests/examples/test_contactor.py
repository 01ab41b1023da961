"""Mistakes that are planted in the contactor are caught. test_examples.py runs its pipeline."""

import shutil
from pathlib import Path

import pytest
from simulating import verdicts

CONTACTOR = Path(__file__).parents[2] / "examples/contactor"


@pytest.fixture
def plant(tmp_path):
    def edit(right, wrong):
        shutil.copytree(CONTACTOR, tmp_path, dirs_exist_ok=True)
        controller = tmp_path / "controller.arche"
        text = controller.read_text()
        assert text.count(right) == 1
        controller.write_text(text.replace(right, wrong))

    return edit


@pytest.mark.parametrize(
    ("right", "wrong", "requirement"),
    [
        ("CHARGED = 380V", "CHARGED = 200V", "HV-INRUSH"),
        ("abs(amps) >", "amps >", "HV-CURRENT"),
        (" for DEBOUNCE", "", "HV-SPIKE"),
        ("* -> Fault on CRASH preempts", "Closed -> Fault on CRASH", "SAFE-CRASH"),
        ("* -> Fault on INTERLOCK_OPEN preempts", "Open -> Fault on INTERLOCK_OPEN", "SAFE-INTERLOCK"),
        ("COMMAND_TIMEOUT = 50ms", "COMMAND_TIMEOUT = 60ms", "SAFE-COMMAND"),
        ("Open -> Testing on", "Fault -> Open on COMMAND if not close; Open -> Testing on", "HV-LATCH"),
        ("state Closed { entry { send(precharge, COIL(False)) } }", "state Closed", "HV-RESISTOR"),
    ],
)
def test_a_proof_finds(archec, plant, right, wrong, requirement):
    plant(right, wrong)
    assert verdicts(archec("verify", "main.arche", requirement, "--json")) == {requirement: "fail"}


@pytest.mark.slow
def test_only_a_weld_shows_that_a_lost_command_is_ignored_while_discharging(archec, plant):
    plant("Live -> Fault on stale command", "Wanted -> Fault on stale command")
    run = archec("verify", "main.arche", "SAFE-COMMAND", "--faults", "--max-faults", "1", "--json")
    assert run.results["SAFE-COMMAND"]["cut-sets"] == [["FM-POSITIVE"], ["FM-PRECHARGE"]]


@pytest.mark.parametrize(
    ("transition", "case"),
    [
        ("Testing -> Fault on VOLTAGE", "FAULT/NEGATIVE"),
        ("Precharging -> Fault after", "FAULT/PRECHARGE"),
        ("Discharging -> Fault after", "FAULT/POSITIVE"),
        ("* -> Fault on stale voltage", "FAULT/SENSOR"),
    ],
)
def test_a_case_with_a_fault_misses(archec, plant, transition, case):
    plant(transition, "// " + transition)
    assert {id for id, verdict in verdicts(archec("test", "--json")).items() if verdict != "pass"} == {case}


@pytest.mark.slow
def test_it_takes_a_weld_on_each_pole_to_keep_the_pack_connected(archec):
    run = archec("verify", CONTACTOR / "main.arche", "SAFE-CRASH", "--faults", "--json")
    assert sorted(map(sorted, run.results["SAFE-CRASH"]["cut-sets"])) == [
        ["FM-NEGATIVE", "FM-POSITIVE"],
        ["FM-NEGATIVE", "FM-PRECHARGE"],
    ]
