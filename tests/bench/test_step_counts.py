"""The simulator's benchmark at its shortest, for its step count alone. Nothing here looks at a time."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def outcome(python_with):
    """That of the row that compares archec's steps with SimPy's."""

    def run(program):
        command = [python_with("bench"), Path(__file__).with_name("simulation.py"), "--archec", program]
        done = subprocess.run([*command, "--seconds=400", "--runs=1"], stdout=subprocess.PIPE, text=True, check=False)
        rows = done.stdout.splitlines()
        assert sum(row.startswith("| car ") for row in rows) == 2
        [compared] = [row for row in rows if "the same" in row]
        return compared.split("|")[-2].strip()

    return run


def test_archec_takes_as_many_steps_as_simpy(outcome, program):
    assert outcome(program) == "ok"


def test_another_count_is_noticed(outcome, program, write):
    padded = write("padded", f'#!/bin/sh\n"{program}" "$@" | sed \'s/"steps": */&1/\'\n')
    padded.chmod(0o755)
    assert outcome(padded) == "MISSED"
