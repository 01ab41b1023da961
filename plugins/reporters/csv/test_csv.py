import csv

import pytest


@pytest.fixture
def rows(probe, tmp_path):
    def run(*flags):
        probe("find", "--csv", "c.csv", *flags)
        assert (tmp_path / "c.csv").read_bytes().endswith(b"\r\n")
        with (tmp_path / "c.csv").open(newline="", encoding="utf-8") as file:
            return [{name: cell for name, cell in row.items() if cell} for row in csv.DictReader(file, strict=True)]

    return run


def test_a_result_and_a_diagnostic(rows, write):
    write("m.txt", "")
    flags = (
        "--verdicts R=fail --severities a=warning --source m.txt --mend X --first 0.07 --log-time -1762790400.123456789"
    )
    shared = {"message": "as told", "file": "m.txt", "line": "1", "column": "1"}
    numbers = {"first": "0.070", "log_time": "-1762790400.123456789", "triggers": "0", "violations": "1"}
    assert rows(*flags.split()) == [
        {"pass": "find", "id": "R", "verdict": "fail", **shared, **numbers},
        {"code": "a", "severity": "warning", "mend": "X", **shared},
    ]


@pytest.mark.parametrize("text", ['a, "b"\nc', "é; x", "a = b"])
def test_text_comes_back_as_it_was(rows, text):
    assert rows("--verdicts", "R=pass", "--message", text)[0]["message"] == text


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1,A2)", " \t=1"])
def test_a_formula_stays_text(rows, text):
    assert rows("--verdicts", "R=pass", f"--title={text}")[0]["title"] == "'" + text


def test_a_run_that_found_nothing_has_only_the_header(rows):
    assert rows() == []


def test_what_shows_why_it_failed(rows):
    flags = ["--details", "=first", "--details", "  second", "--members", "R1", "--members", "R2", "--trace", "r.jsonl"]
    [row] = rows("--verdicts", "R=fail", *flags, "--cut-sets", "FM-A=-", "--cut-sets", "FM-B FM-C=bc.jsonl")
    assert (row["details"], row["members"], row["trace"]) == ("'=first\n  second", "R1\nR2", "r.jsonl")
    assert (row["cut-sets"], row["traces"]) == ("{FM-A}\n{FM-B, FM-C}", "\nbc.jsonl")


@pytest.mark.parametrize(("flags", "cell"), [([], None), (["--under-faults"], "none"), (["--cut-sets=-=-"], "{}")])
def test_no_faults_no_cut_set_and_an_empty_one_differ(rows, flags, cell):
    [row] = rows("--verdicts", "R=fail", *flags)
    assert (row.get("cut-sets"), row.get("traces")) == (cell, None)
