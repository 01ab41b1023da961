"""Which cases run, and models that leave little or nothing to run."""

import pytest
from simulating import ECHO, errors, run_cases, run_on, verdicts

CASES = """
test-plan TP-A { case TC-1 { expect true }; case TC-2 { expect true }; case TC-10 { expect true } }
test-plan TP-AB { case TC-1 { expect true } }
case ALONE { expect false }
"""


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        ([], "TP-A/TC-1 TP-A/TC-2 TP-A/TC-10 TP-AB/TC-1 ALONE"),
        (["TP-A/TC-1"], "TP-A/TC-1"),
        (["TP-A"], "TP-A/TC-1 TP-A/TC-2 TP-A/TC-10"),
        (["TC-1"], "TP-A/TC-1 TP-AB/TC-1"),
        (["ALONE"], "ALONE"),
        (["TP-A/TC-?"], "TP-A/TC-1 TP-A/TC-2"),
        (["*/TC-1*"], "TP-A/TC-1 TP-A/TC-10 TP-AB/TC-1"),
        (["ALONE", "TC-2", "TP-A/TC-2"], "TP-A/TC-2 ALONE"),
    ],
)
def test_choosing(tmp_path, names, chosen):
    run = run_cases(tmp_path, ECHO + CASES, *names)
    assert [result["id"] for result in run.json["results"]] == chosen.split()
    assert run.status == ("ALONE" in chosen)


@pytest.mark.parametrize("names", [["TP-B"], ["TP-A", "X*"], ["tp-a"], ["TP-AB/TC-2"]])
def test_a_name_that_matches_nothing_stops_the_run(tmp_path, names):
    run = run_on(tmp_path, ECHO + CASES, "test", "--json", *names)
    assert (run.status, run.codes, run.results) == (2, ["unresolved"], {})


def test_a_misspelt_name_gets_the_nearest(tmp_path):
    assert "`ALONE`" in run_on(tmp_path, ECHO + CASES, "test", "--json", "ALOEN").diagnostics[0]["mend"]


def test_a_pipeline_chooses_cases(archec, write):
    write("main.arche", ECHO + CASES)
    run = archec("run", write("pipeline.yaml", "steps:\n  - test: { cases: [TP-AB, TC-2] }"), "--json")
    assert list(run.results) == ["TP-A/TC-2", "TP-AB/TC-1"]


def test_main_arche_is_the_default_model(archec, write):
    write("main.arche", ECHO + "case C { expect p.n == 0 }")
    assert verdicts(archec("test", "--json")) == {"C": "pass"}


@pytest.mark.parametrize("name", ["T/TC-1.2", "TC-1.2", "T"])
def test_also_where_cases_are_named(archec, write, name):
    write("main.arche", ECHO + "test-plan T { case TC-1.2 { expect true } }\ncase OTHER { expect false }")
    assert verdicts(archec("test", name, "--json")) == {"T/TC-1.2": "pass"}


def test_define_reaches_the_cases(tmp_path):
    model = "const K = 1\ncase C { expect K == 2 }"
    assert verdicts(run_cases(tmp_path, model)) == {"C": "fail"}
    assert verdicts(run_cases(tmp_path, model, "--define", "K=2")) == {"C": "pass"}


def test_no_case_of_a_model_with_errors_runs(tmp_path):
    run = run_on(tmp_path, ECHO + "case A { expect true }\ncase B { expect p.missing == 0 }", "test", "--json")
    assert (run.status, run.codes, list(verdicts(run).values())) == (1, ["unresolved"], ["skip"])


def test_a_case_that_cannot_be_run_does_not_stop_the_others(tmp_path):
    run = run_on(tmp_path, ECHO + "case A { fault delay p.i }\ncase B { expect true }", "test", "--json")
    assert verdicts(run) == {"A": "error", "B": "pass"}
    assert [(found["code"], found["line"]) for found in errors(run)] == [("bad-fault", 4)]


def test_no_cases_is_a_warning_that_can_be_denied(tmp_path):
    run = run_cases(tmp_path, ECHO)
    assert (run.status, run.codes, run.results) == (0, ["nothing-to-check"], {})
    assert run_on(tmp_path, ECHO, "test", "--deny", "warning").status == 1


def test_function_tests_need_no_system(tmp_path):
    model = "fn twice(x: i32) -> i32 { return 2 * x }\ncase A { expect twice(2) == 4 }; case B { expect twice(2) == 5 }"
    assert verdicts(run_cases(tmp_path, model)) == {"A": "pass", "B": "fail"}


SYSTEMS = """
component P { param k: u8; var n: u8 = k }
system One { part p: P(k = 1) }
system Two { part p: P(k = 2); part q: P(k = 2) }
case OF-P { expect p.n == 1 }
case OF-Q { expect q.n == 2 }
"""


def test_one_of_several_systems_must_be_chosen(tmp_path):
    run = run_on(tmp_path, SYSTEMS, "test", "--json")
    assert (run.status, run.codes) == (2, ["several-systems"])


def test_cases_run_on_the_chosen_system(tmp_path):
    assert verdicts(run_cases(tmp_path, SYSTEMS, "--system", "Two")) == {"OF-P": "fail", "OF-Q": "pass"}


def test_a_case_of_another_system_is_skipped(tmp_path):
    run = run_cases(tmp_path, SYSTEMS, "--system", "One")
    assert (run.status, verdicts(run)) == (0, {"OF-P": "pass", "OF-Q": "skip"})
    assert run_on(tmp_path, SYSTEMS, "test", "--system", "One", "--fail-on", "skip").status == 1
