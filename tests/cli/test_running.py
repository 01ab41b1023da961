"""Exit statuses, failed steps, and where reports go."""

import os

import pytest


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--verdicts A=pass --verdicts B=inconclusive --verdicts C=not-checkable --verdicts D=skip", 0),
        ("--severities a=warning --severities b=hint", 0),
        ("--verdicts A=fail --verdicts B=pass", 1),
        ("--verdicts A=error", 1),
        ("--severities a=error", 1),
        ("--verdicts A=inconclusive --fail-on skip", 0),
        ("--verdicts A=inconclusive --fail-on skip,inconclusive", 1),
        ("--verdicts A=not-checkable --fail-on not-checkable --fail-on skip", 1),
        ("--verdicts A=fail --throw unusable", 2),
    ],
)
def test_exit_status(probe, flags, status):
    assert probe("find", *flags.split()).status == status


def verdicts(run):
    return {name: result["verdict"] for name, result in run.results.items()}


def test_a_failed_step_stops_the_run_and_the_rest_is_reported_as_skipped(probe, write):
    write("p.yaml", "steps:\n  - find: { verdicts: { A: fail } }\n  - find: { verdicts: { B: pass } }\n  - shout\n")
    run = probe("run", "p.yaml", "--json")
    assert run.status == 1
    assert verdicts(run) == {"A": "fail", "step 2 find": "skip", "step 3 shout": "skip"}
    assert run.results["step 3 shout"]["line"] == 4
    assert "step 1 (`find`) failed" in run.results["step 2 find"]["message"]


def test_continue_on_error_goes_on_but_still_fails(probe, write):
    write(
        "p.yaml",
        """steps:
  - find: { verdicts: { A: fail }, severities: { a: error }, continue-on-error: true }
  - find: { verdicts: { B: pass } }
  - find: { verdicts: { C: pass } }
""",
    )
    run = probe("run", "p.yaml", "--json")
    assert (run.status, verdicts(run)) == (1, {"A": "fail", "B": "pass", "C": "pass"})


def test_fail_on_holds_for_its_step_and_the_flag_for_all(probe, write):
    write(
        "p.yaml",
        """steps:
  - find: { verdicts: { A: inconclusive } }
  - find: { verdicts: { B: inconclusive }, fail-on: inconclusive }
  - print
""",
    )
    run = probe("run", "p.yaml", "--json")
    assert (run.status, list(run.results)) == (1, ["A", "B", "step 3 print"])
    assert [(found["code"], found["line"]) for found in run.diagnostics] == [("fail-on", 3)]
    assert "B" not in probe("run", "p.yaml", "--json", "--fail-on", "inconclusive").results


@pytest.mark.parametrize("thrown", ["exception", "number"])
def test_a_pass_that_throws_is_named_and_ends_the_run(probe, write, tmp_path, thrown):
    step = f"find: {{ verdicts: {{ A: pass }}, throw: {thrown}, continue-on-error: true }}"
    write("p.yaml", f"steps:\n  - {step}\n  - print\nreports: {{ junit: j.xml }}\n")
    run = probe("run", "p.yaml", "--json")
    assert (run.status, run.codes, verdicts(run)) == (2, ["plugin-failed"], {"A": "pass", "step 2 print": "skip"})
    assert "the pass `find` failed" in run.diagnostics[0]["message"]
    assert 'failures="1"' in (tmp_path / "out/j.xml").read_text()


def test_a_reporter_that_throws_is_named_and_leaves_no_file(probe, tmp_path):
    run = probe("find", "--broken-report", "b.txt", "--json")
    assert (run.status, run.diagnostics[0]["message"]) == (2, "the reporter `broken` failed: out of ink")
    assert not (tmp_path / "b.txt").exists()


def test_data_has_standard_output_unless_json_has(probe):
    run = probe("print", "--lines", 2)
    assert (run.stdout, run.stderr) == ("data\ndata\n", "print: no errors or warnings; 2 lines\n")
    as_json = probe("print", "--json")
    assert (as_json.json["stats"], as_json.stderr) == ({"lines": 1}, "")


@pytest.mark.parametrize("place", ["/dev/full", "plain/j.xml", "."])
def test_a_report_that_cannot_be_written_does_not_stop_the_others(probe, write, tmp_path, place):
    write("plain", "a file, not a folder")
    run = probe("find", "--junit", place, "--sarif", "s.sarif", "--json")
    assert (run.status, run.codes) == (2, ["unwritable-file"])
    assert (tmp_path / "s.sarif").exists()


@pytest.mark.parametrize("words", ["find", "find --json", "print --lines 100000", "--help", "--version", "plugins"])
def test_a_full_or_closed_standard_output(probe, words):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full, open(writer, "wb") as closed:
        for stdout in (full, closed):
            run = probe(*words.split(), stdout=stdout)
            assert run.status == 2
            assert run.stderr.count("cannot write to standard output") == 1


@pytest.mark.parametrize(
    "words", ["run --junit p.yaml", "run p.yaml --csv p.yaml", "try --junit a.toy", "echo a.log --csv a.log"]
)
def test_a_report_never_replaces_an_input(probe, write, words):
    files = [write(name, "steps: [echo]\n") for name in ("p.yaml", "a.toy", "a.log")]
    run = probe(*words.split(), "--json")
    assert run.status == 2
    assert "report-clash" in run.codes
    assert [file.read_text() for file in files] == ["steps: [echo]\n"] * 3


@pytest.mark.parametrize(
    "words",
    [
        "run p.yaml",
        "check --junit new/../main.arche",
        "simulate --for 1ms --trace new/../a.jsonl",
        "decode a.jsonl --output new/../a.jsonl",
        "gen --target c -o new/..",
    ],
)
def test_nor_does_anything_by_way_of_a_folder_that_is_yet_to_be_made(archec, write, tmp_path, words):
    write("main.arche", "message M\ncomponent C\nsystem S { part c: C }")
    write("p.yaml", "steps: [check]\nreports: { text: ../main.arche }\n")
    write("a.jsonl", '{"t": 0, "id": 1, "data": ""}\n')
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    run = archec(*words.split(), "--json")
    assert (run.status, run.codes[-1]) == (2, "report-clash" if "p.yaml" in words else "unwritable-file")
    assert {file: file.read_bytes() for file in before} == before


def test_a_report_may_go_beside_an_output_folder_that_is_yet_to_be_made(archec, write, tmp_path):
    write("main.arche", "message M")
    assert archec("run", write("p.yaml", "steps: [check]\nreports: { junit: ../junit.xml }\n")).status == 0
    assert "<testsuites" in (tmp_path / "junit.xml").read_text()


def test_an_earlier_report_is_replaced_even_after_a_bad_command_line(probe, write):
    report = write("j.xml", "all passed")
    assert probe("find", "--wrong", "--junit", "j.xml").status == 2
    assert 'failures="1"' in report.read_text()


@pytest.mark.parametrize("name", ["drive.mcap", "drive.mcap.zst", "DRIVE.MCAP.GZ"])
def test_a_report_replaces_no_bag_however_it_is_packed(archec, write, name):
    write("main.arche", "message M")
    bag = write(name, "a recording")
    assert archec("check", "--junit", name, "--json").codes == ["report-clash"]
    assert bag.read_text() == "a recording"
