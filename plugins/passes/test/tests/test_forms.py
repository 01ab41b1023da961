"""Each form of a case, with lines that must pass and lines that must not."""

import pytest
from simulating import run_cases

MODEL = """
enum Mode: u2 { Off, Low, High }
struct Point { x: i16; y: f64 }
message V { x: u8 invalid 255 }
message W { x: u8 }
message PING
message PONG
fn twice(x: i32) -> i32 { return 2 * x }
component P {
  param limit: i32 = 10
  in i receives V, W, PING
  in j receives V
  out o sends PONG
  var n: i32; var total: i32; var real: f64; var list: u8[3]; var point: Point; var mode: Mode; var armed: bool
  extern fn adc() -> u16 in 5..4095
  extern fn samples() -> u8[3]
  extern fn where_am_i() -> Point
  extern fn track() -> Point[2]
  extern fn gear() -> Mode
  fn limited(x: i32) -> i32 { return min(x, limit) }
  fn bump() -> i32 { n += 1; return n }
  fn read() { list = samples(); point = where_am_i(); mode = gear(); n = track()[1].x }
  on V { n = x; total += x }
  on W { total += 100 * x }
  states {
    state Idle, Answering, Left, Right
    Idle -> Answering on PING
    Answering -> Idle after 5ms do send(o, PONG())
    Idle -> Left sometime if armed
    Idle -> Right maybe
    Right -> Left sometime if "the driver agrees"
  }
}
system S { part p: P; part q: P(limit = 3) }
"""
PING = "do send(p.i, PING())"

RAMPS = [
    ("ramp p.n to 20 over 100ms every 10ms; at 9ms expect p.n == 0; at 10ms expect p.n == 2", "pass"),
    ("ramp p.n to 20 over 100ms every 10ms; at 99ms expect p.n == 18; at 100ms expect p.n == 20", "pass"),
    ("ramp p.n to 20 over 100ms every 10ms; at 99ms expect p.n == 20", "fail at 99"),
    ("do p.n = 10; at 5ms ramp p.n to -10 over 4ms every 1ms; at 6ms expect p.n == 5", "pass"),
    ("ramp p.real to 1 over 4ms every 1ms; at 3ms expect p.real == 0.75", "pass"),
    ("ramp p.n to 10 over 10ms every 3ms; at 9ms expect p.n == 9; at 10ms expect p.n == 10", "pass"),
    ("ramp p.n to 4 over 4ms every 1ms; at 5ms do p.n = 0; at 50ms expect p.n == 0", "pass"),
    ("ramp p.list[1] to 8 over 4ms every 1ms; at 2ms expect p.list[1] == 4 and p.list[0] == 0", "pass"),
    ("ramp p.point.y to 8 over 4ms every 1ms; at 2ms expect p.point.y == 4", "pass"),
    ("ramp p.n to 4 over 4ms every 1ms; ramp q.n to 8 over 4ms every 1ms; at 2ms expect p.n + q.n == 6", "pass"),
    ("ramp p.n to 10 over 100ms; at 19ms expect p.n == 1; at 20ms expect p.n == 2", "pass"),
    ("ramp p.n to 2 over 3ms every 1ms; at 1ms expect p.n == 1; at 2ms expect p.n == 1", "pass"),
    ("ramp p.n to 99 over 99ms every 1ms; ramp p.n to -2 over 2ms every 1ms; at 9ms expect p.n == -2", "pass"),
    ("expect always p.n < 3; ramp p.n to 4 over 4ms every 1ms", "fail at 3"),
]
REPEATS = [
    ('every 10ms do send(p.i, V(1)); at 5ms expect sent("V") == 1; at 35ms expect sent("V") == 4', "pass"),
    ("every 10ms do send(p.i, V(1)); at 15ms every 10ms do send(p.i, V(50)); at 30ms expect p.total == 102", "pass"),
    ("every 10ms do send(p.i, V(1)); every 10ms do send(p.i, W(1)); at 15ms expect p.total == 202", "pass"),
    ("every 10ms do send(p.i, V(1)); every 10ms do send(p.j, V(2)); at 15ms expect p.total == 6", "pass"),
    ("every 10ms do send(p.i, V(1)); every 10ms do send(q.i, V(2)); at 15ms expect p.total + q.total == 6", "pass"),
    ("expect always p.total < 3; every 4ms do send(p.i, V(1))", "fail at 8"),
]
STUBS = [
    ("expect p.adc() == 5", "pass"),
    ("stub p.adc = 3000; expect p.adc() == 3000 and q.adc() == 5", "pass"),
    ("stub p.adc = 3000; at 5ms stub p.adc = 7; expect p.adc() == 7", "pass"),
    ("stub p.adc = 3000; expect p.adc() == 5", "fail at 0"),
    ("do p.n = 4096; stub p.adc = p.n; expect p.adc() > 0", "error at 0"),
    ("stub p.samples = [1, 2, 3]; do p.read(); expect p.list[0] == 1 and p.list[1] == 2 and p.list[2] == 3", "pass"),
    ("stub p.where_am_i = Point(-4, 0.5); do p.read(); expect p.point.x == -4 and p.point.y == 0.5", "pass"),
    ("stub p.track = [Point(1), Point(2)]; do p.read(); expect p.n == 2", "pass"),
    ("stub p.gear = High; do p.read(); expect p.mode == High", "pass"),
]
FIRES = [
    ("fire p: Idle -> Right; expect p in Right and q in Idle", "pass"),
    ("do p.armed = True; fire p: Idle -> Left; expect p in Left", "pass"),
    ("at 2ms fire p: Idle -> Left", "error at 2"),
    ("fire p: Idle -> Right; fire p: Idle -> Right", "error at 0"),
    ("fire p: Idle -> Right; fire p: Right -> Left", "error at 0"),
    ("fault freeze p; fire p: Idle -> Right", "error at 0"),
]
FUNCTIONS = [
    ("expect p.limited(2000) == 10 and q.limited(2000) == 3 and p.limited(-1) == -1", "pass"),
    ("expect p.limited(2000) == 2000", "fail at 0"),
    ("expect twice(p.limited(4)) == 8 and p.limited(q.limited(9)) == 3", "pass"),
    ("expect p.bump() == 1; expect p.n == 1", "pass"),
    ("do p.bump(); do p.bump(); expect p.n == 2", "pass"),
    ("expect p.limited(V.x) == 0", "fail at 0"),
    ("expect always p.limited(p.n) < 10; at 4ms do p.n = 50", "fail at 4"),
    ("expect 1 / p.n == 0", "error at 0"),
    ("expect never 1 / p.n == 7", "error at 0"),
    ("expect p.list[p.n + 3] == 0", "error at 0"),
]
STEPS = [
    (f"step {{ expect p in Answering; wait 1ms; {PING}; at 3ms }}; expect time == 4ms", "pass"),
    (f"step {{ {PING}; fault drop p.i; expect p in Answering }}", "fail at 0"),
    (f"step {{ {PING}; wait 2ms; expect within 5ms: PONG }}", "pass"),
    (f"step {{ {PING}; wait 2ms; expect within 4ms: PONG }}", "fail at 4"),
    ("step { expect p.n == 0; expect p.n == 1 }", "fail at 0"),
    ("step { do p.n = 1; do p.n += 2; do p.n -= 7; expect p.n == -4 }", "pass"),
]
TIMEOUTS = [
    ("ramp p.n to 200 over 200ms every 1ms; expect eventually p.n == 100", "pass"),
    ("ramp p.n to 200 over 200ms every 1ms; expect eventually p.n == 101", "fail at 100"),
    ("timeout 101ms; ramp p.n to 200 over 200ms every 1ms; expect eventually p.n == 101", "pass"),
    (f"timeout 4ms; {PING}; expect eventually PONG", "fail at 4"),
    (f"{PING}; expect eventually: PONG; timeout 4ms", "fail at 4"),
    (f"{PING}; expect PONG within 5ms", "pass"),
    (f"{PING}; within 4999999ns expect PONG", "fail at 4.999999"),
]
EVENTS = [
    (f"{PING}; expect p receives PING", "pass"),
    (f"{PING}; expect q receives PING", "fail at 0"),
    (f"{PING}; wait 1ms; expect p receives PING", "fail at 1"),
    (f"{PING}; expect not p receives PING", "fail at 0"),
    (f"{PING}; at 5ms expect p sends PONG", "pass"),
    (f"{PING}; within 9ms expect q sends PONG", "fail at 9"),
    (f"{PING}; within 9ms expect PONG; within 9ms expect PONG", "fail at 14"),
    (f"{PING}; expect never PONG", "fail at 5"),
    (f"{PING}; at 6ms expect never PONG", "pass"),
    (f"{PING}; at 5ms expect not PONG", "fail at 5"),
    (f"{PING}; within 9ms expect falls(p in Answering); expect time == 5ms", "pass"),
    ("expect never changes(p.n); at 2ms do p.n = 0; at 3ms do p.n = 1", "fail at 3"),
    ("expect always (V implies V.x < 5); do send(p.i, V(4)); at 2ms do send(p.i, V(5))", "fail at 2"),
    (f'{PING}; {PING}; at 9ms expect sent("PING") == 2 and received("PING") == 2 and sent("PONG") == 1', "pass"),
]
# What came before a case's latest stimulus is no answer to it.
ANSWERS = [
    (f"{PING}; at 5ms expect p in Idle; do p.n = 1; expect PONG", "fail at 5"),
    (f"{PING}; at 5ms expect p in Idle; do p.n = 1; within 3ms expect PONG", "fail at 8"),
    (f"{PING}; at 5ms expect PONG; do p.n = 1; expect not PONG", "pass"),
    (f"{PING}; at 5ms expect p in Idle; do p.n = 1; expect falls(p in Answering)", "fail at 5"),
    (f"{PING}; do send(p.i, V(1)); expect p receives PING; expect p receives V", "pass"),
    (f"{PING}; do send(p.i, V(1)); expect not p receives PING", "fail at 0"),
    (f"{PING}; do send(p.i, V(1)); expect not (p receives PING and p.n == 0)", "fail at 0"),
    (f"{PING}; do send(p.i, V(1)); expect p receives PING implies p.n == 1", "fail at 0"),
    (f"{PING}; {PING}; expect PING; expect PING", "pass"),
    (f"{PING}; expect PING; expect PING", "fail at 0"),
]
# What is so now, beside what came or did not.
MIXED = [
    ("do p.n = 1; do p.total = 2; expect not changes(p.n) and p.total == 2", "fail at 0"),
    ("do p.total = 2; expect not changes(p.n) and p.total == 2", "pass"),
    ("do p.n = 1; do p.total = 2; expect rises(p.n == 1) or p.n == 7", "pass"),
    ("do p.n = 2; do p.total = 2; expect rises(p.n == 1) or p.n == 7", "fail at 0"),
    ("do p.n = 1; do p.total = 2; expect not rises(p.n == 1) and not falls(p.n == 1)", "fail at 0"),
    (f"{PING}; do p.n = 1; expect p.n == 0 and not PONG", "fail at 0"),
    (f"{PING}; do p.n = 1; expect p.n == 1 and not PING", "fail at 0"),
    (f"{PING}; do p.n = 1; expect p.n == 1 and not PONG", "pass"),
    (f"{PING}; expect PING or p.n == 7", "pass"),
    (f"{PING}; expect PING or p.n == 7; expect PING or p.n == 7", "fail at 0"),
    (f"{PING}; expect PING; expect not (PING or p.n == 7)", "fail at 0"),
    (f"{PING}; within 9ms expect PONG or p.n == 7; expect PONG", "fail at 5"),
    (f"{PING}; within 9ms expect (PING or p.n == 0) and p.n == 0; expect not PONG", "pass"),
    (f"{PING}; expect PING implies V.x < 5", "fail at 0"),
]
# Time alone makes these edges.
TURNS = [
    (f"{PING}; expect never rises(p in Answering for 3ms)", "fail at 3"),
    (f"{PING}; within 9ms expect rises(p in Answering for 3ms); expect time == 3ms", "pass"),
    (f"{PING}; at 3ms expect rises(p in Answering for 3ms)", "pass"),
    (f"{PING}; at 3ms expect not rises(p in Answering for 3ms)", "fail at 3"),
    (f"{PING}; at 3ms within 1ms expect rises(p in Answering for 3ms)", "pass"),
    (f"{PING}; at 4ms expect rises(p in Answering for 3ms)", "fail at 4"),
]
PAST = [
    (f"{PING}; within 9ms expect p in Answering for 3ms; expect time == 3ms", "pass"),
    (f"{PING}; within 20ms expect p in Answering for 6ms", "fail at 20"),
    (f"{PING}; expect never p in Answering for 3ms", "fail at 3"),
    ("at 2ms expect p in Idle for 3ms", "fail at 2"),
    ("at 3ms expect p in Idle for 3ms", "pass"),
    (f"{PING}; at 50ms expect once PONG", "pass"),
    ("at 50ms expect once PONG", "fail at 50"),
    (f"{PING}; at 8ms expect (once PONG within 3ms)", "pass"),
    (f"{PING}; at 9ms expect (once PONG within 3ms)", "fail at 9"),
    (f"{PING}; at 8ms expect once PONG within 3ms", "pass"),
    (f"{PING}; at 9ms expect once PONG within 3ms", "fail at 9"),
    (f"{PING}; expect (once PONG) within 9ms; expect time == 5ms", "pass"),
    (f"{PING}; at 6ms expect always once PONG within 3ms; expect at 3ms: True", "fail at 8.000001"),
    (f"{PING}; at 20ms expect p in Idle since PONG", "pass"),
    (f"{PING}; at 10ms {PING}; at 12ms expect p in Idle since PONG", "fail at 12"),
    (f"{PING}; at 8ms expect age(PONG) == 3ms", "pass"),
    (f"{PING}; within 20ms expect age(PONG) >= 7ms; expect time == 12ms", "pass"),
    (f"{PING}; expect always age(PING) < 3ms", "fail at 3"),
    (f"{PING}; expect never age(PING) == 2ms", "fail at 2"),
    ("expect always time < 7ms", "fail at 7"),
    ("do send(p.i, V(1)); at 4ms do send(p.i, V(2)); expect interval(V) == 4ms and prev(V.x) == 1", "pass"),
]
UNKNOWNS = [
    ("expect V.x == 0", "fail at 0"),
    ("expect V.x != 0", "fail at 0"),
    ("expect not (V.x == 0)", "fail at 0"),
    ("within 5ms expect V.x >= 0", "fail at 5"),
    ("at 5ms expect age(V) < 1s", "fail at 5"),
    ("expect V.x == 0 or p.n == 0", "pass"),
    ("expect not valid(V.x)", "pass"),
    ("do send(p.i, V(255)); expect V.x > 0", "fail at 0"),
    ("expect always V.x == 1; at 2ms do send(p.i, V(1)); at 3ms do send(p.i, V(255))", "pass"),
    ("expect always V.x == 1; at 2ms do send(p.i, V(2))", "fail at 2"),
    ("do p.list[2] = 1; expect any k in 0..2: p.list[k] == 1; expect all k in 0..2: p.list[k] == 0", "fail at 0"),
]


@pytest.mark.parametrize(
    ("lines", "outcome"),
    RAMPS + REPEATS + STUBS + FIRES + FUNCTIONS + STEPS + TIMEOUTS + EVENTS + ANSWERS + MIXED + TURNS + PAST + UNKNOWNS,
)
def test_outcome(tmp_path, lines, outcome):
    result = run_cases(tmp_path, MODEL + f"case C {{ {lines} }}").results["C"]
    when = f" at {result['first'] * 1000:.9g}" if "first" in result else ""
    assert result["verdict"] + when == outcome, result["message"]


def test_nothing_of_one_case_is_left_for_the_next(tmp_path):
    cases = """
    case A { stub p.adc = 9; every 1ms do send(p.i, V(1)); ramp p.real to 9 over 1s every 1ms; fault drop p.j }
    case B { do send(p.j, V(2)); at 5ms expect p.adc() == 5 and p.total == 2 and p.real == 0 and sent("V") == 1 }
    """
    assert run_cases(tmp_path, MODEL + cases, "--jobs", 1).results["B"]["verdict"] == "pass"
