"""Lines about events that pass by the letter, and say so where that is less than they seem to ask."""

import pytest
from simulating import run_cases, run_on

MODEL = """
message GO { x: i16 }; message CMD { x: i16; y: f64 }; message HELLO; message TICK; message ACK { x: i16 }
component P {
  in i receives GO; out o sends CMD; out t sends HELLO, TICK; out now sends GO
  var zero: f64
  init { send(t, HELLO()) }
  fn tick() every 20ms { send(t, TICK()) }
  on GO { send(o, CMD(x, zero / zero)) }
}
component Q { in i receives CMD; var v: i16; on CMD { v = x } }
component R { in i receives GO; out o sends ACK; on GO { send(o, ACK(x)) } }
component Box { in i receives CMD; part inner: Q; link i -> inner.i }
system S {
  part p: P; part q: Q; part r: R; part box: Box
  link p.o -> q.i { latency 2ms }; link p.now -> r.i
}
property POSITIVE: q receives CMD implies CMD.x > 0
property KEPT: q receives CMD leads to q.v <= trigger(CMD.x) within 1ms
property SPOKEN: When q receives CMD, q shall satisfy CMD.x > 0
"""
GOOD = "do send(p.i, GO(1))"
BAD = "do send(p.i, GO(-1))"
TWO = "do send(p.now, GO(1)); do send(p.now, GO(2))"
OVERTAKEN = "at 2ms, q received CMD with x = -1, while `CMD.x` was 1"


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (f"expect never q receives CMD and CMD.x < 0; {BAD}; {GOOD}", OVERTAKEN),
        (f"{BAD}; at 1ms {GOOD}; at 2ms expect q receives CMD implies CMD.x > 0", OVERTAKEN),
        (f"{BAD}; {GOOD}; within 5ms expect q receives CMD and raw(CMD.x) == 1", OVERTAKEN),
        (f"verifies POSITIVE; {BAD}; {GOOD}", f"it verifies POSITIVE, but {OVERTAKEN}"),
        (f"verifies KEPT; {BAD}; {GOOD}", f"it verifies KEPT, but {OVERTAKEN}"),
        (f"verifies SPOKEN; {BAD}; {GOOD}", f"it verifies SPOKEN, but {OVERTAKEN}"),
        (f"fault stuck q.i x=0; {GOOD}; at 2ms expect q receives CMD and CMD.x == 1", "q received CMD with x = 0"),
        (f"{GOOD}; at 5ms fault drop p.o; {BAD}; expect p sends CMD implies CMD.x > 0", "p sent CMD with x = -1"),
        (f"expect never p sends CMD and CMD.x < 0; fault drop p.o; {BAD}", "`CMD.x` was unknown"),
        ("expect never p sends HELLO", "as they started"),
        ("expect always not HELLO", "as they started"),
        ("at 20ms expect q.v == 0; expect never TICK", "earlier in this instant"),
        (f"expect never p sends GO and r receives GO; {TWO}", "no step has events of both"),
        (f"expect always p sends GO implies not r sends ACK; {TWO}", "no step has events of both"),
        (f"{TWO}; expect p sends GO implies r sends ACK and ACK.x != GO.x", "which of them set off which answer"),
    ],
)
def test_it_says_so_and_can_be_denied(tmp_path, lines, note):
    model = MODEL + f"case C {{ {lines} }}"
    result = run_cases(tmp_path, model).results["C"]
    assert result["verdict"] == "pass"
    assert note in result["message"]
    assert run_on(tmp_path, model, "test", "--deny", "warning").status == 1


@pytest.mark.parametrize(
    "lines",
    [
        f"verifies POSITIVE; expect never q receives CMD and CMD.x < 0; {GOOD}; at 3ms do send(p.i, GO(2))",
        f"{GOOD}; do send(p.i, GO(2)); at 5ms expect never q receives CMD and CMD.x < 0; {GOOD}",
        f"{GOOD}; do send(p.i, GO(2)); at 5ms {GOOD}; at 7ms expect q receives CMD and CMD.x == 1",
        f"{GOOD}; do send(p.i, GO(2)); at 2ms expect q receives CMD and not isfinite(CMD.y)",
        f"fault stuck p.o x=7; {GOOD}; expect CMD and CMD.x == 7",
        "expect HELLO; expect never HELLO",
        "expect never p sends CMD and p sends TICK",
        "expect never box receives CMD and box.inner receives CMD and q.v == 9",
        f"{TWO}; expect p sends GO implies r sends ACK",
        "do send(p.now, GO(1)); expect p sends GO implies r sends ACK and ACK.x == GO.x",
    ],
)
def test_a_line_that_asked_what_it_seems_to_has_no_note(tmp_path, lines):
    result = run_cases(tmp_path, MODEL + f"case C {{ {lines} }}").results["C"]
    assert (result["verdict"], result["message"]) == ("pass", "")


def test_a_failure_tells_of_the_message_that_was_received(tmp_path):
    lines = f"{BAD}; {GOOD}; at 2ms expect q receives CMD and CMD.x == -1"
    result = run_cases(tmp_path, MODEL + f"case C {{ {lines} }}").results["C"]
    assert result["verdict"] == "fail"
    assert OVERTAKEN in result["message"]
