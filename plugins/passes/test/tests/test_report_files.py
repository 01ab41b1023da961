"""Cases in JUnit, CSV and SARIF."""

import csv
import json
from xml.etree import ElementTree

import pytest
from simulating import run_on

MODEL = """component P { var n = 0; init { print("<hello>") }; states { state A, B } }
system One { part p: P }
system Two { part q: P }
test-plan T {
  case GOOD "Fine, \\"really\\"" { expect p.n == 0 }
  case BAD { at 3ms expect p.n < 0 }
  case BROKEN { wait 2ms; at 1ms expect true }
  case OTHER { expect q.n == 0 }
}
"""


@pytest.fixture
def report(tmp_path):
    def text(flag):
        assert run_on(tmp_path, MODEL, "test", "--system", "One", "--fail-under", 60, flag, "report").status == 1
        return (tmp_path / "report").read_text()

    return text


def test_junit(report):
    suite = ElementTree.fromstring(report("--junit")).find("testsuite")
    cases = {case.get("name"): case for case in suite.iter("testcase")}
    marks = {name: [child.tag for child in case if child.tag != "system-out"] for name, case in cases.items()}
    assert marks == {
        "T/GOOD": [],
        "T/BAD": ["failure"],
        "T/BROKEN": ["error"],
        "T/OTHER": ["skipped"],
        "coverage": ["failure"],
    }
    assert [suite.get(key) for key in ("name", "tests", "failures", "errors", "skipped")] == [
        "test",
        "5",
        "2",
        "1",
        "1",
    ]
    assert "`p.n < 0`" in cases["T/BAD"].find("failure").get("message")
    assert "<hello>" in cases["T/BAD"].find("system-out").text


def test_csv(report):
    rows = list(csv.DictReader(report("--csv").splitlines(keepends=True)))
    assert [(row["id"], row["verdict"], row["line"], row["first"]) for row in rows[:4]] == [
        ("T/GOOD", "pass", "5", ""),
        ("T/BAD", "fail", "6", "0.003"),
        ("T/BROKEN", "error", "7", "0.002"),
        ("T/OTHER", "skip", "8", ""),
    ]
    assert (rows[0]["title"], rows[4]["id"], rows[4]["verdict"]) == ('Fine, "really"', "coverage", "fail")


def test_sarif(report):
    (run,) = json.loads(report("--sarif"))["runs"]
    assert {found["ruleId"]: found["level"] for found in run["results"]} == dict.fromkeys(
        ("T/BAD", "T/BROKEN", "coverage"), "error"
    )
    assert run["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"] == 6
    assert [entry["id"] for entry in run["properties"]["notChecked"]] == ["T/OTHER"]
