import json

import pytest


@pytest.fixture
def sarif(probe, tmp_path):
    def run(*flags):
        probe("find", "--sarif", "s.sarif", *flags)
        log = json.loads((tmp_path / "s.sarif").read_bytes())
        assert log["version"] == "2.1.0"
        [only_run] = log["runs"]
        return only_run

    return run


def test_a_diagnostic(sarif, write):
    write("my é#.txt", "")
    run = sarif("--severities", "a=hint", "--source", "my é#.txt", "--at", "3 5 2", "--note", "N", "--mend", "use {x}")
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["newlineSequences"] == ["\r\n", "\n", "\r"]
    assert run["tool"]["driver"]["name"] == "archec"
    [result] = run["results"]
    assert (result["ruleId"], result["level"]) == ("a", "note")
    assert result["message"]["text"] == "as told\nhelp: use {{x}}"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20%C3%A9%23.txt"},
        "region": {"startLine": 3, "startColumn": 5, "endColumn": 7},
    }
    [related] = result["relatedLocations"]
    assert (related["id"], related["message"]["text"]) == (0, "N")


def test_an_absolute_path_without_a_line(sarif, write):
    path = write("m.txt", "")
    [result] = sarif("--severities", "a=error", "--source", path, "--at", "0 0 0")["results"]
    assert result["locations"] == [{"physicalLocation": {"artifactLocation": {"uri": path.as_uri()}}}]


def test_failures_are_results_and_what_was_not_checked_is_listed(sarif):
    verdicts = ["A=pass", "B=fail", "C=inconclusive", "D=error", "E=skip"]
    run = sarif("--title", "T", "--message", b"\xff", *(f"--verdicts={verdict}" for verdict in verdicts))
    rules = run["tool"]["driver"]["rules"]
    assert [(rules[result["ruleIndex"]]["id"], result["level"]) for result in run["results"]] == [
        ("B", "error"),
        ("D", "error"),
    ]
    assert rules[0]["shortDescription"] == {"text": "T"}
    assert run["results"][0]["locations"] == [{"physicalLocation": {"artifactLocation": {"uri": "."}}}]
    assert [entry["id"] for entry in run["properties"]["notChecked"]] == ["C", "E"]


def test_a_run_that_found_nothing(sarif):
    assert sarif()["results"] == []


def test_what_shows_why_it_failed(sarif):
    flags = ["--details", "{first}", "--members", "R1", "--members", "R2", "--trace", "r 1.jsonl"]
    run = sarif("--verdicts", "R=fail", *flags, "--cut-sets", "FM-A=-", "--cut-sets", "FM-B FM-C=bc.jsonl")
    [result] = run["results"]
    assert result["properties"] == {
        "pass": "find",
        "verdict": "fail",
        "details": ["{first}"],
        "members": ["R1", "R2"],
        "trace": "r 1.jsonl",
        "cutSets": [["FM-A"], ["FM-B", "FM-C"]],
    }
    assert [(file["artifactLocation"]["uri"], file["description"]["text"]) for file in result["attachments"]] == [
        ("r%201.jsonl", "a run that breaks it"),
        ("bc.jsonl", "a run that breaks it under FM-B and FM-C"),
    ]


def test_what_was_not_checked_keeps_its_details(sarif):
    [entry] = sarif("--verdicts", "R=skip", "--details", "a", "--details", "b", "--under-faults")["properties"][
        "notChecked"
    ]
    assert (entry["details"], entry["cutSets"]) == (["a", "b"], [])


def test_github_needs_a_file_in_every_location(sarif):
    [result] = sarif("--severities", "a=error", "--note", "N", "--mend", "M")["results"]
    assert result["locations"] == [{"physicalLocation": {"artifactLocation": {"uri": "."}}}]
    assert "relatedLocations" not in result and result["message"]["text"] == "as told\nnote: N\nhelp: M"


def test_a_users_text_is_no_link(sarif):
    [result] = sarif("--verdicts", "R=fail", "--message", "see [this](1) of a[0]")["results"]
    assert result["message"]["text"] == "R: see [this] (1) of a[0]"


def test_a_file_uri_does_not_go_up(sarif):
    [result] = sarif("--verdicts", "R=fail", "--trace", "/a/b/../r.jsonl")["results"]
    assert result["attachments"][0]["artifactLocation"] == {"uri": "file:///a/r.jsonl"}


@pytest.mark.parametrize("flags", [["gone.arche"], ["--no-such-flag"]])
def test_a_run_that_could_not_be_made_says_so(archec, tmp_path, flags):
    assert archec("check", "--sarif", "s.sarif", *flags).status == 2
    [invocation] = json.loads((tmp_path / "s.sarif").read_bytes())["runs"][0]["invocations"]
    assert invocation["executionSuccessful"] is False
    assert flags[0] in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_findings_do_not_make_the_run_a_failed_one(sarif, write):
    for flags in (
        ["--verdicts", "R=fail"],
        ["--severities", "a=error", "--source", write("m.txt", ""), "--at", "1 1 1"],
        ["--verdicts", "R=skip", "--fail-on", "skip"],
    ):
        assert sarif(*flags)["invocations"] == [{"executionSuccessful": True, "toolExecutionNotifications": []}]


def test_a_step_that_lacks_its_file_ends_the_run_and_earlier_rules_are_described(archec, write, tmp_path):
    write("main.arche", "component C { states { state A, Island } }\nsystem S { part c: C }")
    write("pipeline.yaml", "model: main.arche\nsteps: [check, replay: { logs: [gone.log] }]")
    assert archec("run", "pipeline.yaml", "--sarif", "s.sarif").status == 2
    [run] = json.loads((tmp_path / "s.sarif").read_bytes())["runs"]
    [invocation] = run["invocations"]
    [stop] = invocation["toolExecutionNotifications"]
    assert (invocation["executionSuccessful"], "gone.log" in stop["message"]["text"]) == (False, True)
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert rules["unreachable-state"]["shortDescription"]["text"] in archec("plugins", "unreachable-state").stdout
