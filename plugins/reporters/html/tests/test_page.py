"""The report as a whole: its verdicts, its tables, its size, and how it looks."""

import shutil
import subprocess

import hostile_model
import pytest
from browsing import assert_readable, assert_sound, cells, texts
from replaying import sent

LIMITS = """
message M: u8
message OTHER: u8
requirement FINE "Stays under 200" { metric M.value < 200 }
requirement BLIND "Needs another message" { metric OTHER.value < 5 }
requirement BROKEN "Stays under 10" { metric M.value < 10 }
"""

WHOLE = """
model: main.arche
output: out
steps:
  - check
  - verify: { ids: [REQ-BRK-3], faults: true, continue-on-error: true }
  - test: { coverage: true }
  - replay: { logs: ["logs/*"], each: true }
reports: { html: report.html }
"""


@pytest.fixture
def whole(archec, repository, tmp_path):
    """A report with every section."""
    folder = shutil.copytree(repository / "examples/brake-by-wire", tmp_path / "example")
    (folder / "whole.yaml").write_text(WHOLE)
    assert archec("run", "whole.yaml", cwd=folder).status == 1
    return folder / "out/report.html"


def headline(page):
    return page.locator(".summary").get_attribute("class").split()[1], page.locator(".summary strong").inner_text()


def test_verdicts_come_first_with_failures_on_top(report, write):
    page = report(LIMITS, "replay", write("a.jsonl", sent(0, "M", value=50) + "\n"))
    assert texts(page.locator("h2"))[:2] == ["Verdicts", "Failures"]
    assert [row[:2] for row in cells(page.locator("table.verdicts"))] == [
        ["fail", "BROKEN Stays under 10"],
        ["not-checkable", "BLIND Needs another message"],
        ["pass", "FINE Stays under 200"],
    ]
    assert headline(page) == ("bad", "1 of 3 checks failed")
    page.locator("table.verdicts a").click()
    assert "BROKEN" in page.locator(":target h3").inner_text()


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["--only", "FINE"], ("good", "The one check passed")),
        (["--only", "FINE", "--only", "BLIND"], ("doubt", "Nothing failed, but 1 of 2 checks gave no answer")),
        (["--only", "FINE", "--skip", "FINE"], ("doubt", "Nothing failed, but 1 of 1 check gave no answer")),
        (["--only", "BLIND", "--fail-on", "not-checkable"], ("bad", "The run failed, with 1 error")),
        (["missing.jsonl"], ("bad", "The run failed, with 1 error")),
        (["--nonsense"], ("bad", "The run failed, with 1 error")),
    ],
)
def test_only_a_run_in_which_all_passed_looks_good(report, write, args, expected):
    assert headline(report(LIMITS, "replay", write("a.jsonl", sent(0, "M", value=50) + "\n"), *args)) == expected


def test_a_requirement_that_a_passing_case_breaks_keeps_the_headline_from_green(report):
    model = (
        "component C { states { state A } }\nsystem S { part c: C }\nproperty R: never c in A\ncase T { expect c in A }"
    )
    assert headline(report(model, "test")) == ("doubt", "No check failed, but Traceability puts 1 requirement in doubt")


def test_a_diagnostic_has_its_line_and_its_mend(report):
    page = report("message SPEED\ncomponent C { in i receives SPEDE }", "check")
    assert headline(page)[0] == "bad"
    ((severity, story),) = cells(page.locator("table.diagnostics"))
    assert severity == "error"
    for piece in ["main.arche:2:29", "in i receives SPEDE", "did you mean `SPEED`?"]:
        assert piece in story


def test_a_fleet_is_a_grid_of_checks_against_drives_also_when_merged(archec, report, write, browse, tmp_path):
    for name, value in {"low": 1, "high": 50, "wild": 250}.items():
        write(f"drives/{name}.jsonl", sent(0, "M", value=value) + "\n")
    write("drives/torn.jsonl", b"\0\1\2")
    page = report(LIMITS, "replay", *sorted((tmp_path / "drives").iterdir()), "--each")
    write("all.json", archec("replay", *sorted((tmp_path / "drives").iterdir()), "--each", "--json").stdout)
    archec("merge", "all.json", "--html-report", "merged.html")
    for each in [page, browse(tmp_path / "merged.html")]:
        assert texts(each.locator(".drive")) == ["high.jsonl", "low.jsonl", "torn.jsonl", "wild.jsonl"]
        assert {row[0].split()[0]: row[1:] for row in cells(each.locator("table.fleet"))} == {
            "FINE": ["1 of 4", "✓", "✓", "!", "✗"],
            "BROKEN": ["2 of 4", "✗", "✓", "!", "✗"],
            "BLIND": ["0 of 4", "–", "–", "!", "–"],
        }


def test_the_matrix_has_each_requirement_with_what_this_run_found(archec, write, browse, tmp_path):
    write(
        "main.arche",
        """
        component C { satisfies R1; states { state A, B; A -> B after 20ms } }
        system S { part c: C }
        property R1: eventually c in B within 30ms
        property R2: never c in B
        requirement R3 "Prose"
        case RUN { verifies R1; wait 40ms }
        case LEFT { verifies R1, R3; expect c in A }
        """,
    )
    steps = "[{verify: {continue-on-error: true}}, {test: {cases: [RUN]}}]"
    archec("run", write("p.yaml", f"model: main.arche\noutput: .\nsteps: {steps}\nreports: {{html: r.html}}"))
    matrix = browse(tmp_path / "r.html").locator("table.matrix")
    assert texts(matrix.locator("th")) == ["Requirement", "Satisfied by", "Verified by (simulator)", "proof"]
    assert cells(matrix) == [
        ["R1", "C", "RUN pass LEFT not run", "pass"],
        ["R2", "nothing", "no case broken in RUN", "fail"],
        ["R3 Prose", "nothing", "LEFT not run", "not-checkable"],
    ]


def test_it_stays_small_and_says_what_it_leaves_out(report, write):
    model = "message M { a: u8; b: u8 }\n" + "".join(
        f'requirement R{i} "{"long " * 60}" {{ property M.a + M.b < {i % 100} or not once M within 1s }}\n'
        for i in range(3000)
    )
    lines = "".join(sent(t, "M", a=t * 7 % 100, b=t * 13 % 100) + "\n" for t in range(1500))
    logs = [
        write("drives/long.jsonl", lines),
        *(write(f"drives/short{i}.jsonl", sent(0, "M", a=1, b=i)) for i in range(100)),
    ]
    page = report(model, "replay", *logs, "--each")
    assert headline(page) == ("bad", "3000 of 3000 checks failed")
    notes = " ".join(texts(page.locator(".omission")))
    for rows, noun in [
        (".verdicts tbody tr", "results"),
        (".account", "failures"),
        (".matrix tbody tr", "requirements"),
    ]:
        assert f"leaves out {3000 - page.locator(rows).count()} more {noun}" in notes
    assert "shows 120 of 3000 checks" in notes
    assert "only the first 200 of 3000 failures have a plot" in page.locator(".diagnostics").inner_text()


def test_names_and_texts_stay_text(archec, write, browse, tmp_path):
    write("main.arche", hostile_model.MODEL)
    write("<u>drive.jsonl", hostile_model.LOG)
    steps = [
        "check",
        "verify: {ids: [R1], GO}",
        "test: {coverage: true, GO}",
        'replay: {logs: ["<u>drive.jsonl"], each: true}',
    ]
    steps = "".join(f"  - {step.replace('GO', 'continue-on-error: true')}\n" for step in steps)
    archec("run", write("p.yaml", f"model: main.arche\noutput: .\nsteps:\n{steps}reports: {{html: r.html}}"))
    page = browse(tmp_path / "r.html")
    assert page.locator(".account svg").count() == 4
    assert page.locator(f"{hostile_model.INTRUDERS}, script").count() == 0
    drawn = " ".join(texts(page.locator("svg text")))
    for name in ["message", "field", "port", "part", "state", "other", "variable"]:
        assert hostile_model.NAMES[name] in drawn
    for text in [hostile_model.TITLE, hostile_model.UNIT, hostile_model.NAMES["component"], "<u>drive.jsonl"]:
        assert text in page.locator("body").inner_text()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_reads_well_in_either_theme(whole, browse, theme):
    page = browse(whole, theme)
    assert texts(page.locator("h2")) == ["Verdicts", "Failures", "Drives", "Diagnostics", "Coverage", "Traceability"]
    assert_sound(page)
    assert_readable(page, "report", theme)


def test_it_prints_whole_and_in_light(whole, browse, tmp_path):
    page = browse(whole, "dark")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 688, "height": 1000})  # A4, less its margins.
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    assert page.evaluate("getComputedStyle(document.querySelector('.card')).backgroundColor") == "rgb(255, 255, 255)"
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    printed = subprocess.run(
        ["pdftotext", tmp_path / "report.pdf", "-"], check=True, capture_output=True, text=True
    ).stdout
    for words in [
        "No fault in normal operation",
        "within 20ms",
        "fault FM-BEAT",
        "run-late.log",
        "entered 4×",
        "Traceability",
    ]:
        assert words in " ".join(printed.split())


def test_a_real_drive_is_reported(archec, corpus, browse, tmp_path):
    log = corpus / "can/candump/motec/can_sample.log"
    run = archec("replay", corpus.parent / "models/real-drive/main.arche", log, "--html-report", "r.html", "--json")
    failed = [id for id, result in run.results.items() if result["verdict"] == "fail"]
    page = browse(tmp_path / "r.html")
    assert "REV-LIMIT" in failed
    assert texts(page.locator(".account:has(svg) .id")) == failed
    assert_sound(page)
    assert_readable(page, "real-drive", "light")
