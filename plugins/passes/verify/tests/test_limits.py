"""At a limit it stops, says how far it got, and claims nothing."""

import pytest
from simulating import run_on
from verifying import followed, result_of, verify

EXPLICIT = ("--engine", "explicit")

# 2^32 states, of which the bad one lies 3 steps, or else 40,000 steps, from the start.
COUNTERS = """const BAD = 3
component P {
  var x: u16; var y: u16; var bad: bool
  states { state A
    A maybe if x < 65535 do { x += 1 }
    A maybe if y < 65535 do { y += 1 }
    A maybe if BAD >= 0 and x + y == BAD do { bad = True }
    A maybe if x + y < 0 do { bad = True }
  }
}
system S { part p: P }
property P: not (p.bad or p.x + p.y > 200000)
property QUICK: p in A
"""


@pytest.mark.parametrize(
    ("flag", "value", "words"), [("--max-memory", "8MB", "8 MB of memory"), ("--timeout", "0.2", "time limit")]
)
def test_a_limit_is_inconclusive(tmp_path, flag, value, words):
    run = verify(tmp_path, COUNTERS, "P", "QUICK", "--define", "BAD=-1", flag, value, *EXPLICIT)
    result = run.results["P"]
    assert (run.status, result["verdict"], run.results["QUICK"]["verdict"]) == (0, "inconclusive", "pass")
    for said in (words, f"{result['states']:,} states", "no run of up to", "`p.x`", "`p.y`", flag):
        assert said in result["message"]


def test_what_fails_within_the_limit_fails(tmp_path):
    assert result_of(tmp_path, COUNTERS, "P", "--max-memory", "1")["verdict"] == "fail"


@pytest.mark.slow
def test_bitstate_gets_further(tmp_path):
    flags = ("--define", "BAD=40000", "--max-memory", "16MB")
    assert result_of(tmp_path, COUNTERS, "P", *flags, *EXPLICIT)["verdict"] == "inconclusive"
    result = result_of(tmp_path, COUNTERS, "P", *flags, "--bitstate")
    assert result["verdict"] == "fail"
    assert followed(tmp_path, result["trace"], *flags[:2])["P"] == "fail"
    assert len(result["details"]) < 200


def test_bitstate_never_passes(tmp_path):
    run = verify(tmp_path, COUNTERS, "QUICK", "livelock", "queue-overflow", "--bitstate")
    assert [result["verdict"] for result in run.results.values()] == ["inconclusive"] * 3


def test_a_loop_is_found_in_a_graph_that_is_not_whole(tmp_path):
    model = COUNTERS + "property L: eventually p.x + p.y == 70000"
    assert result_of(tmp_path, model, "L", "--max-memory", "4MB")["verdict"] == "fail"


def test_ctl_is_not_judged_on_a_graph_that_is_not_whole(tmp_path):
    model = COUNTERS + "property C: ctl EF p.x + p.y == 70000"
    assert result_of(tmp_path, model, "C", "--max-memory", "4MB")["verdict"] == "inconclusive"


def test_a_move_with_too_many_ways_is_named(tmp_path):
    model = """message M
    component A { out o sends M; init { send(o, M()) } }; component B { in i receives M }
    system S { part a: A; part b: B; link a.o -> b.i { latency 1us..10min } }"""
    result = result_of(tmp_path, model, "queue-overflow", "--max-memory", "8MB", *EXPLICIT)
    assert result["verdict"] == "inconclusive"
    assert "the latency of the link a.o -> b.i in one step" in result["message"]


def test_more_sets_of_faults_than_there_is_time_for(tmp_path):
    model = """message M
    component Relay { in i receives M; out o sends M; on M { send(o, M()) } }
    system S { part r[30]: Relay; for i in 0..28 { link r[i].o -> r[i + 1].i { latency 1ms; lossy } } }
    property P: r[0] receives M precedes r[29] sends M"""
    result = result_of(tmp_path, model, "P", "--faults=all", "--max-faults", "20", "--timeout", "300ms")
    assert (result["verdict"], "cut-sets" in result) == ("inconclusive", False)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--max-memory", "lots"], "`lots` is none"),
        (["--max-memory", "0"], "`0` is none"),
        (["--timeout", "0s"], "more than zero"),
        (["--tick", "0ms"], "more than zero"),
        (["--tick", "3ms"], "does not divide 10ms"),
        (["--faults", "--max-faults", "0"], "1 or more"),
        (["--horizon", "4"], "add `--conflicts`"),
        (["--max-faults", "3"], "add `--faults`"),
        (["--conflicts", "--faults"], "does not go with"),
        (["--meaning", "--conflicts"], "does not go with"),
        (["dedlock"], "did you mean `deadlock`"),
    ],
)
def test_options_that_cannot_be_used(tmp_path, flags, words):
    model = "component P { states { state A, B; A -> B after 10ms } }\nsystem S { part p: P }"
    run = run_on(tmp_path, model, "verify", *flags)
    assert run.status == 2
    assert words in run.stdout + run.stderr


def test_a_model_with_errors_is_not_checked(tmp_path):
    run = run_on(tmp_path, "system S { part p: Missing }", "verify", "--json")
    assert (run.status, [result["verdict"] for result in run.results.values()]) == (1, ["skip"])
