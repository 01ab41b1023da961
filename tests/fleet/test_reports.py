"""How each reporter shows drives, intervals and the worst value. `merge` hands them the results."""

import csv
import json
from xml.etree import ElementTree

import pytest
from result_files import drive, problem, result_file, worst

INTERVALS = [{"from": 0.07, "to": 0.09}, {"from": 1, "to": 1}, {"from": 2.5, "to": 3, "ongoing": True}]
FLEET = result_file(
    {
        "R": [
            drive("=a.log", worst=worst(3)),
            drive("b é.log", "fail", first=0.07, intervals=INTERVALS, worst=worst(12.5)),
            drive("c.log", "inconclusive"),
            drive("d.log", "error"),
        ],
        "S": [drive("=a.log", worst=worst(-1, "lower")), drive("b é.log"), drive("c.log"), drive("d.log", "error")],
    },
    [problem("d.log")],
    stats={"drives": 4, "events": 0, "lost": 0, "skipped": 3, "unknown-ids": 1},
)


@pytest.fixture
def report(archec, write, tmp_path):
    def run(flag=None, results=FLEET):
        done = archec("merge", write("in.json", results), *([flag, "out"] if flag else []))
        assert done.status == 1
        return (tmp_path / "out").read_text() if flag else done.stdout

    return run


def test_text(report):
    assert report().splitlines() == [
        "d.log: error[bad-log]: trouble in d.log",
        "",
        'fail  R "T": of 4 drives, failed in 1, passed in 1, could not be judged in 1, and 1 could not be read; '
        "in b é.log: as in b é.log",
        "      highest M.x 12.5 N at +1.500000 s in b é.log",
        "      b é.log: violated +0.070 s to +0.090 s, +1.000 s, +2.500 s to the end",
        "      not judged in c.log",
        'pass  S "T": of 4 drives, passed in 3, and 1 could not be read; in =a.log: as in =a.log; '
        "lowest M.x -1 N at +1.500000 s in =a.log",
        "",
        "By drive:",
        "error  d.log: as in d.log",
        "fail   b é.log: failed R; 1 passed",
        "pass   =a.log: 2 passed",
        "pass   c.log: 1 passed, 1 could not be judged",
        "",
        "replay: 1 passed, 1 failed; 1 error; 4 drives; 0 events; 3 records skipped; 1 unknown id",
    ]


def test_text_stays_short_for_500_drives(report):
    logs = [f"{number:03}.log" for number in range(500)]
    drives = [drive(log, "fail", intervals=INTERVALS * 9) if log < "1" else drive(log) for log in logs]
    lines = report(results=result_file({"R": drives}, [problem(log, severity="warning") for log in logs])).splitlines()
    assert len(lines) < 50 and max(map(len, lines)) <= 120
    assert "warning[bad-log]: 495 more, in 005.log, 006.log, 007.log and 492 more" in lines
    assert "      004.log: violated +0.070 s to +0.090 s, +1.000 s, +2.500 s to the end and 24 more" in lines
    assert "      and in 95 more" in lines
    assert "of the other drives, 80 failed, 400 passed; `--csv` and `--json` have them all" in lines
    assert lines[-1] == "replay: 1 failed; 500 warnings; 500 drives; 5000 events"


def test_json(archec, write):
    run = archec("merge", write("in.json", FLEET), "--json")
    passed, failed, *_ = run.results["R"]["drives"]
    assert (failed["log"], failed["id"], failed["intervals"], failed["worst"]) == (
        "b é.log",
        "R",
        INTERVALS,
        worst(12.5),
    )
    assert passed["intervals"] == []
    assert run.results["R"]["worst"] == worst(12.5) | {"log": "b é.log"}
    assert run.diagnostics[0]["log"] == "d.log"


def test_csv(report):
    rows = list(csv.DictReader(report("--csv").splitlines()))
    columns = ("log", "verdict", "violations", "intervals", "worst", "worst_log")
    assert [tuple(row[column] for column in columns) for row in rows[:5]] == [
        ("", "fail", "3", "", "12.5", "b é.log"),
        ("'=a.log", "pass", "0", "", "3", ""),
        ("b é.log", "fail", "3", "0.070..0.090 1.000..1.000 2.500..", "12.5", ""),
        ("c.log", "inconclusive", "0", "", "", ""),
        ("d.log", "error", "0", "", "", ""),
    ]
    assert (len(rows), rows[-1]["code"], rows[-1]["log"]) == (11, "bad-log", "d.log")


def test_junit(report):
    root = ElementTree.fromstring(report("--junit").encode())
    assert [case.get("name") for case in root.iter("testcase")] == ["R", "S", "d.log: bad-log"]
    assert "in b é.log" in root.find(".//failure").get("message")
    assert root.find(".//testcase/system-out").text.splitlines()[2:] == [
        "highest M.x 12.5 N at +1.500000 s in b é.log",
        "b é.log: fail: as in b é.log",
        "  highest M.x 12.5 N at +1.500000 s",
        "  violated +0.070 s to +0.090 s",
        "  violated +1.000 s",
        "  violated +2.500 s to the end",
        "c.log: inconclusive: as in c.log",
        "d.log: error: as in d.log",
    ]


def test_sarif(report):
    [run] = json.loads(report("--sarif"))["runs"]
    unreadable, failed = run["results"]
    assert unreadable["locations"] == [{"physicalLocation": {"artifactLocation": {"uri": "d.log"}}}]
    [where] = failed["relatedLocations"]
    assert where["physicalLocation"]["artifactLocation"]["uri"] == "b%20%C3%A9.log"
    assert where["properties"]["intervals"] == ["+0.070 s to +0.090 s", "+1.000 s", "+2.500 s to the end"]
    assert failed["properties"]["worst"] == "highest M.x 12.5 N at +1.500000 s in b é.log"
    assert [(entry["id"], entry["log"]) for entry in run["properties"]["notChecked"]] == [
        ("R", "c.log"),
        ("R", "d.log"),
        ("S", "d.log"),
    ]
