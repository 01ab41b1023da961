"""The benchmark's shortest drive, for its answers alone. Nothing here looks at a time or a size."""

import subprocess
from pathlib import Path

import pytest

FORMATS = ["candump", "asc", "blf", "mcap"]


@pytest.fixture
def wrong(python_with, tmp_path):
    """For each row of the table that counts wrong answers, that count."""

    def run(program, *formats):
        command = [python_with("bench"), Path(__file__).with_name("bench.py"), "--archec", program, "--data", tmp_path]
        flags = ["--frames=50000", "--runs=1", "--formats", *formats, "--skip", "peers", "jobs", "many", "longer"]
        done = subprocess.run([*command, *flags], stdout=subprocess.PIPE, text=True, check=False)
        return [int(row.split("|")[3].split()[0]) for row in done.stdout.splitlines() if "0 wrong" in row]

    return run


def test_archec_finds_the_faults_in_every_format(wrong, program):
    assert wrong(program, *FORMATS) == [0] * (2 * len(FORMATS) - 1)


def test_a_missed_fault_is_noticed(wrong, program, write):
    careless = write("careless", f'#!/bin/sh\nexec "{program}" "$@" --skip SPIKE --skip "period Engine1"\n')
    careless.chmod(0o755)
    assert wrong(careless, "candump") == [2]
