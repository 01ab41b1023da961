"""A step that sends a message twice: a condition on its field is judged at every send, and the step is still one."""

import pytest
from simulating import run_cases

MODEL = """
message GO; message OUT { v: u8 }; message ACK
component P {
  in i receives GO; out o sends OUT, ACK
  var x: u8
  on GO { x += 1; send(o, OUT(1)); send(o, OUT(200)); send(o, ACK()) }
}
component Q { in i receives OUT, ACK; var last: u8; on OUT { last = v } }
system S { part p: P; part q: Q; link p.o -> q.i }
"""
GO = "do send(p.i, GO())"


@pytest.mark.parametrize(
    ("formula", "verdict", "triggers", "violations"),
    [
        ("p receives GO implies OUT.v < 100", "fail", 1, 1),
        ("p receives GO implies OUT.v > 100", "fail", 1, 1),
        ("p receives GO implies OUT.v > 200", "fail", 1, 1),
        ("p receives GO implies OUT.v > 0", "pass", 1, 0),
        ("p receives GO implies p.x == 0", "fail", 1, 1),
        ("p sends OUT implies p sends ACK", "pass", 2, 0),
        ("rises(p.x == 1) implies OUT.v < 100", "fail", 1, 1),
        ("changes(p.x) implies OUT.v < 100", "fail", 1, 1),
        ("p sends OUT implies previous p.x == 0", "pass", 2, 0),
        ("p sends OUT leads to p sends ACK within 5ms", "pass", 2, 0),
        ("p receives GO leads to OUT.v == 1 within 5ms", "pass", 1, 0),
        ("p receives GO leads to OUT.v == 200 within 5ms", "pass", 1, 0),
        ("p receives GO leads to OUT.v == 7 within 5ms", "fail", 1, 1),
        ("rises(OUT.v > 100) leads to p sends ACK within 5ms", "pass", 1, 0),
        ("When p receives GO, p shall not satisfy OUT.v == 200 within 0ms", "fail", 1, 1),
    ],
)
def test_each_event_counts_once(archec, tmp_path, formula, verdict, triggers, violations):
    run_cases(tmp_path, MODEL + f"property R: {formula}\ncase C {{ at 3ms {GO} }}", "--trace", "run.jsonl")
    result = archec("replay", "main.arche", "run.jsonl", "--json").results["R"]
    assert (result["verdict"], result["triggers"], result["violations"]) == (verdict, triggers, violations)


@pytest.mark.parametrize(
    "requirement",
    [
        "property R: (p receives GO implies {C}) after p.x == 1",
        "property R: (p receives GO implies {C}) before q receives ACK",
        "property R: (p receives GO implies {C}) between time > 1ms and q receives ACK",
        "property R: never (p sends ACK and not {C} and age(GO) < 5ms)",
        "property R: always (p receives GO implies ({C} and eventually q receives ACK))",
        "property R: always (p receives GO implies ({C} until q receives ACK))",
        "property R: always (rises(time >= 3ms) implies (p.x == 1 and {C} or next {C}))",
        "while time > 1ms {{ property R: never (p receives GO and not {C}) }}",
        "while q.last < 255 for 2ms {{ property R: never (p receives GO and not {C}) }}",
    ],
)
@pytest.mark.parametrize(("condition", "verdict"), [("OUT.v < 100", "fail"), ("OUT.v > 0", "pass")])
def test_any_formula_sees_the_second_send(tmp_path, requirement, condition, verdict):
    text = requirement.format(C=condition) + f"\ncase C {{ verifies R; at 3ms {GO} }}"
    assert run_cases(tmp_path, MODEL + text).results["C"]["verdict"] == verdict


@pytest.mark.parametrize(
    ("condition", "verdict"), [("OUT.v < 100", "fail"), ("OUT.v > 100", "fail"), ("p sends ACK and OUT.v > 0", "pass")]
)
def test_next_is_the_whole_of_the_next_step(tmp_path, condition, verdict):
    text = f"property R: always (rises(q.last == 9) implies next ({condition}))\n"
    text += f"case C {{ verifies R; do q.last = 9; {GO} }}"
    assert run_cases(tmp_path, MODEL + text).results["C"]["verdict"] == verdict


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        ("expect p receives GO implies OUT.v < 100", "fail"),
        ("expect p receives GO implies OUT.v > 100", "fail"),
        ("expect p receives GO implies OUT.v > 0", "pass"),
        ("expect not (p sends ACK and OUT.v == 200)", "fail"),
        ("expect p sends ACK and OUT.v == 200", "pass"),
        ("expect rises(p.x == 1) and OUT.v == 200", "pass"),
        ("expect p sends OUT; expect p sends OUT", "pass"),
        ("expect p sends OUT; expect p sends OUT; expect p sends OUT", "fail"),
        ("expect p sends ACK; expect p sends ACK", "fail"),
        ("expect p sends ACK and OUT.v > 0; expect p sends ACK and OUT.v > 0", "fail"),
        ("expect p sends OUT and OUT.v > 0; expect p sends OUT and OUT.v > 0", "pass"),
        ("expect p sends OUT and (p sends OUT implies OUT.v < 100)", "fail"),
        ("expect p sends ACK and (p sends OUT implies OUT.v < 100)", "fail"),
        ("expect p sends OUT and OUT.v == 1 and p sends OUT and OUT.v == 200", "pass"),
        ("expect p sends OUT and q receives ACK and OUT.v == 1", "pass"),
        ("expect p sends OUT implies (q receives OUT and OUT.v > 100)", "fail"),
        ("expect p sends OUT implies q receives OUT", "pass"),
        ("expect p sends OUT implies q receives ACK", "fail"),
        ("expect p sends OUT implies p sends ACK", "pass"),
        ("expect p receives GO implies q receives ACK", "pass"),
        ('expect p sends OUT and sent("OUT") == 1', "fail"),
        ("expect rises(p.x == 1); expect rises(p.x == 1)", "fail"),
        ("expect q.last == 200 and (p sends OUT implies OUT.v > 0)", "pass"),
        ("expect q.last == 0 and (p sends OUT implies OUT.v > 0)", "fail"),
        ("expect q.last == 200 and (p sends OUT implies OUT.v > 1)", "fail"),
    ],
)
def test_an_expectation_sees_it_too(tmp_path, lines, verdict):
    assert run_cases(tmp_path, MODEL + f"case C {{ {GO}; {lines} }}").results["C"]["verdict"] == verdict


def test_a_failure_gives_the_values_of_the_send_that_broke_it(tmp_path):
    result = run_cases(tmp_path, MODEL + f"case C {{ {GO}; expect p sends OUT implies OUT.v > 100 }}").results["C"]
    assert result["message"].endswith(": OUT.v = 1")


def test_a_late_watch_is_told_of_a_send_that_its_step_overwrote(tmp_path):
    result = run_cases(tmp_path, MODEL + f"case C {{ {GO}; expect never OUT.v == 1 }}").results["C"]
    assert "watches only from here on" in result["message"]
