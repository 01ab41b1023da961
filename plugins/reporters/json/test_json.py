import json
from decimal import Decimal


def test_a_run_that_found_nothing(probe):
    assert probe("find", "--json").json == {"format": 1, "diagnostics": [], "results": [], "stats": {}}


def test_every_field(probe, write):
    write("m.txt", "")
    flags = "--source m.txt --message M --title T --mend X --note N --first 0.07 --log-time 12.5"
    run = probe("find", "--json", "--severities", "a=hint", "--verdicts", "R=fail", "--at", "3 5 2", *flags.split())
    place = {"file": "m.txt", "line": 3, "column": 5}
    notes = [{"message": "N", **place}]
    assert run.diagnostics == [{"code": "a", "severity": "hint", "message": "M", "mend": "X", "notes": notes, **place}]
    counts = {"triggers": 0, "violations": 1, "first": 0.07, "log_time": 12.5}
    assert run.json["results"] == [
        {"pass": "find", "id": "R", "verdict": "fail", "title": "T", "message": "M", **place, **counts}
    ]


def test_times_keep_every_digit(probe):
    run = probe("find", "--json", "--verdicts", "R=fail", "--first", "0", "--log-time", "1762790400.123456789")
    [result] = json.loads(run.stdout, parse_float=Decimal)["results"]
    assert (result["first"], result["log_time"]) == (0, Decimal("1762790400.123456789"))


def test_any_bytes_give_valid_json(probe):
    run = probe("find", "--json", "--verdicts", "R=pass", "--message", b'"\\\n\x01\xff \xc3\xa9')
    assert run.results["R"]["message"] == '"\\\n\x01\ufffd é'
    assert "first" not in run.results["R"]


def test_what_shows_why_it_failed(probe):
    flags = [
        "--details",
        "a",
        "--members",
        "R1",
        "--trace",
        "r.jsonl",
        "--cut-sets",
        "A=-",
        "--cut-sets",
        "B C=t.jsonl",
    ]
    result = probe("find", "--verdicts", "R=fail", *flags, "--json").results["R"]
    assert (result["details"], result["members"], result["trace"]) == (["a"], ["R1"], "r.jsonl")
    assert (result["cut-sets"], result["traces"]) == ([["A"], ["B", "C"]], ["", "t.jsonl"])
