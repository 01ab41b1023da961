import json
from decimal import Decimal

import pytest
from result_files import drive, problem, result_file, worst

GOOD = result_file({"R": [drive("a")], "S": [drive("a")]})
OTHER = result_file({"R": [drive("b")], "S": [drive("b")]})


@pytest.fixture
def merge(archec, write):
    def run(*texts, flags=()):
        return archec("merge", *(write(f"{i}.json", text).name for i, text in enumerate(texts)), "--json", *flags)

    return run


def refusal(run, code="bad-results"):
    assert (run.status, run.codes, run.results) == (2, [code], {})
    return run.diagnostics[0]["message"]


def test_verdicts_and_counts_are_over_all_drives(merge):
    run = merge(
        result_file({"R": [drive("c", "fail", first=3, worst=worst(7))], "S": [drive("c", "inconclusive")]}),
        result_file({"R": [drive("a", worst=worst(9.5)), drive("d")], "S": [drive("a", "not-checkable"), drive("d")]}),
    )
    assert (run.status, run.json["stats"], run.json["model"]) == (1, {"drives": 3, "events": 30}, "abc")
    r, s = run.results.values()
    assert (r["verdict"], r["triggers"], r["violations"], r["first"]) == ("fail", 6, 1, 3)
    assert r["worst"] == worst(9.5) | {"log": "a"}
    assert [(each["log"], each["verdict"]) for each in r["drives"]] == [("a", "pass"), ("c", "fail"), ("d", "pass")]
    assert (s["verdict"], s["message"]) == ("pass", "of 3 drives, passed in 1, could not be judged in 2; in d: as in d")


def test_times_and_values_keep_every_digit(merge):
    times = {"first": "#86400.000000001", "log_time": "#1762790400.123456789"}
    intervals = [{"from": "#86400.000000001", "to": "#99999999.999999999", "ongoing": True}]
    text = result_file({"R": [drive("a", "fail", **times, intervals=intervals, worst=worst(0.1 + 0.2))]})
    [given], [merged] = (json.loads(t, parse_float=Decimal)["results"][0]["drives"] for t in (text, merge(text).stdout))
    assert {key: merged[key] for key in given} == given


@pytest.mark.parametrize("value", ["NaN", "Infinity", "-Infinity", "#-0", 1e300, 2**63])
def test_a_merge_can_be_merged_again(merge, value):
    third = result_file({"R": [drive("c", worst=worst(value))], "S": [drive("c")]}, [problem("c")])
    assert merge(merge(third, GOOD).stdout, OTHER).stdout == merge(GOOD, OTHER, third).stdout


def test_a_file_whose_drives_were_all_unreadable(merge):
    run = merge(GOOD, result_file({"logs": [drive("b", "error")]}, [problem("b")]))
    assert (run.status, run.codes, list(run.results)) == (1, ["bad-log"], ["R", "S"])
    assert [each["verdict"] for each in run.results["S"]["drives"]] == ["pass", "error"]
    assert "1 could not be read" in run.results["S"]["message"]


def test_diagnostics_are_the_models_once_and_then_each_drives(merge):
    def of(*logs, model):
        shared = {"code": "doubt", "severity": "warning", "message": "of the model", "file": model, "line": 3}
        return result_file({"R": [drive(log) for log in logs]}, [shared, *map(problem, logs)])

    run = merge(of("b", model="/there/main.arche"), of("a", "c", model="main.arche"))
    assert [d.get("log", d["file"]) for d in run.diagnostics] == ["main.arche", "a", "b", "c"]


def test_fail_on_is_of_the_merged_verdicts(merge):
    demanded = {"code": "fail-on", "severity": "error", "message": "inconclusive"}
    unsure = result_file({"R": [drive("c", "inconclusive")], "S": [drive("c")]}, [demanded])
    assert merge(unsure, GOOD, flags=["--fail-on=inconclusive"]).status == 0
    assert merge(unsure, flags=["--fail-on=inconclusive"]).status == 1


@pytest.mark.parametrize("name", ["a", "./a", "a/", "x/../a"])
def test_a_drive_given_twice(merge, name):
    again = result_file({"R": [drive(name)], "S": [drive(name)]})
    assert "is also in 0.json" in refusal(merge(GOOD, again), "duplicate-drive")


@pytest.mark.parametrize(
    ("checks", "top", "said"),
    [
        ({"R": "pass", "S": "pass"}, {"model": "abd"}, "is from another model than 0.json"),
        ({"R": "pass"}, {}, "lacks `S`, unlike 0.json"),
        ({"S": "pass"}, {}, "lacks `R`"),
        ({"R": "pass", "X": "pass", "S": "pass"}, {}, "has `X`"),
        ({"S": "pass", "R": "pass"}, {}, "has `S` earlier"),
        ({"R": "pass", "S": "skip"}, {}, "skips `S`"),
    ],
)
def test_files_with_different_checks(merge, checks, top, said):
    other = result_file({id: [drive("b", verdict)] for id, verdict in checks.items()}, **top)
    assert said in refusal(merge(GOOD, other), "different-checks")


def test_a_run_that_could_not_be_used(merge, archec):
    unusable = archec("replay", "lost.arche", "a.log", "--json")
    assert unusable.status == 2
    assert "its run judged nothing: cannot read lost.arche" in refusal(merge(GOOD, unusable.stdout))


def test_a_run_without_each(merge, replay):
    run = replay("message M: u8\nproperty P: M.value < 9", ['{"t": 0, "message": "M", "fields": {"value": 9}}'])
    assert "`P` has no results by drive" in refusal(merge(GOOD, run.stdout))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "it is empty"),
        ("[]", "is not an object"),
        ("[" * 100_000, "nested too deeply"),
        (OTHER + GOOD, "line 1, column"),
        (OTHER + "\0" + GOOD, "is zero"),
        (OTHER.encode("utf-16"), "UTF-16"),
        (OTHER.replace('"format": 1', '"format": 2'), "format 2"),
        (OTHER.replace('"format": 1, ', ""), "`format` is missing"),
        (OTHER.replace('"format": 1', '"format": 1, "results": []'), "`results` twice"),
        (OTHER.replace('"b", "verdict": "pass"', '"b", "verdict": "fine"'), "`fine` is no verdict"),
        (OTHER.replace('"R", "verdict": "pass"', '"R", "verdict": "fail"'), "none of its drives"),
        (OTHER.replace('"triggers": 2', '"triggers": -2'), "`triggers` is not a count"),
        (OTHER.replace('"drives": 1', '"drives": 2'), "had 2 drives"),
        (result_file({"R": [drive("b")], "S": [drive("c")]}), "`S` has other drives"),
        (result_file({"R": [drive("b", "error")], "S": [drive("b", "error")]}), "whether b could be read"),
        (result_file({"R": [drive("b")], "S": [drive("b")]}, [problem("c")]), "no results for c"),
    ],
    ids=lambda value: str(value)[-20:].replace("\0", ""),
)
def test_a_damaged_file(merge, text, said):
    run = merge(GOOD, text)
    assert said in refusal(run)
    assert run.diagnostics[0]["file"] == "1.json"


def test_a_file_that_is_cut_off(merge):
    for length in range(1, len(OTHER), 23):
        assert "cut off" in refusal(merge(GOOD, OTHER[:length]))


def test_a_file_as_an_editor_saves_it(merge):
    saved = "\ufeff" + json.dumps(json.loads(OTHER) | {"later": [{}]}, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert merge(GOOD, saved).stdout == merge(GOOD, OTHER).stdout
