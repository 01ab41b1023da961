"""Logs that another program is still writing."""

import json
import os
import signal
import subprocess

import pytest
from archec_fixtures import HANG_SECONDS, PROGRAM
from replaying import frame

MODEL = """
message M { x: u8 }
message BEAT { period 10ms }
message ANSWER
message ELSEWHERE
deployment {
  bus b: can { channel "can0" }
  bus other: can { channel "can9" }
  route M on b { id 0x100 }; route BEAT on b { id 0x101 }; route ANSWER on b { id 0x102 }
  route ELSEWHERE on other { id 0x103 }
}
property LOW: M.x < 5
property ANSWERED: M and M.x == 1 leads to ANSWER within 20ms
property UNSEEN: M and M.x == 1 leads to ELSEWHERE within 10ms
"""


class Session:
    """archec on a pipe that stays open. Reading waits for a line, so a violation that is not told is a time-out."""

    def __init__(self, folder, *words):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([PROGRAM, *words], cwd=folder, text=True, **pipes)

    def send(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()


@pytest.fixture
def live(tmp_path, write):
    write("main.arche", MODEL)
    sessions = []

    def start(*words):
        sessions.append(Session(tmp_path, *words))
        return sessions[-1]

    def give_up(*_):
        raise TimeoutError("archec did not answer")

    before = signal.signal(signal.SIGALRM, give_up)
    signal.alarm(HANG_SECONDS)
    yield start
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)
    for session in sessions:
        session.process.kill()
        session.process.communicate()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_violations_are_told_while_the_pipe_is_open(live, jobs):
    session = live("replay", "main.arche", "-", "--jobs", jobs)
    told = session.process.stdout.readline
    session.send(frame(0, "100#00"), frame(5, "100#09"))
    assert told() == "violation  LOW: M.x < 5 does not hold at 5ms: M.x = 9 (at +0.005000 s, log time 1000.005000)\n"

    # Frames that the model does not know show that time has passed. The other bus is not logged, so UNSEEN is not told.
    session.send(frame(2000, "100#01"), frame(2030, "555#"))
    assert told().startswith("violation  ANSWERED: M and M.x == 1 at 2s, not ANSWER 20ms later")
    session.send(frame(3000, "101#"), frame(3016, "555#"))
    assert told().startswith("violation  period BEAT: no BEAT within 15ms after 3s (at +3.015000 s")

    session.send(frame(4000, "101#"))
    rest, _ = session.process.communicate()
    assert "violation  " not in rest, "the silence was told once"
    assert (session.process.returncode, "3 failed" in rest) == (1, True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_the_log_and_gives_the_verdicts(live, stop):
    session = live("replay", "main.arche", "-", "--json")
    session.send(frame(0, "100#09"))
    assert session.process.stderr.readline().startswith("violation  LOW")
    session.process.send_signal(stop)
    report = json.loads(session.process.stdout.read())
    assert (session.process.wait(), report["results"][0]["verdict"]) == (1, "fail")
    assert [d["code"] for d in report["diagnostics"]] == ["cut-off-log"]


def test_decode_prints_as_the_frames_come(live):
    session = live("decode", "-")
    session.send(frame(0, "100#09"))
    assert json.loads(session.process.stdout.readline())["data"] == "09"


def test_a_flood_of_violations_is_thinned_but_all_are_counted(archec, write):
    log = "".join(frame(i, f"100#0{9 * (i % 2)}") + "\n" for i in range(2000))
    run = archec("replay", write("main.arche", MODEL), "-", "--json", "--only", "LOW", input=log.encode())
    assert run.results["LOW"]["violations"] == 1000
    assert 10 <= len(run.stderr.splitlines()) < 10 + HANG_SECONDS


def test_a_long_run_shows_progress_on_a_terminal_and_wipes_it(write, tmp_path):
    """The run is held up, for longer than progress waits, by a reader of its output."""
    log = write("a.log", "".join(frame(i, "100#00") + "\n" for i in range(100_000)))
    terminal, its_end = os.openpty()
    command = [PROGRAM, "decode", log, "--output", "/dev/stdout"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=its_end, env=os.environ | {"TERM": "xterm"}) as run:
        run.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            run.wait(1.2)
        run.stdout.read()
    shown = os.read(terminal, 10_000).decode()
    os.close(terminal)
    os.close(its_end)
    assert "% of 3 MB, about " in shown
    assert " left\r\x1b[Kdecode" in shown.replace("\x1b[1m", "")
