"""`archec plugins --needed`, and what a step says when `plugins.only` lacks something."""

import json
import shutil

import pytest

BASE = ["frontend/arche", "reporter/text"]
MODEL = """message M { value: u8 }
component C { out o: can sends M; fn beat() every 10ms { send(o, M(7)) } }
system S { part c: C }
deployment { bus b: can; route M on b { id 1 } }
property R: M.value == 7
failure-mode F { of S.c; inject "freeze c" }
case A { fault drop c.o; expect True }
case B { fault delay c.o 1ms; expect True }
"""
ASC = "date Mon Jan 1 00:00:00 2024\nbase hex timestamps absolute\n0.01 1 1 Rx d 1 07\n"
CASES = ["fault/delay", "fault/drop"]


@pytest.fixture(autouse=True)
def files(write):
    write("main.arche", MODEL)
    write("a.log", "(1.0) can0 001#07\n")
    write("drive/b.asc", ASC)
    write("drive/notes.txt", "dry road\n")


def outcome(run):
    return run.status, run.stdout


@pytest.mark.parametrize(
    ("step", "more"),
    [
        ("gen: { target: c }", ["backend/c", "pass/gen"]),
        ("gen: { target: c-tests }", ["backend/c-tests", "pass/gen", *CASES]),
        ("gen: { target: trace-matrix }", ["backend/c", "backend/trace-matrix", "pass/gen"]),
        ("sysml", ["backend/sysml", "pass/gen"]),
        ("test", ["pass/test", *CASES]),
        ("test: { cases: [A] }", ["fault/drop", "pass/test"]),
        ("simulate: { for: 1s }", ["pass/simulate"]),
        ("verify: { engine: explicit, faults: true }", ["fault/freeze", "pass/verify"]),
        ("verify: { engine: symbolic, ids: [R] }", ["engine/z3", "pass/verify"]),
        ("verify: { meaning: true }", ["pass/verify"]),
        ("replay: { logs: [a.log] }", ["decoder/candump", "pass/replay"]),
        ("decode: { logs: [a.log, drive/b.asc] }", ["decoder/asc", "decoder/candump", "pass/decode"]),
    ],
)
def test_the_set_is_enough_and_a_run_without_any_one_of_it_names_that(archec, write, tmp_path, step, more):
    def run(only):
        write("p.yaml", f"model: main.arche\nsteps:\n  - {step}\nplugins: {{ only: {json.dumps(only)} }}\n")
        return archec("run", "p.yaml")

    write("p.yaml", f"model: main.arche\nsteps:\n  - {step}\n")
    needed = archec("plugins", "--needed", "p.yaml").stdout.split()
    assert needed == sorted(BASE + more)
    assert not (tmp_path / "out").exists()
    with_all = outcome(archec("run", "p.yaml"))
    assert outcome(run(needed)) == with_all
    for plugin in needed:
        without = run([other for other in needed if other != plugin])
        said = without.stdout + without.stderr
        assert outcome(without) != with_all, plugin
        assert f"`{plugin}`" in said or f"`{plugin.split('/')[1]}`" in said, said


def test_rules_that_are_off_or_left_out_are_not_needed(archec, write):
    rules = {f"rule/{each['name']}" for each in archec("plugins", "--json").json["plugins"] if each["kind"] == "rule"}
    write("p.yaml", "steps: [check: { rules: { bus-load: off, bad-fault: off } }]\nreports: { junit: j.xml }\n")
    expected = {*BASE, "pass/check", "reporter/junit"} | rules - {"rule/bus-load", "rule/bad-fault"}
    assert set(archec("plugins", "--needed", "p.yaml").stdout.split()) == expected
    write("p.yaml", "steps: [check]\nplugins: { only: [arche, check, bus-load, text, csv, dbc] }\n")
    listed = archec("plugins", "--needed", "p.yaml", "--json").json["plugins"]
    assert [each["name"] for each in listed] == ["arche", "check", "text", "bus-load"]


def test_a_folder_needs_the_decoders_of_its_logs_and_a_pipe_any(archec, write):
    write("p.yaml", "steps: [replay: { logs: [drive] }]\n")
    assert [name for name in archec("plugins", "--needed", "p.yaml").stdout.split() if "decoder" in name] == [
        "decoder/asc"
    ]
    write("p.yaml", "steps: [replay: { logs: ['-'] }]\n")
    assert {"decoder/blf", "decoder/jsonl"} <= set(archec("plugins", "--needed", "p.yaml").stdout.split())


def test_a_log_in_a_folder_is_not_passed_over_for_want_of_its_decoder(archec, write):
    write("drive/a.log", "(1.0) can0 001#07\n")
    write("p.yaml", "steps: [replay: { logs: [drive] }]\nplugins: { only: [arche, replay, candump, json] }\n")
    run = archec("run", "p.yaml", "--json")
    assert (run.status, "`decoder/asc`" in run.diagnostics[0]["message"]) == (2, True)


def test_an_import_names_its_frontend(archec, write):
    write("main.arche", 'import "car.dbc"')
    write("car.dbc", 'VERSION ""\n')
    write("p.yaml", "steps: [check]\nplugins: { only: [arche, check, json] }\n")
    run = archec("run", "p.yaml", "--json")
    [found] = run.diagnostics
    assert (run.status, found["file"], found["mend"]) == (2, "main.arche", "add `dbc` to `plugins.only`")


@pytest.mark.parametrize("model", ['import "absent.dbc"', "component C { in a receives Nothing }"])
def test_no_set_is_given_for_a_model_that_cannot_be_read(archec, write, tmp_path, model):
    write("main.arche", model)
    write("p.yaml", "steps: [check]\nreports: { junit: j.xml }\n")
    assert outcome(archec("plugins", "--needed", "p.yaml")) == (2, "")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.parametrize("example", ["car-safety", "cruise-control", "ros-bag", "spreadsheet", "brake-by-wire"])
def test_an_example_does_the_same_with_only_what_it_needs(archec, repository, tmp_path, example):
    folder = shutil.copytree(
        repository / "examples" / example, tmp_path / example, ignore=shutil.ignore_patterns("out")
    )
    needed = archec("plugins", "--needed", "pipeline.yaml", cwd=folder).stdout.split()
    with_all = archec("run", "pipeline.yaml", cwd=folder)
    shutil.rmtree(folder / "out")
    with (folder / "pipeline.yaml").open("a") as pipeline:
        pipeline.write(f"plugins: {{ only: {json.dumps(needed)} }}\n")
    assert outcome(archec("run", "pipeline.yaml", cwd=folder)) == (0, with_all.stdout)
