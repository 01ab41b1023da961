"""The model's cases as Rust tests: under `cargo test`, under `--run`, and in `difftest`."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from archec_fixtures import run_archec
from c_programs import generate, results_in
from case_models import LAMP, LAMP_VERDICTS, SUMMER
from rust_tools import TARGET_FOLDER, THRIFTY_CARGO, cargo, executables

AWKWARD = Path(__file__).with_name("awkward_cases.arche")
THRIFTY = {"CARGO": THRIFTY_CARGO}
NO_TYPE = "it reads a message that holds a string or a sequence, and so has no Rust type"
# Each of these cases ends in a way that those of the lamp do not.
TROUBLES = """message M { v: u8 }
component P {
  out o sends M
  var n: u8
  fn go() every 1ms { n += 1; send(o, M(n)) }
  fn spin() { for i in 0..9000000000000000000 { n = (n + 1) mod 7 } }
}
system S { part p: P }
property R: M leads to M.v == trigger(M.v) + 5 within 9ms
case CRAMPED { verifies R; wait 20ms }
case SPINS { do p.spin() }
case MISTAKEN { fault nosuch p.o; expect True }
case LAST { expect p.n == 0 }
"""


def verdicts(run, of=None):
    return {name: result["verdict"] for name, result in run.results.items() if of in (None, result["pass"])}


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture(scope="module")
def lamp_tests(tmp_path_factory):
    """Runs the program that `cargo test -p model` would, and gives its status and its output."""
    folder = tmp_path_factory.mktemp("lamp")
    (folder / "main.arche").write_text(LAMP)
    assert run_archec("gen", "--target", "embassy", cwd=folder).status == 0
    program = executables(folder / "generated/embassy", "test", "--no-run", "-p", "model")["model"]

    def run(*words, **env):
        done = subprocess.run([program, *words], env=os.environ | env, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout

    return run


def test_each_case_is_a_test_and_none_passes_unjudged(lamp_tests):
    status, output = lamp_tests()
    assert status == 101
    assert dict(re.findall(r"^test cases::(\S+) \.\.\. (.*)", output, re.MULTILINE)) == {
        "tp_1::tc_1": "ok",
        "tp_1::tc_2": "ok",
        "tp_2::wrong": "FAILED",
        "tp_2::breaks": "FAILED",
        "tp_2::overflows": "FAILED",
        "words": f"ignored, it verifies POLITE, which Rust cannot judge here: {NO_TYPE}",
        "reads_words": f"ignored, main.arche:33: {NO_TYPE}",
    }
    assert "0 passed; 2 failed" in lamp_tests("--ignored")[1]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("tc_1", ["PASS TP-1/TC-1 It lights", "0ms lamp: hot 7", "note: it breaks DARK: violated at 0ms"]),
        (
            "wrong",
            [
                "FAIL TP-2/WRONG It is wrong",
                "main.arche:28:37: expected `lamp in On or lamp.presses == twice(1)`, but at 5ms it does not hold: "
                "twice(1) = 2, lamp is in Off, lamp.presses = 0",
            ],
        ),
        (
            "breaks",
            [
                "FAIL TP-2/BREAKS",
                "3ms lamp: hot 0",
                "main.arche:20:10: it breaks DARK, which it verifies: violated at 3ms",
            ],
        ),
        (
            "overflows",
            [
                "ERROR TP-2/OVERFLOWS",
                "0ms lamp: hot 0",
                "main.arche:11: at 2ms, lamp met a run-time error: overflow: a value left its range",
                "note: it breaks DARK: violated at 0ms",
            ],
        ),
    ],
)
def test_a_case_says_what_it_does_in_c(lamp_tests, name, lines):
    output = lamp_tests(name, "--show-output")[1]
    assert "running 1 test\n" in output
    assert "\n" + "\n    ".join(lines) + "\n" in output


def test_its_trace_is_the_simulators(archec, write, lamp_tests, tmp_path):
    archec("test", write("main.arche", LAMP), "TC-1", "--trace", "simulated.jsonl")
    printed = lamp_tests("tc_1", "--test-threads=1", ARCHE_TRACE="1")[1].splitlines()
    assert [line for line in printed if line.startswith("{")] == (tmp_path / "simulated.jsonl").read_text().splitlines()
    assert '"step"' not in lamp_tests("tc_1", ARCHE_TRACE="0")[1]


@pytest.mark.parametrize(
    ("limit", "words"), [("1", "the limit of ARCHE_MAX_STEPS"), ("0", "above 0"), ("few", "not `few`")]
)
def test_the_limit_of_steps(lamp_tests, limit, words):
    status, output = lamp_tests("tc_1", ARCHE_MAX_STEPS=limit)
    assert status == 101
    assert words in output


def test_on_an_incomplete_system_a_case_can_fail_but_does_not_claim_to_pass(archec, write, tmp_path):
    model = 'component C { var n: u8; incomplete "lost" }\nsystem S { part c: C }\n'
    write("main.arche", model + "case RIGHT { expect c.n == 0 }\ncase WRONG { expect c.n == 1 }\n")
    assert archec("gen", "--target", "embassy").status == 0
    program = executables(tmp_path / "generated/embassy", "test", "--no-run", "-p", "model")["model"]
    kept = tmp_path / "results.jsonl"
    done = subprocess.run([program], env=os.environ | {"ARCHE_RESULTS": kept}, capture_output=True, text=True)
    assert dict(re.findall(r"^test cases::(\S+) \.\.\. (.*)", done.stdout, re.MULTILINE)) == {
        "right_does_not_fail": "ok",
        "wrong_does_not_fail": "FAILED",
    }
    assert done.stderr == "INCONCLUSIVE RIGHT\n    it held, but `c` may do more than the model says: lost\n"
    outcomes = map(json.loads, kept.read_text().splitlines())
    assert {each["run"]: each["verdict"] for each in outcomes} == {"RIGHT": "inconclusive", "WRONG": "fail"}


def test_run_reports_the_cases_and_the_binarys_test_and_the_matrix_reads_them(archec, write, tmp_path):
    done = archec("gen", write("main.arche", LAMP), "--target", "embassy", "--run", "--json", env=THRIFTY)
    assert (done.status, list(verdicts(done, "embassy-tests").items())) == (1, list(LAMP_VERDICTS.items()))
    assert (done.results["TP-2/WRONG"]["line"], done.results["TP-2/WRONG"]["first"]) == (28, 0.005)
    assert [verdict for name, verdict in verdicts(done).items() if "::executor::" in name] == ["pass"]
    kept = results_in(tmp_path / "generated/embassy/results.json")
    assert (kept["target"], {case["id"]: case["verdict"] for case in kept["cases"]}) == ("embassy", LAMP_VERDICTS)
    wanted = {"DARK": "fail", "LIGHTS": "pass", "POLITE": "skip"}
    assert {each["id"]: each["verdict"] for each in kept["requirements"]} == wanted

    archec("gen", "--target", "trace-matrix")
    with (tmp_path / "generated/trace-matrix/matrix.csv").open(newline="") as file:
        results = {row["test_case"]: row["result"] for row in csv.DictReader(file)}
    assert results["TP-2/BREAKS"].startswith("simulator: not run; C: not run; Rust: fail")


def test_it_runs_the_generated_code_and_an_edit_cannot_pass_for_the_models(archec, write, tmp_path):
    folder = generate(archec, write("main.arche", LAMP), tmp_path / "generated", target="embassy")
    edit(folder / "model/src/components/lamp.rs", "state = State::On", "state = State::Broken")
    write(
        "generated/embassy/model/tests/mine.rs",
        '#[test]\nfn no() { panic!("mine") }\n#[test]\n#[ignore = "why"]\nfn later() {}',
    )
    write("generated/embassy/model/tests/model.rs", 'mod cases { #[test] fn mine() { panic!("no") } }')

    results = archec("gen", "--target", "embassy", "--run", "--json", env=THRIFTY).results
    assert (results["TP-1/TC-1"]["verdict"], "lamp is in Broken" in results["TP-1/TC-1"]["message"]) == ("fail", True)
    assert (results["TP-2/BREAKS"]["verdict"], results["TP-2/BREAKS"]["message"]) == (
        "skip",
        "it passed, but on code that has been edited: model/src/components/lamp.rs",
    )
    assert (results["test model::no"]["verdict"], results["test model::later"]["verdict"]) == ("fail", "skip")
    assert results["test model::later"]["message"] == "is ignored: why"
    assert results["test model::cases::mine"]["verdict"] == "fail"

    assert [name for name, result in results.items() if result["verdict"] == "pass"] == ["build tests"]
    assert "pass" not in [case["verdict"] for case in results_in(folder / "results.json")["cases"]]


def test_a_manifest_cannot_put_other_code_in_the_models_place_unnoticed(archec, write, tmp_path):
    folder = generate(archec, write("main.arche", LAMP), tmp_path / "generated", target="embassy")
    shutil.copytree(folder / "model/src", folder / "model/mine")
    edit(folder / "model/Cargo.toml", "[lib]", '[lib]\npath = "mine/lib.rs"')
    results = archec("gen", "--target", "embassy", "--run", "--json", env=THRIFTY).results
    assert results["TP-1/TC-1"]["message"] == "it passed, but on code that has been edited: model/Cargo.toml"
    assert [name for name, result in results.items() if result["verdict"] == "pass"] == ["build tests"]


def test_a_case_that_cannot_be_finished_or_judged_is_no_pass_and_stops_no_other(archec, write):
    cramped = {"ARCHE_TEST_MONITOR_CLAIMS": "2", "ARCHE_STEP_SECONDS": "1"}
    done = archec("gen", write("main.arche", TROUBLES), "--target", "embassy", "--run", "--json", env=THRIFTY | cramped)
    wanted = {"CRAMPED": "skip", "SPINS": "error", "MISTAKEN": "error", "LAST": "pass"}
    assert (done.status, verdicts(done, "embassy-tests"), "bad-fault" in done.codes) == (1, wanted, True)
    assert "ARCHE_TEST_MONITOR_CLAIMS" in done.results["CRAMPED"]["message"]
    assert done.results["SPINS"]["output"] == ["one step does not end; a loop in it is too long"]


@pytest.mark.parametrize("program", ["no-such-cargo", "false"])
def test_nothing_passes_and_no_old_result_is_left_if_cargo_cannot_build(archec, write, program):
    write("main.arche", LAMP)
    old = write("generated/embassy/results.json", "{}")
    for command in (["gen", "--run"], ["gen", "--run", "--build"], ["difftest"]):
        done = archec(*command, "--target", "embassy", "--json", env={"CARGO": program})
        assert (done.status, set(verdicts(done).values()) <= {"error", "fail"}) == (1, True)
        assert ("missing-tool" in done.codes) == (program == "no-such-cargo")
    assert not old.exists()


def test_plain_cargo_takes_no_model_for_another_in_one_target_folder(archec, write, tmp_path):
    """They differ only in a case, and both are written before either is built, so neither's files are newer."""
    for name, state in (("a", "Idle"), ("b", "Busy")):
        model = write("main.arche", SUMMER.split("case C")[0] + f"case C {{ expect p in {state} }}")
        generate(archec, model, tmp_path / name, target="embassy")
    # `rust_tools.cargo` would touch the files. No other test uses this profile, so none needs to wait for these.
    profile = [
        "--profile=plain",
        '--config=profile.plain.inherits="dev"',
        "--config=profile.plain.debug=false",
        "--target-dir",
        TARGET_FOLDER,
    ]
    words = ["cargo", "test", "-p", "model", *profile]
    done = [subprocess.run(words, cwd=tmp_path / name / "embassy", capture_output=True, check=False) for name in "ab"]
    assert [each.returncode for each in done] == [0, 101]
    assert b"FAIL C" in done[1].stdout


@pytest.fixture
def difftest(archec, write):
    """With `spoil`, a file of the crate `model` and a command of sed: a cargo that changes the generated code first."""
    write("main.arche", SUMMER)

    def run(*flags, spoil=None):
        env = {}
        if spoil:
            script = f"#!/bin/sh\n[ $1 != test ] || sed -i '{spoil[1]}' model/src/{spoil[0]}\nexec cargo \"$@\"\n"
            env["CARGO"] = write("cargo", script)
            env["CARGO"].chmod(0o755)
        return archec("difftest", "--target", "embassy", "--json", "--runs", "2", *flags, env=env)

    return run


@pytest.mark.parametrize("name", ["brake-by-wire", "car"])
def test_the_examples_match_step_for_step(archec, repository, name):
    run = archec("difftest", repository / "examples" / name / "main.arche", "--target", "embassy", "--json")
    assert (run.status, run.diagnostics, set(verdicts(run).values())) == (0, [], {"pass"})
    assert run.json["stats"]["steps"] > 4000
    assert not any("own verdict" in result["message"] for result in run.json["results"])


def test_a_case_that_fails_alike_passes_and_a_free_run_goes_on_after_errors(difftest, tmp_path):
    run = difftest("--seed", "7", "--sanitize")
    assert verdicts(run) == dict.fromkeys(["C", "FAILS", "seed 7", "seed 8"], "pass")
    assert "own verdict is `fail`" in run.results["FAILS"]["message"]
    assert (tmp_path / ".archec/difftest/embassy/traces/3.jsonl").read_text().count('"error"') > 10


def test_a_case_that_cannot_run_is_skipped_and_the_rest_keep_their_traces(archec, write):
    run = archec("difftest", write("main.arche", LAMP), "--target", "embassy", "--runs", "1", "--json")
    wanted = {name: "skip" if verdict == "skip" else "pass" for name, verdict in LAMP_VERDICTS.items()}
    assert verdicts(run) == wanted | {"seed 1": "pass"}


def test_the_first_step_that_differs_is_shown(difftest):
    run = difftest(spoil=("components/p.rs", "s/100/101/"))
    assert (run.status, run.results["C"]["message"], run.results["FAILS"]["verdict"]) == (1, "step 3 differs", "pass")
    assert run.results["C"]["details"][1:3] == [
        'simulator  {"t": 0.003, "part": "p", "port": "o", "sends": "DONE", "fields": {"y": 101}}',
        'embassy    {"t": 0.003, "part": "p", "port": "o", "sends": "DONE", "fields": {"y": 102}}',
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        ("components/p.rs", "s/millis(3)/millis(3) + 1/"),
        ("components/p.rs", 's/"sum /"Sum /'),
        ("components/p.rs", "s/=77/=78/"),
        ("components/p.rs", "s/state = State::Busy/state = State::Idle/"),
        ("cases/monitors.rs", "s/millis(4)/millis(2)/"),
    ],
    ids=["a time", "a print", "a variable", "a state", "a verdict"],
)
def test_any_kind_of_difference_is_noticed(difftest, spoil):
    assert difftest(spoil=spoil).results["seed 1"]["verdict"] == "fail"


@pytest.mark.parametrize(
    ("spoil", "words", "unharmed"),
    [
        (
            's/self.state = State::Busy/assert!(self.sum > 200, "a planted panic")/',
            "a planted panic",
            {"FAILS": "pass"},
        ),
        ("s/pub struct/pub stru ct/", "components/p.rs", {}),
    ],
    ids=["a panic", "no Rust"],
)
def test_code_that_panics_or_cannot_be_built_is_no_pass(difftest, spoil, words, unharmed):
    run = difftest(spoil=("components/p.rs", spoil))
    wanted = dict.fromkeys(["embassy", "C", "FAILS", "seed 1", "seed 2"], "error") | unharmed
    assert (run.status, verdicts(run)) == (1, wanted)
    assert words in "".join(run.results["embassy"]["details"])


def test_every_kind_of_line_with_awkward_names_does_what_it_does_in_the_simulator_and_in_c(archec, tmp_path):
    def said(target):
        run = archec("difftest", AWKWARD, "--target", target, "--runs", "2", "--max-steps", "900", "--json")
        assert (run.status, set(verdicts(run).values())) == (0, {"pass"})
        lines = (tmp_path / ".archec/difftest" / target / "traces/results.jsonl").read_text().splitlines()
        return {outcome["run"]: outcome for outcome in map(json.loads, lines)}

    in_rust = said("embassy")
    assert in_rust == said("c")
    assert [name for name, outcome in in_rust.items() if outcome["verdict"] != "pass"] == ["FAILS"]
    folder = tmp_path / ".archec/difftest/embassy"
    cargo(folder, "clippy", "-p", "model", "--all-targets", "--", "-Dwarnings")
    cargo(folder, "fmt", "--check", "-p", "model")
