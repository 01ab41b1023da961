"""What the engine proves, when `verify` turns to it, and what it must leave open."""

import pytest
from simulating import run_on
from verifying import followed, result_of

Z3 = ("--engine", "z3", "--timeout", "60s")


def machine(fields, members, formula):
    return f"""
        message IN {{ {fields} }}
        component P {{
          in i receives IN
          {members}
        }}
        system S {{ part p: P }}
        property R: {formula}
    """


def sensor(fields, condition, contract=""):
    return machine(fields, f"var bad: bool\non IN {{ bad = {condition} }}\n{contract}", "not p.bad")


@pytest.mark.parametrize(
    ("fields", "condition", "verdict"),
    [
        ("x: u32", "x * 3 == 3000003", "fail"),
        ("x: u32", "x * 3 == 3000004", "pass"),
        ("x: u20; y: u20", "x > 1 and y > 1 and x * y == 10403", "fail"),
        ("x: f32", "x * x < -1", "pass"),
        ("x: f64 in 0..10", "x + 0.25 == 7.125", "fail"),
    ],
)
def test_verify_turns_to_it_where_the_search_only_samples(tmp_path, fields, condition, verdict):
    model = sensor(fields, condition)
    assert result_of(tmp_path, model, "R", "--engine", "explicit")["verdict"] == "inconclusive"
    result = result_of(tmp_path, model, "R")
    assert result["verdict"] == verdict, result["message"]
    if verdict == "fail":
        assert followed(tmp_path, result["trace"])["R"] == "fail"
    else:
        assert "proved by Z3, by induction" in result["message"]
        assert "at most one input a tick at p.i" in result["message"]


def test_a_counterexample_is_told_in_the_models_words(tmp_path):
    result = result_of(tmp_path, sensor("x: u32", "x * 3 == 3000003"), "R", *Z3)
    assert "receives IN(x = 1000001) at i, from outside" in "\n".join(result["details"])


@pytest.mark.slow
def test_a_counter_with_too_many_states_to_store(tmp_path):
    members = "var n: u32\nvar twice: u64\non IN { if n < 4000000000 { n += 1; twice += 2 } }"
    result = result_of(tmp_path, machine("", members, "p.twice == 2 * p.n"), "R")
    assert (result["verdict"], "by Z3" in result["message"]) == ("pass", True)


def test_it_finds_what_must_hold_in_each_state(tmp_path):
    """Only that the level is low while the pump rests makes this inductive, however long it rests."""
    members = """
        var level: u32
        var shown: u32
        states {
          state Resting, Filling, Showing
          Resting -> Filling on IN if x == 1
          Resting -> Showing on IN if x == 2 do { shown = level }
          Resting on IN do { shown = x mod 7 }
          Filling -> Resting on IN if x == 0 do { level = 0 }
          Filling on IN do { level = x }
          Showing -> Resting on IN
        }
    """
    assert result_of(tmp_path, machine("x: u32", members, "p.shown <= 100"), "R", *Z3)["verdict"] == "pass"
    spoilt = members.replace("do { level = 0 }", "do { level = level / 2 }")
    assert result_of(tmp_path, machine("x: u32", spoilt, "p.shown <= 100"), "R", *Z3)["verdict"] == "fail"


@pytest.mark.parametrize(("deadline", "verdict"), [("5000ms", "pass"), ("4999ms", "fail")])
def test_time_jumps_to_a_deadline(tmp_path, deadline, verdict):
    members = "states { state Idle, Busy; Idle -> Busy on IN; Busy -> Idle after 5s }"
    model = machine("", members, f"rises(p in Busy) leads to p in Idle within {deadline}")
    assert result_of(tmp_path, model, "R", *Z3)["verdict"] == verdict


def test_a_step_that_settles_in_a_loop(tmp_path):
    members = """
        var n: u8 in 0..20
        states { state A, B; A -> B on IN do { n = x mod 8 }; B -> B if n > 0 and n < 12 do { n += 3 }; B -> A }
    """
    assert result_of(tmp_path, machine("x: u32", members, "p.n != 14"), "R", *Z3)["verdict"] == "fail"
    assert result_of(tmp_path, machine("x: u32", members, "never p in B"), "R", *Z3)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("formula", "verdict"), [("p.total != 4", "fail"), ("not p.busy", "pass"), ("p.last != 2", "fail")]
)
def test_a_loop_too_long_to_write_out_is_seen_only_when_it_has_ended(tmp_path, formula, verdict):
    members = """
        var total: u16; var last: u16; var busy: bool
        fn add_up(n: u16) { for k in 1..400 { if k > n { return }; total += 2 } }
        on IN { let n = u16(x mod 400); busy = True; total = 0; add_up(n); busy = False; last = n }
    """
    assert result_of(tmp_path, machine("x: u32", members, formula), "R", *Z3)["verdict"] == verdict


@pytest.mark.parametrize(("answer", "verdict"), [("AX p.seen", "pass"), ("AX not p.bad", "fail")])
def test_ctl_that_speaks_of_each_run(tmp_path, answer, verdict):
    members = "var bad: bool\nvar seen: bool\non IN { seen = seen or bad; bad = x * 3 == 3000003 }"
    assert (
        result_of(tmp_path, machine("x: u32", members, f"ctl AG (p.bad implies {answer})"), "R")["verdict"] == verdict
    )


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (machine("x: u32", "var n: u32\non IN { n = x * 2 mod 4 }", "p.n == 1 implies p.n == 7"), "vacuous"),
        (machine("x: u32", "var n: u32\non IN { n = x * 2 mod 4 }", "ctl AG (p.n == 1 implies p.n == 7)"), "vacuous"),
        (sensor("x: u32; y: u32", "True", "contract { assume i.x < i.y and i.y < i.x }"), "allows it no values"),
        (machine("x: u32", "", "IN implies 10 / IN.x >= 0"), "run-time error"),
        (machine("x: u32", "var b: bool\non IN { b = x > 5 }", "eventually p.b"), "only an endless run"),
        (machine("x: u32", "var b: bool\non IN { b = x > 5 }", "ctl AG (EF p.b)"), "more than each run"),
        (sensor("x: f64", "x mod 2.0 > 5.0"), "`mod` of reals"),
        (sensor("x: u8; crc: u8 checksum xor8", "crc == 9"), "does not bear out"),
    ],
    ids=["vacuous", "vacuous-ctl", "no-input", "error", "liveness", "ctl", "real-mod", "checksum"],
)
def test_what_it_leaves_open(tmp_path, model, reason):
    result = result_of(tmp_path, model, "R", *Z3)
    assert (result["verdict"], reason in result["message"]) == ("inconclusive", True), result["message"]


def test_a_deep_counterexample_is_no_pass(tmp_path):
    model = machine("", "var n: u32\non IN { n += 1 }", "p.n != 3000000000")
    result = result_of(tmp_path, model, "R", "--engine", "z3", "--timeout", "1s")
    assert (result["verdict"], "time limit" in result["message"]) == ("inconclusive", True)


@pytest.mark.parametrize(
    ("flags", "code"), [(["--engine", "z4"], "missing-plugin"), (["--engine", "symbolic", "--faults"], "bad-option")]
)
def test_an_engine_that_cannot_be_used(tmp_path, flags, code):
    run = run_on(tmp_path, sensor("x: u8", "False"), "verify", "--json", *flags)
    assert (run.status, run.codes) == (2, [code])


def test_without_the_plugin_the_search_stands_alone(archec, write):
    write("main.arche", sensor("x: u32", "x * 3 == 3000004"))
    write("pipeline.yaml", "model: main.arche\nplugins: {only: [arche, verify, text, json]}\nsteps: [verify]\n")
    assert archec("run", "pipeline.yaml", "--json").results["R"]["verdict"] == "inconclusive"


def test_a_message_that_a_composite_passes_in_is_no_deadlock(tmp_path):
    model = """
        message IN
        component Inner { in i receives IN; states { state Waiting } }
        component Box { in i receives IN; part inner: Inner; link i -> inner.i }
        system S { part box: Box }
    """
    assert result_of(tmp_path, model, "deadlock", *Z3)["verdict"] == "pass"


def test_where_it_is_left_out_an_open_result_names_it(archec, write):
    write("main.arche", sensor("x: u32", "x * 3 == 3000004"))
    write("p.yaml", "plugins: { only: [arche, verify, json] }\nsteps: [verify: { ids: [R] }]\n")
    result = archec("run", "p.yaml", "--json").results["R"]
    assert result["verdict"] == "inconclusive"
    assert "`engine/z3` may settle it, and `plugins.only` leaves that out" in result["message"]
