"""That it agrees where it should, and above all that it notices where it should not."""

import pytest
from case_models import SUMMER as MODEL


@pytest.fixture
def difftest(archec, write):
    """With `spoil`, a file and a command of sed: a compiler that changes the generated code first."""
    write("main.arche", MODEL)

    def run(*flags, spoil=None):
        env = {"CFLAGS": "-O0"}
        if spoil:
            env["CC"] = write("cc", f"#!/bin/sh\nsed -i '{spoil[1]}' {spoil[0]} && exec gcc \"$@\"\n")
            env["CC"].chmod(0o755)
        return archec("difftest", "--json", "--jobs", "1", "--runs", "2", *flags, env=env)

    return run


def verdicts(run):
    return {name: result["verdict"] for name, result in run.results.items()}


@pytest.mark.parametrize("name", ["brake-by-wire", "car"])
def test_the_examples_match_step_for_step(archec, repository, name):
    run = archec("difftest", repository / "examples" / name / "main.arche", "--sanitize", "--json")
    assert (run.status, run.diagnostics, set(verdicts(run).values())) == (0, [], {"pass"})
    assert run.json["stats"]["steps"] > 4000


def test_a_case_that_fails_alike_passes_and_a_free_run_goes_on_after_errors(difftest, tmp_path):
    run = difftest("--seed", "7")
    assert verdicts(run) == dict.fromkeys(["C", "FAILS", "seed 7", "seed 8"], "pass")
    assert "own verdict is `fail`" in run.results["FAILS"]["message"]
    assert (tmp_path / ".archec/difftest/c/traces/3.jsonl").read_text().count('"error"') > 10


def test_an_incomplete_system_is_compared_and_its_cases_are_inconclusive_on_both_sides(difftest, write):
    write("main.arche", 'component P { incomplete "lost" }\nsystem S { part p: P }\ncase C { expect True }')
    result = difftest().results["C"]
    assert result["verdict"] == "pass" and "own verdict is `inconclusive`" in result["message"]


def test_the_program_of_an_earlier_run_is_not_compared(difftest, archec):
    assert difftest().status == 0
    assert set(verdicts(archec("difftest", "--json", env={"CC": "true"})).values()) == {"error"}


def test_the_first_step_that_differs_is_shown(difftest):
    run = difftest(spoil=("p.c", "s/100u/101u/"))
    assert (run.status, run.results["C"]["message"], run.results["FAILS"]["verdict"]) == (1, "step 3 differs", "pass")
    assert run.results["C"]["details"][:3] == [
        'both       {"t": 0.003, "move": "timer of p: Busy after 3ms"}',
        'simulator  {"t": 0.003, "part": "p", "port": "o", "sends": "DONE", "fields": {"y": 101}}',
        'c          {"t": 0.003, "part": "p", "port": "o", "sends": "DONE", "fields": {"y": 102}}',
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        ("p.c", "s/3000000/3000001/"),
        ("p.c", 's/"sum "/"Sum "/'),
        ("p.c", "s/77u,/78u,/"),
        ("p.c", "s/self->state = P_BUSY/self->state = P_IDLE/"),
        ("arche_runtime.c", "s/arche_on_error(error, where);//"),
        ("arche_monitors.c", "s/4000000/2000000/"),
        ("arche_watch.c", "s/result.triggers++/result.triggers += 2/"),
    ],
    ids=["a time", "a print", "a variable", "a state", "an error", "a verdict", "a count"],
)
def test_any_kind_of_difference_is_noticed(difftest, spoil):
    assert difftest(spoil=spoil).results["seed 1"]["verdict"] == "fail"


def test_the_trace_of_a_free_run_can_be_followed(archec, difftest):
    difftest("--stimuli", "5")
    assert archec("simulate", "--follow", ".archec/difftest/c/traces/4.jsonl", "--json").json["stats"]["steps"] > 5


def test_undefined_behaviour_is_an_error_under_the_sanitizers(difftest):
    run = difftest("--sanitize", spoil=("p.c", "s/first = arche_timer_first(self->timers, 1u)/first = 1u/"))
    assert (run.status, run.results["c"]["verdict"], run.results["C"]["verdict"]) == (1, "error", "error")
    assert "runtime error" in "".join(run.results["c"]["details"])


def test_code_that_cannot_be_built_is_no_pass(difftest):
    run = difftest(spoil=("p.c", "s/static/stat ic/"))
    assert (run.status, set(verdicts(run).values())) == (1, {"error"})


def test_a_livelock_is_compared_as_far_as_the_limit(archec, write):
    write(
        "main.arche",
        """message M
        component P { in i receives M; out o sends M; init { send(o, M()) }; on M { send(o, M()) } }
        system S { part p: P; link p.o -> p.i }""",
    )
    assert archec("difftest", "--max-steps", "50", "--runs", "1", "--json").results["seed 1"]["steps"] == 50


@pytest.mark.parametrize("flags", [["--target", "dbc"], ["--target", "nope"], ["--runs=-1"], ["--max-steps", "0"]])
def test_bad_options(difftest, flags):
    assert difftest(*flags).status == 2


def test_a_model_with_nothing_to_run_is_an_error(archec, write):
    write("main.arche", "message M")
    assert archec("difftest").status == 1


def test_the_limit_counts_stimuli_too(difftest):
    assert difftest("--max-steps", "4").results["seed 1"]["steps"] == 4
