"""Cases that would never end, and warnings about the runs."""

import pytest
from simulating import errors, run_cases, run_on, verdicts

TICKING = "component P { fn tick() every 1ms { } }\nsystem S { part p: P }\n"
NEXT = "case NEXT { expect true }\n"


def test_a_case_may_take_exactly_the_limit(tmp_path):
    model = TICKING + "case C { at 90ms expect true }"  # The start, and a tick in each of 100 ms.
    assert run_cases(tmp_path, model, "--max-steps", 101).results["C"]["verdict"] == "pass"
    result = run_cases(tmp_path, model, "--max-steps", 100).results["C"]
    assert (result["verdict"], result["steps"]) == ("error", 100)
    assert "100 steps" in result["message"] and "--max-steps" in result["message"]


@pytest.mark.parametrize("line", ["wait 1h", "within 1h expect false", "expect at 1h: true", "every 1ns do p.tick()"])
def test_the_next_case_still_runs(tmp_path, line):
    run = run_cases(tmp_path, TICKING + f"case LONG {{ {line} }}\n" + NEXT, "--max-steps", 50, "--jobs", 1)
    assert (run.status, verdicts(run)) == (1, {"LONG": "error", "NEXT": "pass"})


@pytest.mark.parametrize("limit", ["0", "-1", "many", "1.5", "99999999999999999999"])
def test_a_wrong_limit(tmp_path, limit):
    run = run_on(tmp_path, TICKING + NEXT, "test", "--json", f"--max-steps={limit}")
    assert (run.status, run.results) == (2, {})
    assert "max-steps" in run.diagnostics[0]["message"]


RALLY = """
message BALL
component P { in i receives BALL; out o sends BALL; on BALL { send(o, BALL()) } }
system S { part a: P; part b: P; link a.o -> b.i; link b.o -> a.i }
case C { at 3ms do send(a.o, BALL()); expect true }
"""
SPINNING = """
component P { var go: bool; states { state A, B; A -> B if go; B -> A } }
system S { part p: P }
case C { at 3ms do p.go = True; expect true }
"""
NO_DELAY = """
component P { var go: bool; states { state A, B; A -> B if go; B -> B after 0ms } }
system S { part p: P }
case C { at 3ms do p.go = True; expect true }
"""


@pytest.mark.parametrize("model", [RALLY, SPINNING, NO_DELAY], ids=["messages", "transitions", "timers"])
def test_time_that_stands_still(tmp_path, model):
    run = run_cases(tmp_path, model + NEXT, "--max-steps", 10_000)
    assert (verdicts(run), run.results["C"]["first"]) == ({"C": "error", "NEXT": "pass"}, 0.003)


def test_the_help_states_the_default_limit(archec):
    assert "10000000" in archec("test", "--help").stdout


def test_a_huge_loop_is_an_error_with_a_place(tmp_path):
    model = """component P { fn spin() { for a in 0..1000000 { for b in 0..1000000 { n = 1 - n } } }; var n = 0 }
    system S { part p: P }
    case C { do p.spin(); expect true }
    """
    run = run_cases(tmp_path, model + NEXT)
    assert verdicts(run) == {"C": "error", "NEXT": "pass"}
    assert run.results["C"]["message"].startswith("main.arche:")


def test_a_long_silence_takes_no_steps(tmp_path):
    result = run_cases(tmp_path, "component P\nsystem S { part p: P }\ncase C { at 9000h expect true }").results["C"]
    assert (result["verdict"], result["steps"]) == ("pass", 1)


def overflowing(settings):
    return f"""message M
    component A {{ out o sends M; init {{ for k in 1..5 {{ send(o, M()) }} }} }}
    component B {{ in i receives M }}
    system S {{ part a: A; part b: B; link a.o -> b.i {{ {settings} }} }}
    case C {{ expect received("M") == 2 }}
    """


def test_an_overflow_is_a_warning(tmp_path):
    run = run_cases(tmp_path, overflowing("queue 2"))
    assert (run.status, run.codes, verdicts(run)) == (0, ["queue-overflow"], {"C": "pass"})
    assert "lost 3" in run.diagnostics[0]["message"]


def test_deny_makes_it_an_error(tmp_path):
    run = run_on(tmp_path, overflowing("queue 2"), "test", "--json", "--deny", "warning")
    assert (run.status, [found["code"] for found in errors(run)]) == (1, ["queue-overflow"])


def test_a_lossy_link_leaves_nothing_to_deny(tmp_path):
    run = run_cases(tmp_path, overflowing("queue 2; lossy"), "--deny", "warning")
    assert (run.status, run.codes) == (0, [])


def test_of_many_faults_of_one_kind_each_replaces_the_one_before(tmp_path):
    lines = "".join(f"fault stuck p.i x={k}; do send(p.i, V(-1)); expect p.n == {k}\n" for k in range(2000))
    model = (
        "message V { x: i32 }\ncomponent P { in i receives V; var n: i32; on V { n = x } }\nsystem S { part p: P }\n"
    )
    assert verdicts(run_cases(tmp_path, model + f"case C {{ {lines} }}")) == {"C": "pass"}
