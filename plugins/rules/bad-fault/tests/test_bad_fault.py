"""What `bad-fault` says, and faults whose plugin is left out."""

import pytest
from simulating import ECHO, run_on, verdicts


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("dorp p.i", "`drop`"),
        ("delay p.i", "delay part.port 5ms"),
        ("freeze p.i", "freeze part"),
        ("babbel p.i", "`babble`"),
    ],
)
def test_it_says_how_to_write_the_fault(tmp_path, fault, words):
    run = run_on(tmp_path, ECHO + f"case C {{ fault {fault} }}", "check", "--json")
    (found,) = (found for found in run.diagnostics if "fault" in found["code"])
    assert found["code"] == "bad-fault" and words in found["mend"]


@pytest.mark.parametrize("fault", ["explode p", "FM-EMPTY", "FM-BAD"])
def test_a_case_never_passes_without_its_fault(tmp_path, fault):
    modes = 'failure-mode FM-EMPTY { effect "Unknown" }\nfailure-mode FM-BAD { inject "explode p" }\n'
    run = run_on(tmp_path, ECHO + modes + f"case C {{ fault {fault}; expect true }}", "test", "--json")
    assert run.status == 1 and "pass" not in verdicts(run).values()


@pytest.fixture
def only(archec, write):
    """Runs a step with no fault plugin but `drop`."""

    def run(step):
        write(
            "main.arche", ECHO + "case A { fault drop p.i; expect true }\ncase B { fault delay p.i 1ms; expect true }"
        )
        pipeline = f"plugins: {{ only: [arche, json, check, test, bad-fault, drop] }}\nsteps: [{step}]"
        return archec("run", write("pipeline.yaml", pipeline), "--json")

    return run


def test_a_fault_that_is_left_out_gets_a_hint(only):
    run = only("check")
    assert [(found["severity"], found["code"], found["line"]) for found in run.diagnostics] == [
        ("hint", "bad-fault", 5)
    ]
    assert run.status == 0


def test_and_its_case_is_an_error(only):
    run = only("test")
    assert (run.status, verdicts(run)) == (1, {"A": "pass", "B": "error"})
    assert "plugins.only" in run.results["B"]["message"]
