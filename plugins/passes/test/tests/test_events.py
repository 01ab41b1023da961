"""One expectation may speak of events that come at different steps of an instant."""

import pytest
from simulating import run_cases

MODEL = """
message GO { quiet: bool }; message CMD { v: u8 }; message DONE { ok: bool }
component P {
  in i receives GO; out o sends CMD
  var x: u8
  on GO { x += 1; if not quiet { send(o, CMD(x)) } }
}
component Q { in i receives CMD; out o sends DONE; var n: u8; on CMD { n += 1; send(o, DONE(v == 1)) } }
system S { part p: P; part q: Q; link p.o -> q.i }
"""
GO = "do send(p.i, GO())"
QUIET = "do send(p.i, GO(True))"
LOST = f"fault drop p.o; {GO}"


@pytest.mark.parametrize(
    ("condition", "delivered", "lost"),
    [
        ("p sends CMD and q receives CMD", "pass", "fail"),
        ("p sends CMD and not q receives CMD", "fail", "pass"),
        ("p sends CMD implies q receives CMD", "pass", "fail"),
        ("q receives CMD or not p sends CMD", "pass", "fail"),
        ("p receives GO implies not q receives CMD", "fail", "pass"),
        ("not (p sends CMD and q receives CMD)", "fail", "pass"),
        ("changes(p.x) and not changes(q.n)", "fail", "pass"),
        ("changes(p.x) and changes(q.n)", "pass", "fail"),
        ("p sends CMD and q.n == 0", "fail", "pass"),
        ("p sends CMD and q.n == 1", "pass", "fail"),
        ("q.n == 1 implies not p sends CMD", "fail", "pass"),
        ("q.n == 0 or not p sends CMD", "fail", "pass"),
        ("p sends CMD and p.x == q.n", "pass", "fail"),
        ("p sends CMD and DONE.ok", "pass", "fail"),
        ("p sends CMD and q.n != 0 and p.x / q.n == 1", "pass", "fail"),
        ("p sends CMD implies once q receives CMD", "fail", "fail"),
        ("q receives CMD and once p sends CMD", "pass", "fail"),
        ("(q receives CMD) == True", "pass", "fail"),
        ("not ((q receives CMD) == True)", "fail", "pass"),
        ("(p sends CMD) == (q receives CMD)", "pass", "fail"),
        ("(p sends CMD) != (q receives CMD)", "fail", "pass"),
        ("p sends CMD and (q receives CMD or q.n == 9)", "pass", "fail"),
        ("q receives CMD and (p sends CMD or q.n == 9)", "pass", "fail"),
        ("q receives CMD implies p sends CMD", "fail", "pass"),
        ("q receives CMD implies once p sends CMD", "pass", "pass"),
    ],
)
def test_each_event_is_asked_about_by_itself(tmp_path, condition, delivered, lost):
    cases = f"case A {{ {GO}; expect {condition} }}\ncase B {{ {LOST}; expect {condition} }}"
    assert [result["verdict"] for result in run_cases(tmp_path, MODEL + cases).results.values()] == [delivered, lost]


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (f"{GO}; {GO}; expect p receives GO implies p sends CMD", "pass"),
        (f"{GO}; {QUIET}; expect p receives GO implies p sends CMD", "fail"),
        (f"{QUIET}; {GO}; expect p receives GO implies p sends CMD", "fail"),
        (f"{GO}; {QUIET}; expect p receives GO and GO.quiet implies p sends CMD", "fail"),
        (f"{QUIET}; {GO}; expect p receives GO and GO.quiet implies p sends CMD", "fail"),
        (f"{QUIET}; {GO}; expect p receives GO and not GO.quiet implies p sends CMD", "pass"),
        (f"{GO}; {LOST}; expect p sends CMD implies q receives CMD", "fail"),
        (f"{GO}; {GO}; expect p sends CMD implies CMD.v == p.x", "pass"),
        (f"{GO}; {GO}; expect p sends CMD and CMD.v == 1 and q sends DONE and not DONE.ok", "pass"),
        (f"{GO}; {GO}; expect (p sends CMD or p receives GO) implies p.x == 2", "fail"),
        (f"{GO}; expect p sends CMD and q receives CMD; expect q receives CMD", "fail"),
        (f"fault duplicate p.o; {GO}; expect CMD and CMD.v == 1; expect CMD and CMD.v == 1", "pass"),
        (f"fault duplicate p.o; {GO}; expect p sends CMD and CMD.v == 1; expect p sends CMD and CMD.v == 1", "fail"),
        ("expect not rises(CMD.v > 0)", "fail"),
    ],
)
def test_several_of_one_event(tmp_path, lines, verdict):
    assert run_cases(tmp_path, MODEL + f"case C {{ {lines} }}").results["C"]["verdict"] == verdict


def test_a_failure_gives_each_value_once_as_it_was_read(tmp_path):
    case = f"case C {{ {GO}; {GO}; expect q.n == 2 and (p sends CMD implies p.x == q.n) }}"
    assert run_cases(tmp_path, MODEL + case).results["C"]["message"].endswith(": q.n = 2, p.x = 1")
