"""`refines NAME`, for composites and for machines."""

import os

import pytest
from random_models import TINY, generate, to_arche

MESSAGES = "message ask { n: u8 }\nmessage inner\nmessage answer\nmessage alarm\nmessage stop\n"
PORTS = "in i receives ask, stop; out o sends answer, alarm"
SERVING = "loop { receive ask; send answer }"
FRONT = "loop { receive ask; send inner }"
BACK = "loop { receive inner; send answer }"


@pytest.fixture
def judge(archec, write):
    def run(text):
        write("main.arche", MESSAGES + text)
        return archec("verify", "--interfaces", "--json").results

    return run


def composite(protocol=SERVING, front=FRONT, back=BACK, links="link i -> front.i; link back.o -> o"):
    return f"""
component Front {{ in i receives ask, stop; out m sends inner; out o sends answer; protocol {{ {front} }} }}
component Back {{ in m receives inner; in i receives ask; out o sends answer, alarm; protocol {{ {back} }} }}
component Whole {{
  {PORTS}; part front: Front; part back: Back; link front.m -> back.m; {links}
  protocol {{ {protocol} }}
}}
"""


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"front": "loop { alt { receive ask; internal think; send inner } or { receive stop } }"},
        {"protocol": "loop { receive ask; alt { send answer } or { send alarm } }"},
        {
            "protocol": "loop { receive ask; send answer; internal rest }",
            "back": BACK.replace(" }", "; internal tidy }"),
        },
    ],
    ids=["the same", "more inputs and silent moves", "fewer outputs", "both pause"],
)
def test_a_composite_refines(judge, change):
    results = judge(composite(**change))
    assert {id: result["verdict"] for id, result in results.items()} == {
        "compatible Whole": "pass",
        "refines Whole": "pass",
    }


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"back": BACK + "; receive ask"}, "share no input: `front` and `back` both receive `ask`"),
        ({"front": FRONT + "; send answer"}, "share no output: `front` and `back` both send `answer`"),
        ({"front": "internal a; " + FRONT, "back": BACK + "; internal a"}, "share no internal action"),
        ({"protocol": SERVING + "; receive stop"}, "accept at least its inputs: no link brings `stop`"),
        ({"links": "link back.o -> o"}, "accept at least its inputs: no link brings `ask`"),
        ({"back": BACK + "; send alarm"}, "produce at most its outputs: `back.o` sends `alarm`"),
        ({"links": "link i -> front.i"}, "produce at most its outputs: `back.o` sends `answer`"),
        ({"front": FRONT + "; send inner; send inner"}, "must be compatible: `front` can send `inner`"),
    ],
)
def test_a_broken_condition_is_named(judge, change, named):
    result = judge(composite(**change))["refines Whole"]
    assert result["verdict"] == "fail"
    assert named in result["message"]


def test_an_output_too_many_has_its_run(judge):
    result = judge(composite(back="loop { receive inner; send answer; send answer }"))["refines Whole"]
    assert result["verdict"] == "fail"
    assert "cannot" in result["message"]
    assert [" ".join(line.split()) for line in result["details"][1:4]] == [
        "the environment sends ask to front",
        "front sends inner to back",
        "back sends answer to the environment",
    ]


def test_an_input_that_would_have_to_be_held_back_has_its_reason(judge):
    result = judge(composite(back="loop { receive inner; send answer; internal tidy }"))["refines Whole"]
    assert "its protocol takes `ask` at `i`, and it cannot: then `front` can send `inner`" in result["message"]


def test_the_protocol_is_not_determinised(judge):
    """Its runs are the same, but the parts choose later than it does."""
    early = "alt { receive ask; send answer } or { receive ask; send alarm }"
    result = judge(composite(early, "receive ask; send inner", "receive inner; alt { send answer } or { send alarm }"))
    assert result["refines Whole"]["verdict"] == "fail"
    assert "another branch" in result["refines Whole"]["details"][-1]


def test_a_pass_by_a_protocol_that_is_not_kept_is_no_pass(judge):
    results = judge(composite(front="receive ask; send inner") + "system S { part whole: Whole }")
    assert (results["refines Whole"]["verdict"], results["compatible S"]["verdict"]) == ("fail", "inconclusive")


def machine(code, protocol=SERVING):
    return f"component M {{\n {PORTS}\n {code}\n protocol {{ {protocol} }}\n}}\n"


def states(*lines):
    return "states { state A, B, C; " + "; ".join(lines) + " }"


ANSWER = "do { send(o, answer()) }"
ALARM = "do { send(o, alarm()) }"
KEEP = {
    "in the same step": states(f"A on ask {ANSWER}"),
    "later": states("A -> B on ask", f"B -> A after 5ms {ANSWER}"),
    "by an entry and a raised event": "event e; " + states("A -> B on ask do { raise(e) }", f"B -> A on e {ANSWER}"),
    "by a handler": "on ask { reply() }; fn reply() { send(o, answer()) }; " + states(),
    "guards that leave no gap": states(
        f"A on ask if n > 5 {ANSWER}", f"A on ask if n <= 5 {ANSWER}", f"A on ask else {ALARM}"
    ),
    "a flag that is never set": "var bad = False; " + states(f"A on ask if bad {ALARM}", f"A on ask {ANSWER}"),
    "a count that nothing reads": "var k: u32 = 0; on ask { k += 1 }; " + states(f"A on ask {ANSWER}"),
    "a count that wraps": "var k: u8 = 0; on ask { k = (k + 1) mod 3 }; "
    + states(f"A on ask if k > 2 {ALARM}", f"A on ask {ANSWER}"),
    "a timer that is stopped": states(f"A on ask {ANSWER}", f"C -> A after 1ms {ALARM}"),
}
BREAK = {
    "answers unasked": states(f"A on ask {ANSWER}", f"A maybe {ANSWER}"),
    "answers twice": states("A on ask do { for k in 0..1 { send(o, answer()) } }"),
    "serves once": states(f"A -> B on ask {ANSWER}"),
    "is busy for a while": states(f"A -> B on ask {ANSWER}", "B -> A after 5ms"),
    "for one value": states(f"A on ask if n == 77 {ALARM}", f"A on ask {ANSWER}"),
    "by a guard in words": states(f'A on ask if "hot" {ALARM}', f"A on ask {ANSWER}"),
    "by what is hand-written": "extern fn adc() -> u8; "
    + states(f"A on ask if adc() > 200 {ALARM}", f"A on ask {ANSWER}"),
    "at the third time": "var k: u8 = 0; " + states("A on ask if k < 3 do { k += 1; send(o, answer()) }"),
    "after very many": "var k: u32 = 0; on ask { k += 1 }; "
    + states(f"A on ask if k == 100000 {ALARM}", f"A on ask {ANSWER}"),
    "by an array": "var seen: bool[3]; on ask { seen[n] = True }; "
    + states(f"A on ask if seen[0] and seen[2] {ALARM}", f"A on ask {ANSWER}"),
    "by a task": "task t { await wait(1s); send(o, alarm()) }; " + states(f"A on ask {ANSWER}"),
    "by a periodic function": "fn f() every 1s { send(o, answer()) }; " + states(f"A on ask {ANSWER}"),
    "at its start": "init { send(o, answer()) }; " + states(f"A on ask {ANSWER}"),
    "by a handler beside its protocol": "on stop { send(o, alarm()) }; on ask { send(o, alarm()) }",
}


@pytest.mark.parametrize("how", [*KEEP, *BREAK])
def test_a_machine_is_held_to_its_protocol(judge, how):
    result = judge(machine((KEEP | BREAK)[how]))["refines M"]
    assert result["verdict"] == ("pass" if how in KEEP else "fail"), result["message"]


@pytest.mark.parametrize(("back", "verdict"), [("B -> A after 5ms", "pass"), ("B -> C after 5ms", "fail")])
def test_a_machine_may_not_die_where_its_protocol_pauses(judge, back, verdict):
    assert (
        judge(machine(states("A -> B on ask", back), "loop { receive ask; internal work }"))["refines M"]["verdict"]
        == verdict
    )


@pytest.mark.parametrize(
    ("line", "verdict"), [(f"A on ask {ANSWER}", "pass"), (f"A on ask {ALARM}", "fail"), ("", "fail")]
)
def test_an_input_beside_an_internal_is_checked(judge, line, verdict):
    protocol = "loop { alt { receive ask; send answer } or { internal check; send alarm; send alarm } }"
    assert judge(machine(states(line), protocol))["refines M"]["verdict"] == verdict


def test_a_pass_names_the_inputs_that_a_protocol_leaves_out(judge):
    text = machine(states(f"A on ask {ANSWER}", f"A on stop {ALARM}")) + "system S { part m: M }"
    assert all("never gives `stop` to a `M`" in result["message"] for result in judge(text).values())
    text = composite(back="loop { alt { receive inner } or { receive stop }; send answer }")
    assert (
        "never gives `stop` to a `Back`" in judge(text.replace("ask; out o", "stop; out o"))["refines Whole"]["message"]
    )


def test_a_failure_names_a_variable_that_was_not_followed(judge):
    assert "any value was taken for `M.k`" in judge(machine(BREAK["after very many"]))["refines M"]["message"]


def test_a_pass_mentions_a_guard_that_discards_and_an_output_that_never_comes(judge):
    message = judge(machine(states("A on ask if n > 5")))["refines M"]["message"]
    assert "never `answer`" in message
    assert "a guard of `M` may still discard" in message


def test_a_machine_has_the_automaton_of_the_like_protocol(judge):
    code = states("A -> B on ask", f"B -> C sometime {ANSWER}", "C -> B on ask")
    result = judge(f"component M {{ {PORTS}; {code} }}\nsystem S {{ part m: M }}")["compatible S"]
    assert (result["states"], result["transitions"]) == (2, 2)


def test_a_heartbeat_needs_no_transition(judge):
    dog = "component Dog { in i receives inner stale-after 5ms; states { state A, B; A -> B on stale i } }\n"
    heart = "component Heart { out o sends inner; fn beat() every 1ms { send(o, inner()) } }\n"
    assert (
        judge(dog + heart + "system S { part d: Dog; part h: Heart; link h.o -> d.i }")["compatible S"]["verdict"]
        == "pass"
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("ARCHEC_SEEDS", "8"))))
def test_any_model_gets_a_verdict(archec, write, seed):
    write("main.arche", to_arche(generate(seed, size=TINY)))
    run = archec("verify", "--interfaces", "--json")
    assert run.status in (0, 1)
    assert any(id.startswith("compatible ") for id in run.results)
