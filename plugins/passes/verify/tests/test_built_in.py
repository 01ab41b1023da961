"""The checks that every model gets."""

import pytest
from simulating import verdicts
from verifying import followed, moves_in, result_of, verify


def machine(states, members=""):
    return f"""message IN {{ x: u16 }}; message OUT
    component P {{ {members}\nstates {{ {states} }} }}
    system S {{ part p: P }}"""


OPEN = "in i receives IN; out o sends OUT; var v: u16"


@pytest.mark.parametrize(
    ("states", "members", "verdict"),
    [
        ("state A, B; A -> B sometime", "", "fail"),
        ("state A; state B { pseudo final }; A -> B sometime", "", "pass"),
        ("state A; state B { pseudo end }; A -> B maybe", "", "pass"),
        ("state A, Safe; * -> Safe on IN", OPEN, "pass"),
        ("state A, B; A -> B after 5ms; B -> A after 5ms", "", "pass"),
        ("state A, B; A -> B after 5ms if False", "", "fail"),
        ("state A, B; A -> B on IN", OPEN, "fail"),
        ("state A, B; A -> B on IN; B -> A on IN if x == 40000", OPEN, "pass"),
        ("state A; A on IN do { v = x }", OPEN, "pass"),
        ("state A; A on IN do { v = 7 }", OPEN, "fail"),
        ("state A; A on IN do { send(o, OUT()) }", OPEN, "pass"),
        ("region X { state A; state B { pseudo end }; A -> B sometime }; region Y { state C }", "", "fail"),
        ("state A", "fn tick() every 1ms { }", "pass"),
    ],
)
def test_deadlock(tmp_path, states, members, verdict):
    assert result_of(tmp_path, machine(states, members), "deadlock")["verdict"] == verdict


def test_two_protocols_that_wait_for_each_other(tmp_path):
    model = """message A; message B
    component X { in i receives B; out o sends A; protocol { send A; receive B } }
    component Y { in i receives A; out o sends B; protocol { receive A; ANSWER } }
    system S { part x: X; part y: Y; link x.o -> y.i; link y.o -> x.i }"""
    assert result_of(tmp_path, model.replace("ANSWER", "send B"), "deadlock")["verdict"] == "pass"
    result = result_of(tmp_path, model.replace("ANSWER", "receive A; send B"), "deadlock")
    assert (result["verdict"], len(moves_in(tmp_path, result))) == ("fail", 2)


def test_the_counter_of_an_input_keeps_nothing_alive(tmp_path):
    model = """message IN { alive: u2 counter }
    component P { in i receives IN; states { state A, B; A -> B on IN if alive > 3 } }
    system S { part p: P }"""
    assert result_of(tmp_path, model, "deadlock")["verdict"] == "fail"


def test_a_protocol_is_stuck_while_another_part_goes_on(tmp_path):
    model = """message A; message B
    component X { in i receives B; out o sends A; protocol { send A; receive B } }
    component Y { in i receives A; out o sends B; fn blink() every 1ms { }; on A { if ANSWERS { send(o, B()) } } }
    system S { part x: X; part y: Y; link x.o -> y.i; link y.o -> x.i }
    const ANSWERS = True"""
    assert result_of(tmp_path, model, "stuck-machine")["verdict"] == "pass"
    assert result_of(tmp_path, model, "stuck-machine", "--define", "ANSWERS=False")["verdict"] == "fail"


BLINKS = "region Lamp { state On, Off; On -> Off after 5ms; Off -> On after 5ms }"


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ("state A, B; A -> B maybe; B -> A maybe", "pass"),
        ("state A, B; A -> B maybe", "fail"),
        ("state A; state B { pseudo end }; A -> B maybe", "pass"),
        ("state A, B; A -> B maybe; B -> A maybe if in On and in Off", "fail"),
        ("state A, B; A -> B maybe; B -> A maybe if in Off", "pass"),
        ("state A", "pass"),
    ],
)
def test_a_stuck_region_beside_one_that_goes_on(tmp_path, other, verdict):
    run = verify(tmp_path, machine(f"{BLINKS}; region Other {{ {other} }}"))
    assert (run.results["deadlock"]["verdict"], run.results["stuck-machine"]["verdict"]) == ("pass", verdict)
    if verdict == "fail":
        assert "p is in Other.B" in run.results["stuck-machine"]["message"]


@pytest.mark.parametrize(
    ("latency", "guard", "verdict"),
    [("0ms", "True", "fail"), ("0ms..1ms", "True", "fail"), ("1ms", "True", "pass"), ("0ms", "x < 9", "pass")],
)
def test_time_that_stops(tmp_path, latency, guard, verdict):
    model = f"""message BALL {{ x: u4 }}
    component Player {{ param serves: bool = False; in i receives BALL; out o sends BALL
      init {{ if serves {{ send(o, BALL(0)) }} }}; on BALL {{ if {guard} {{ send(o, BALL(min(x + 1, 15))) }} }} }}
    system S {{ part a: Player(serves = True); part b: Player
      link a.o -> b.i; link b.o -> a.i {{ latency {latency} }} }}"""
    assert result_of(tmp_path, model, "livelock")["verdict"] == verdict


@pytest.mark.parametrize(
    ("transitions", "verdict"),
    [
        ("Try -> Work sometime; Work -> Try sometime", "pass"),
        ("Try -> Work sometime; Work -> Try sometime; Try -> Back sometime; Back -> Try sometime", "fail"),
        ("Try -> Work sometime; Work -> Try sometime; Try maybe do { v = 1 - v }", "pass"),
        ("Try -> Work maybe; Work -> Try sometime; Try maybe do { v = 1 - v }", "fail"),
    ],
)
def test_progress(tmp_path, transitions, verdict):
    model = machine(f"state Try, Back; state Work {{ progress }}; {transitions}", "var v: u1")
    assert result_of(tmp_path, model, "livelock")["verdict"] == verdict


@pytest.mark.parametrize(
    ("action", "error"),
    [
        ("small = x", "outside the range of `small`"),
        ("if x < 200 { small = x }", None),
        ("v = 100 / (x & 3)", "division by zero"),
        ("v = 100 / ((x & 3) + 1)", None),
        ("if x <= 4 { list[x] = True }", "the index 4"),
        ("if x < 4 { list[x] = True }", None),
        ("assert x != 31000", "assert"),
        ("for a in 0..20000 { for b in 0..20000 { list[0] = True } }", "passes of loops"),
        ("small += 1", "outside the range of `small`"),
    ],
)
def test_run_time_errors(tmp_path, action, error):
    model = machine("state A", f"{OPEN}; var small: u8; var list: bool[4]; on IN {{ {action} }}")
    result = result_of(tmp_path, model, "runtime-error")
    assert result["verdict"] == ("fail" if error else "pass"), result["message"]
    if error:
        assert error in result["message"]
        assert followed(tmp_path, result["trace"])["runtime-error"] == "fail"


def test_a_requirement_is_checked_beyond_a_run_time_error(tmp_path):
    """Firmware goes on, with the nearest bound."""
    model = machine("state A, B; A -> B on IN do { v = 70000 + x }", OPEN) + "\nproperty P: p.v != 65535"
    result = result_of(tmp_path, model, "P")
    assert result["verdict"] == "fail"
    assert followed(tmp_path, result["trace"])["P"] == "fail"


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        ("latency 3ms; queue 4", "pass"),
        # The fourth may be sent before the first is taken.
        ("latency 3ms; queue 3", "fail"),
        ("latency 3ms; queue 3; lossy", "pass"),
        ("latency 1ms..4ms; queue 4", "fail"),
    ],
)
def test_queue_overflow(tmp_path, link, verdict):
    model = f"""message M
    component A {{ out o sends M; fn tick() every 1ms {{ send(o, M()) }} }}
    component B {{ in i receives M }}
    system S {{ part a: A; part b: B; link a.o -> b.i {{ {link} }} }}"""
    result = result_of(tmp_path, model, "queue-overflow")
    assert result["verdict"] == verdict
    if verdict == "fail":
        assert followed(tmp_path, result["trace"])["queue-overflow"] == "fail"


@pytest.mark.parametrize(
    ("value", "verdict"),
    [("min(x, 100)", "pass"), ("min(x, 101)", "fail"), ("x", "fail"), ("x > 100 ? 0 : x", "pass"), ("x / 655", "pass")],
)
def test_field_ranges(tmp_path, value, verdict):
    model = f"""message IN {{ x: u16 }}; message OUT {{ y: u16 in 0..100 }}
    component P {{ in i receives IN; out o sends OUT; on IN {{ send(o, OUT({value})) }} }}
    system S {{ part p: P }}"""
    result = result_of(tmp_path, model, "range OUT.y")
    assert result["verdict"] == verdict
    if verdict == "fail":
        assert followed(tmp_path, result["trace"])["range OUT.y"] == "fail"


def test_guarantees_and_chains_are_checked_and_assumptions_only_if_named(tmp_path):
    model = """message ASK { period 50ms }; message CMD { x: u8 }
    component A { in i receives ASK; out o sends CMD; on ASK { send(o, CMD(7)) }
      contract { guarantee o.x < 8; guarantee o.x < 7 } }
    component B { in i receives CMD; contract { assume i.x < 5 } }
    system S { part a: A; part b: B; link a.o -> b.i { latency 1ms..5ms } }
    chain FAST { from a receives ASK; to b receives CMD; budget 4ms }
    chain SLOW { from a receives ASK; to b receives CMD; budget 5ms }"""
    run = verify(tmp_path, model)
    assert "`contract b #1` was not checked" in run.diagnostics[-1]["message"]
    assert verdicts(run) == {
        "FAST": "fail",
        "SLOW": "pass",
        "contract a #1": "pass",
        "contract a #2": "fail",
        **dict.fromkeys(["deadlock", "stuck-machine", "livelock", "runtime-error", "queue-overflow"], "pass"),
    }
    assert result_of(tmp_path, model, "contract b #1")["verdict"] == "fail"


def test_the_shortest_overflow_of_any_link(tmp_path):
    model = """message M
    component A { param burst: u8 = 1; out o sends M
      fn tick() every 1ms { for i in 1..2 { if i <= burst { send(o, M()) } } } }
    component B { in i receives M }
    system S { part slow: A; part fast: A(burst = 2); part b: B
      link slow.o -> b.i { latency 5ms; queue 1 }; link fast.o -> b.i { latency 5ms; queue 1 } }"""
    result = result_of(tmp_path, model, "queue-overflow")
    assert (result["details"][0], len(moves_in(tmp_path, result))) == ("a shortest run, of 1 step:", 1)
