"""`--target c-tests`: its Makefile, its verdicts, its results and its coverage."""

import os
import re

import pytest
from c_programs import generate, results_in, run
from case_models import LAMP as MODEL
from case_models import LAMP_VERDICTS as VERDICTS


@pytest.fixture
def make(archec, write, tmp_path):
    folder = generate(archec, write("main.arche", MODEL), tmp_path, target="c-tests")
    # Under `make test` of this project, these would be those of that make.
    alone = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    return lambda *words, status=0, env=None: run("make", *words, cwd=folder, status=status, env=alone | (env or {}))


def test_make_test_says_what_went_wrong_and_exits_1(make):
    done = make("test", status=1)
    assert done.stderr == ""
    assert done.stdout.splitlines() == [
        "PASS TP-1/TC-1 It lights",
        "    0ms lamp: hot 7",
        "    note: it breaks DARK: violated at 0ms",
        "PASS TP-1/TC-2 A function",
        "FAIL TP-2/WRONG It is wrong",
        "    main.arche:28:37: expected `lamp in On or lamp.presses == twice(1)`, but at 5ms it does not hold: "
        "twice(1) = 2, lamp is in Off, lamp.presses = 0",
        "FAIL TP-2/BREAKS",
        "    3ms lamp: hot 0",
        "    main.arche:20:10: it breaks DARK, which it verifies: violated at 3ms",
        "ERROR TP-2/OVERFLOWS",
        "    0ms lamp: hot 0",
        "    main.arche:11: at 2ms, lamp met a run-time error: overflow: a value left its range",
        "    note: it breaks DARK: violated at 0ms",
        "SKIP WORDS",
        "    it verifies POLITE, which C cannot judge here: "
        "it reads a message that holds a string or a sequence, and so has no C type",
        "SKIP READS-WORDS",
        "    main.arche:33: it reads a message that holds a string or a sequence, and so has no C type",
        "arche-tests: 2 passed, 3 failed, 2 skipped",
    ]


def test_cases_are_chosen_by_plan_by_id_or_by_pattern(make):
    def chosen(*words, **options):
        return re.findall(r"^[A-Z]+ (\S+)", make("test", *words, **options).stdout, re.MULTILINE)

    assert chosen("CASES=TP-1") == ["TP-1/TC-1", "TP-1/TC-2"]
    assert chosen(env={"CASES": "WORDS  TC-2"}) == ["TP-1/TC-2", "WORDS"]
    assert chosen("CASES=TP-2/B*", status=1) == ["TP-2/BREAKS"]
    assert chosen("CASES=*", status=1) == list(VERDICTS)
    assert "no case or plan `TC-3`" in make("test", "CASES=TC-1 TC-3", status=2).stderr


def test_its_trace_is_the_simulators(archec, make, tmp_path):
    archec("test", "main.arche", "TC-1", "--trace", "simulated.jsonl")
    printed = [line for line in make("test", "CASES=TC-1", "ARCHE_TRACE=1").stdout.splitlines() if line.startswith("{")]
    assert printed == (tmp_path / "simulated.jsonl").read_text().splitlines()


def test_it_runs_the_generated_code_and_not_the_model(make, tmp_path):
    source = tmp_path / "c-tests/lamp.c"
    make("test", "CASES=TC-1")
    source.write_text(source.read_text().replace("lamp_enter(self, LAMP_ON)", "lamp_enter(self, LAMP_BROKEN)"))
    assert "lamp is in Broken" in make("test", "CASES=TC-1", status=1).stdout
    source.write_text("no C at all")
    make("test", status=2)


def test_make_coverage_leaves_gcovs_listings(make, tmp_path):
    assert "File 'lamp.c'" in make("coverage", "CASES=TP-1").stdout
    assert "#####" in (tmp_path / "c-tests/build/coverage/lamp.c.gcov").read_text()


def test_run_writes_the_results(archec, write, tmp_path):
    done = archec("gen", write("main.arche", MODEL), "--target", "c-tests", "--run", "--json")
    assert done.status == 1
    assert {name: result["verdict"] for name, result in done.results.items() if result["pass"] == "c-tests"} == VERDICTS
    assert (done.results["TP-2/WRONG"]["line"], done.results["TP-2/WRONG"]["first"]) == (28, 0.005)
    kept = results_in(tmp_path / "generated/c-tests/results.json")
    assert (kept["target"], {case["id"]: case["verdict"] for case in kept["cases"]}) == ("c", VERDICTS)
    assert {each["id"]: each["verdict"] for each in kept["requirements"]} == {
        "DARK": "fail",
        "LIGHTS": "pass",
        "POLITE": "skip",
    }


def test_no_old_result_outlives_a_build_that_fails(archec, write, tmp_path):
    archec("gen", write("main.arche", MODEL), "--target", "c-tests", "--coverage")
    assert archec("gen", "--target", "c-tests", "--run", env={"CC": "false"}).status == 1
    assert list((tmp_path / "generated/c-tests").glob("*.json")) == []


def test_the_program_of_an_earlier_model_is_not_run_for_this_one(archec, write):
    model = "component P { var n = 1 }\nsystem S { part p: P }\ncase C { expect p.n == 1 }"
    command = ["gen", "--target", "c-tests", "--run", "--json"]
    write("main.arche", model)
    assert archec(*command, env={"CFLAGS": "-O0"}).results["C"]["verdict"] == "pass"
    write("main.arche", model.replace("n = 1", "n = 2"))
    done = archec(*command, env={"CC": "true"})
    assert (done.status, {name: result["verdict"] for name, result in done.results.items()}) == (
        1,
        {"build c-tests": "fail"},
    )


def test_a_case_that_never_ends_has_no_verdict(archec, write):
    write(
        "main.arche",
        """component P { var x: u8; fn spin() { for i in 0..9000000000000000000 { x = (x + 1) mod 7 } } }
        system S { part p: P }
        case FIRST { expect p.x == 0 }
        case SPINS { do p.spin() }
        case LAST { expect p.x == 0 }""",
    )
    done = archec("gen", "--target", "c-tests", "--run", "--json", env={"CFLAGS": "-O0 -DARCHE_STEP_SECONDS=1"})
    assert [done.results[name]["verdict"] for name in ("FIRST", "SPINS", "LAST")] == ["pass", "error", "error"]
    assert "one step does not end" in "".join(done.results["SPINS"]["output"])


def test_a_monitor_that_gives_up_makes_a_skip(archec, write):
    write(
        "main.arche",
        """message M { v: u8 }
        component P { out o sends M; var n: u8; fn go() every 1ms { n += 1; send(o, M(n)) } }
        system S { part p: P }
        property R: M leads to M.v == trigger(M.v) + 5 within 9ms
        case C { verifies R; wait 20ms }""",
    )
    cramped = {"LIMITS": "-DARCHE_MONITOR_CLAIMS=2u"}
    result = archec("gen", "--target", "c-tests", "--run", "--json", env=cramped).results["C"]
    assert result["verdict"] == "skip" and "LIMITS" in result["message"]


@pytest.mark.parametrize("name", ["brake-by-wire", "car"])
def test_the_examples_pass_and_reach_just_what_they_do_in_the_simulator(archec, repository, tmp_path, name):
    model = repository / "examples" / name / "main.arche"
    done = archec("gen", model, "--target", "c-tests", "--coverage", "--json", env={"CFLAGS": "-O2 -Werror"})
    simulated = archec("test", model, "--coverage", "--json")
    assert {name: result["verdict"] for name, result in done.results.items()} == dict.fromkeys(
        [*simulated.results, "build c-tests"], "pass"
    )
    found, wanted = (results_in(tmp_path / folder / "coverage.json") for folder in ("generated/c-tests", ".archec"))
    assert found == {key: wanted[key] for key in ("format", "model", "states", "transitions", "functions")}


def test_coverage_names_what_was_missed_by_its_part(archec, write, tmp_path):
    archec("gen", write("main.arche", MODEL), "--target", "c-tests", "--coverage", env={"GCOV_PREFIX": tmp_path})
    coverage = results_in(tmp_path / "generated/c-tests/coverage.json")
    missed = [coverage[kind]["missed"] for kind in ("states", "transitions", "functions")]
    assert missed == [["lamp.Broken"], ["lamp: On -> Broken on PRESS"], ["lamp.unused"]]


@pytest.mark.parametrize("gcov", ["no-such-gcov", "rm build/counting/*.gcda; gcov"], ids=["no gcov", "no data"])
def test_coverage_without_counts_is_an_error(archec, write, gcov):
    write("main.arche", MODEL.split("test-plan TP-2")[0])
    done = archec("gen", "--target", "c-tests", "--coverage", "--json", env={"GCOV": gcov})
    assert (done.status, done.results["coverage"]["verdict"], done.results["TP-1/TC-1"]["verdict"]) == (
        1,
        "error",
        "pass",
    )


def test_a_mistake_in_a_case_is_an_error_and_no_skip(archec, write, tmp_path):
    write("main.arche", MODEL.split("test-plan")[0] + "case C { fault nosuch lamp.button; expect True }")
    done = archec("gen", "--target", "c-tests", "--run", "--json")
    assert (done.status, done.codes, done.results["C"]["verdict"]) == (1, ["bad-fault"], "error")
    run(tmp_path / "generated/c-tests/arche_tests", status=1)


def test_edited_code_cannot_pass_for_the_models(archec, write, tmp_path):
    archec("gen", write("main.arche", MODEL), "--target", "c-tests")
    source = tmp_path / "generated/c-tests/lamp.c"
    source.write_text(source.read_text().replace("self->state = LAMP_OFF", "self->state = LAMP_ON"))
    results = archec("gen", "--target", "c-tests", "--coverage", "--json").results
    assert results["coverage"]["verdict"] == "skip" and not source.with_name("coverage.json").exists()
    result = results["TP-2/WRONG"]
    assert (result["verdict"], result["message"]) == ("skip", "it passed, but on code that has been edited: lamp.c")
    assert "pass" not in [case["verdict"] for case in results_in(source.with_name("results.json"))["cases"]]


def test_other_line_endings_are_no_edit(archec, write, tmp_path):
    archec("gen", write("main.arche", MODEL), "--target", "c-tests")
    source = tmp_path / "generated/c-tests/lamp.c"
    source.write_bytes(source.read_bytes().replace(b"\n", b"\r\n"))
    assert archec("gen", "--target", "c-tests", "--run", "--json").results["TP-1/TC-1"]["verdict"] == "pass"


def test_a_function_that_only_a_monitor_has_called_is_not_covered(archec, write, tmp_path):
    write(
        "main.arche",
        """fn limit(x: u8) -> u8 { return min(x, 10) }
        component P { var b: u8; fn set() { b = limit(b) } }
        system S { part p: P }
        property R: limit(p.b) <= 10
        case C { verifies R }""",
    )
    archec("gen", "--target", "c-tests", "--coverage")
    assert results_in(tmp_path / "generated/c-tests/coverage.json")["functions"]["missed"] == ["p.set", "limit"]


def test_no_case_passes_where_a_part_may_do_more_than_the_model_says(archec, write, tmp_path):
    model = 'component C { var n: u8; incomplete "a transition was skipped" }\nsystem S { part c: C }\n'
    write("main.arche", model + "case RIGHT { expect c.n == 0 }\ncase WRONG { expect c.n == 1 }\n")
    results = archec("gen", "--target", "c-tests", "--run", "--json").results
    assert (results["RIGHT"]["verdict"], results["WRONG"]["verdict"]) == ("inconclusive", "fail")
    assert "a transition was skipped" in results["RIGHT"]["message"]
    assert run(tmp_path / "generated/c-tests/arche_tests", "RIGHT").stdout.splitlines() == [
        "INCONCLUSIVE RIGHT",
        "    it held, but `c` may do more than the model says: a transition was skipped",
        "arche-tests: 0 passed, 0 failed, 0 skipped, 1 inconclusive",
    ]
