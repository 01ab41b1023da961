"""`--trace`, and what `replay` and `simulate --follow` make of a case's trace."""

import pytest
from simulating import ECHO, by_id, judgements, kept, run_cases, run_on, verdicts
from traces import of_kind, read_trace

CASES = "test-plan T { case A { do send(p.i, V(1)) }; case B { at 5ms expect false } }\ncase ALONE { wait 1ms }\n"


def traces_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name not in ("main.arche", ".archec"))


def test_one_case_writes_the_file_named(tmp_path):
    run = run_cases(tmp_path, ECHO + CASES, "T/A", "--trace", "run.jsonl")
    lines = read_trace(tmp_path / "run.jsonl")
    assert (traces_in(tmp_path), run.codes) == (["run.jsonl"], [])
    assert (lines[0], lines[-1]) == ({"t": 0, "trace": 1, "case": "T/A"}, {"t": 10, "end": True})


@pytest.mark.parametrize(("name", "ending"), [("run.jsonl", "jsonl"), ("run.ndjson", "ndjson"), ("run", "jsonl")])
def test_several_cases_write_a_file_each(tmp_path, name, ending):
    run = run_cases(tmp_path, ECHO + CASES, "--trace", f"traces/{name}")
    headings = {path.name: read_trace(path)[0]["case"] for path in (tmp_path / "traces").iterdir()}
    assert headings == {f"run.T.A.{ending}": "T/A", f"run.T.B.{ending}": "T/B", f"run.ALONE.{ending}": "ALONE"}
    assert run.codes == ["several-traces"]


def test_a_failed_case_ends_its_trace_at_the_failure(tmp_path):
    run_cases(tmp_path, ECHO + CASES, "T/B", "--trace", "run.jsonl")
    assert read_trace(tmp_path / "run.jsonl")[-1] == {"t": 5, "end": True}


def test_two_cases_never_share_a_file(tmp_path):
    run = run_on(tmp_path, ECHO + CASES + "case T.A { wait 1ms }", "test", "--trace", "run.jsonl")
    assert (run.status, traces_in(tmp_path)) == (2, [])
    assert "run.T.A.jsonl" in run.stderr


def test_a_trace_does_not_replace_the_model(tmp_path):
    assert run_on(tmp_path, ECHO + CASES, "test", "T/A", "--trace", "main.arche").status == 2
    assert (tmp_path / "main.arche").read_text() == ECHO + CASES


BUSY = """
message V { x: u8 }
component A {
  out o sends V
  in i receives V
  var level: u8
  extern fn adc() -> u8
  fn tick() every 10ms { send(o, V(adc() + level)) }
  states { state Calm, Wild; Calm -> Wild sometime }
}
component B { in i receives V stale-after 25ms; var last: u8; on V { last = x } }
system S { part a: A; part b: B; link a.o -> b.i { latency 1ms..2ms } }
failure-mode FM { inject "stuck b.i x = 200" }
property LOW: b.last < 100
property ARRIVES: a sends V leads to b receives V within 2ms
property CALM: never a in Wild
"""
LINES = {
    "wait 35ms": "pass pass pass",
    "stub a.adc = 7; at 15ms stub a.adc = 150; wait 20ms": "fail pass pass",
    "ramp a.level to 120 over 30ms every 3ms; every 4ms do send(a.i, V(1)); wait 35ms": "fail pass pass",
    "at 5ms fire a: Calm -> Wild; do a.level = 3; do a.tick(); wait 10ms": "pass pass fail",
    "at 15ms fault drop a.o; at 45ms fault clear; wait 10ms": "pass fail pass",
    "at 15ms fault FM; wait 10ms": "fail pass pass",
    "fault delay a.o 3ms; fault duplicate b.i; at 25ms fault freeze b; at 45ms fault reset b": "pass fail pass",
    "fault reorder a.o; fault corrupt b.i; at 35ms fault babble a.o; expect a.adc() == 0": "fail fail pass",
    "at 15ms expect b.last == 1": "pass pass pass",
}


@pytest.mark.parametrize("lines", LINES)
def test_replay_gives_the_verdicts_of_the_monitors(archec, tmp_path, lines):
    run_cases(tmp_path, BUSY + f"case C {{ verifies LOW, ARRIVES, CALM; {lines} }}", "--trace", "run.jsonl")
    wanted = dict(zip(("LOW", "ARRIVES", "CALM"), LINES[lines].split(), strict=True))
    requirements = by_id(kept(tmp_path, "test-results.json")["requirements"])
    assert {id: found["cases"][0]["monitor"] for id, found in requirements.items()} == wanted
    replayed = verdicts(archec("replay", "main.arche", "run.jsonl", "--json"))
    assert {id: replayed[id] for id in wanted} == wanted


@pytest.mark.parametrize("lines", LINES)
def test_following_writes_the_same_trace(archec, tmp_path, lines):
    run_cases(tmp_path, BUSY + f"case C {{ {lines} }}", "--trace", "run.jsonl")
    followed = archec("simulate", "--follow", "run.jsonl", "--trace", "again.jsonl", "--json")
    assert (tmp_path / "again.jsonl").read_text() == (tmp_path / "run.jsonl").read_text()
    assert judgements(followed) == judgements(archec("replay", "main.arche", "run.jsonl", "--json"))


def test_a_trace_of_a_case_that_is_gone_is_refused(tmp_path):
    run_cases(tmp_path, ECHO + CASES, "T/A", "--trace", "run.jsonl")
    run = run_on(tmp_path, ECHO, "simulate", "--follow", "run.jsonl", "--json")
    assert (run.status, run.codes) == (2, ["cannot-follow"])
    assert "`T/A`" in run.diagnostics[0]["message"]


def test_a_run_time_error_is_in_the_trace(tmp_path):
    run_cases(tmp_path, BUSY + "case C { stub a.adc = 200; do a.level = 100; wait 1s }", "--trace", "run.jsonl")
    (line,) = of_kind(read_trace(tmp_path / "run.jsonl"), "error")
    assert (line["t"], line["part"]) == (10, "a")
    assert "300" in line["error"]


def test_a_candump_trace(tmp_path):
    model = ECHO + 'deployment { bus b: can { channel "can0" }; route V on b { id 0x12 } }\n'
    run = run_cases(tmp_path, model + "case C { at 5ms do send(p.i, V(171)) }", "--trace", "run.log")
    assert (tmp_path / "run.log").read_text().split()[1:] == ["can0", "012#AB"]
    assert run.codes == ["partial-trace"]
