"""examples/fleet gives the answer of `--each`. Every process that a test starts may use only 127.0.0.1."""

import json
import os
import pty
import signal
import subprocess
import time
from contextlib import ExitStack

import pytest
from replaying import sent

PATIENCE = 120

LOOPBACK_ONLY = """
import os, sys

def refuse_other_hosts(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        if arguments[1][0] != "127.0.0.1":
            os.write(2, f"refused: {event} {arguments[1]}".encode())
            os._exit(99)

sys.addaudithook(refuse_other_hosts)
"""

# Stands in for archec. The first call tells which worker made it, and holds its drive until that worker is dead.
HOLDING = """#!/bin/sh
if mkdir first 2>/dev/null; then
  echo $PPID > first/new && mv first/new first/worker
  while kill -0 $PPID 2>/dev/null; do sleep 0.1; done
  exit 9
fi
exec "{program}" "$@"
"""


def wait_for(path):
    deadline = time.monotonic() + PATIENCE
    while not (path.exists() and path.read_text().rstrip()[-1:] in set("}0123456789")):
        assert time.monotonic() < deadline, f"{path} did not appear"
        time.sleep(0.05)
    return json.loads(path.read_text())


@pytest.fixture
def start(python_with, write, tmp_path):
    """`start(arguments...)` starts Python, and kills it at the end of the test."""
    python = python_with("fleet")
    guard = write("guard/sitecustomize.py", LOOPBACK_ONLY).parent
    env = os.environ | {"PYTHONPATH": str(guard), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with ExitStack() as stack:

        def run(*arguments, **streams):
            process = stack.enter_context(subprocess.Popen([python, *arguments], cwd=tmp_path, env=env, **streams))
            stack.callback(process.kill)
            return process

        yield run


@pytest.fixture
def fleet(start, repository):
    def run(*arguments, stderr=None):
        return start(
            repository / "examples/fleet/fleet.py", *arguments, stdout=subprocess.PIPE, stderr=stderr, text=True
        )

    return run


@pytest.fixture
def inputs(write):
    write("main.arche", "message M: u8\nproperty LOW: M.value < 5\nproperty ANY: M.value < 99\nproperty NO: false")
    for number in range(8):
        write(f"drive {number}.jsonl", sent(0, "M", value=1) + "\n" + sent(number + 1, "M", value=number) + "\n")
    return ["main.arche", "missing.log", *(f"drive {number}.jsonl" for number in range(8)), "--skip", "NO"]


def outcome(process):
    stdout, _ = process.communicate(timeout=PATIENCE)
    return process.returncode, stdout


def test_a_worker_dies_while_it_holds_a_drive(start, fleet, archec, program, inputs, write, tmp_path):
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    start("-m", "distributed.cli.dask_scheduler", *local, "--port=0", "--scheduler-file=scheduler.json")
    address = wait_for(tmp_path / "scheduler.json")["address"]
    assert address.startswith("tcp://127.0.0.1:")
    workers = [start("-m", "distributed.cli.dask_worker", address, *local, "--no-nanny", "--nthreads=1") for _ in "ab"]
    holding = write("holding", HOLDING.format(program=program))
    holding.chmod(0o755)

    run = fleet(*inputs, "--scheduler", address, "--archec", holding, "--", "--json")
    holder = wait_for(tmp_path / "first/worker")
    [victim] = [worker for worker in workers if worker.pid == holder]
    victim.kill()
    assert victim.wait() == -signal.SIGKILL

    each = archec("replay", *inputs, "--each", "--json")
    assert [drive["verdict"] for drive in each.results["LOW"]["drives"]] == ["pass"] * 5 + ["fail"] * 3 + ["error"]
    assert outcome(run) == (1, each.stdout)


def test_a_local_cluster_shows_progress_on_a_terminal(fleet, archec, program, inputs):
    screen, terminal = pty.openpty()
    result = outcome(fleet(*inputs, "--archec", program, stderr=terminal))
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert result == (1, archec("replay", *inputs, "--each").stdout)
    assert "4 of 9 drives, 0:0" in shown and "9 of 9 drives" in shown


def test_a_run_that_cannot_be_used_says_why(fleet, program, inputs):
    status, report = outcome(fleet(*inputs, "--only", "LOWW", "--archec", program, "--", "--json"))
    assert status == 2 and "no check has an id like `LOWW`" in report


def test_a_drive_on_which_archec_dies_is_no_pass(fleet, inputs, write):
    dying = write("dying", "#!/bin/sh\nkill -KILL $$\n")
    dying.chmod(0o755)
    run = fleet(*inputs, "--archec", dying, stderr=subprocess.PIPE)
    stdout, stderr = run.communicate(timeout=PATIENCE)
    assert (run.returncode, stdout) == (2, "")
    assert "was not judged: archec ended with status -9" in stderr


def test_a_model_with_an_error_is_reported_as_by_each(fleet, archec, program, inputs, write):
    write("main.arche", "property P: Nobody.value < 1")
    assert outcome(fleet(*inputs, "--archec", program)) == (1, archec("replay", *inputs, "--each").stdout)


def test_an_offset_goes_to_its_own_drive(fleet, archec, program, inputs):
    inputs += ["--offset", "drive 7.jsonl=5s"]
    assert outcome(fleet(*inputs, "--archec", program)) == (1, archec("replay", *inputs, "--each").stdout)


def test_a_worker_that_lacks_the_model_is_no_pass(fleet, program, inputs, write):
    elsewhere = write("elsewhere", f'#!/bin/sh\ncase "$*" in *--jobs=1*) cd /;; esac\nexec "{program}" "$@"\n')
    elsewhere.chmod(0o755)
    run = fleet(*inputs, "--archec", elsewhere, stderr=subprocess.PIPE)
    _, stderr = run.communicate(timeout=PATIENCE)
    assert (run.returncode, "on a worker: error: " in stderr) == (2, True)
