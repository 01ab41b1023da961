"""`--follow`: the same run again, or a refusal at the line that cannot be followed."""

import json

import pytest
from simulating import judgements, line_of, run_on, simulate, verdicts
from traces import of_kind

MODEL = """
message V { x: u8 in 0..9 }
message INPUT { wide: u64; signed: i64; real: f64; short: f32; scaled: u8 scale 0.1; list: u8[2] }
component A {
  in i receives INPUT
  out o sends V
  var n: u8
  fn tick() every 10ms { n = (n + 1) mod 10; send(o, V(n)) }
  states { state X, Y; X -> Y sometime if n < 99; Y -> X maybe }
}
component B { in i receives V stale-after 11ms; var last: u8; on V { last = x } }
system S { part a: A; part b: B; link a.o -> b.i { latency 1ms..3ms } }
failure-mode FM-LOST { inject "drop a.o" }
failure-mode FM-BOTH { inject "stuck a.o x = 9; delay b.i 1ms" }
property LOW: b.last < 8
property ARRIVES: a sends V leads to b receives V within 3ms
"""


@pytest.fixture
def recorded(tmp_path):
    """`recorded(*flags)` gives the lines of a trace, as text."""

    def lines(*flags):
        simulate(tmp_path, MODEL, "--for", "50ms", *flags)
        return (tmp_path / "run.jsonl").read_text().splitlines(keepends=True)

    return lines


@pytest.fixture
def follow(tmp_path, write):
    def run(lines, *flags):
        return simulate(tmp_path, MODEL, "--follow", write("given.jsonl", "".join(lines)), *flags)

    return run


@pytest.fixture
def refusal(tmp_path, write):
    """`refusal(lines)` gives the line and the message."""

    def run(lines, model=MODEL):
        write("given.jsonl", "".join(lines))
        done = run_on(tmp_path, model, "simulate", "--follow", "given.jsonl", "--json")
        assert (done.status, done.codes, done.results) == (2, ["cannot-follow"], {})
        assert done.diagnostics[0]["file"] == "given.jsonl"
        return done.diagnostics[0]["line"], done.diagnostics[0]["message"]

    return run


def move(ms, name, *choices):
    return json.dumps({"t": ms / 1000, "move": name, "choices": choices}) + "\n"


def by_hand(*moves, end):
    return ['{"t": 0, "trace": 1}\n', move(0, "start"), *moves, json.dumps({"t": end / 1000, "end": True}) + "\n"]


def first(lines, words):
    return next(number for number, line in enumerate(lines, 1) if words in line)


@pytest.mark.parametrize("flags", [(), ("--seed", 1), ("--seed", 2), ("--seed=-3",)])
def test_the_same_trace_and_verdicts_again(tmp_path, follow, flags):
    run = simulate(tmp_path, MODEL, "--for", "300ms", *flags)
    text = (tmp_path / "run.jsonl").read_text()
    assert judgements(follow([text])) == judgements(run)
    assert (tmp_path / "run.jsonl").read_text() == text


def test_the_moves_alone_are_enough(tmp_path, recorded, follow):
    lines = recorded("--seed", 1)
    follow([lines[0], *(line for line in lines if '"move"' in line), lines[-1]])
    assert (tmp_path / "run.jsonl").read_text() == "".join(lines)


def test_a_shorter_for_stops_early(tmp_path, recorded, follow):
    shorter = simulate(tmp_path, MODEL, "--for", "20ms", "--seed", 1).trace
    assert follow(recorded("--seed", 1), "--for", "20ms").trace == shorter


def test_a_longer_for_goes_on_as_with_no_seed(recorded, follow):
    trace = follow(recorded("--seed", 1), "--for", "85ms").trace
    later = [(line["t"], line["receives"]) for line in of_kind(trace, "receives") if line["t"] > 53]
    assert (later, trace[-1]["t"]) == ([(63, "V"), (73, "V"), (83, "V")], 85)


def test_a_cut_off_trace_is_followed_to_its_last_move(recorded, follow):
    lines = recorded()
    run = follow(lines[: first(lines, '"t": 0.023')])
    assert [found["severity"] for found in run.diagnostics if found["code"].startswith("cut-off")] == ["warning"]
    assert run.trace[-1]["t"] == 23


def test_also_if_it_is_cut_inside_a_line(recorded, follow):
    lines = recorded()
    whole = first(lines, '"t": 0.023') - 1
    run = follow([*lines[:whole], lines[whole][:20]])
    assert (run.trace[-1]["t"], verdicts(run)["ARRIVES"]) == (20, "inconclusive")


def test_a_trace_that_ends_in_a_run_time_error(tmp_path, write):
    model = MODEL.replace("(n + 1) mod 10", "n + 100")
    run = simulate(tmp_path, model, "--for", "1s")
    write("given.jsonl", (tmp_path / "run.jsonl").read_text())
    assert simulate(tmp_path, model, "--follow", "given.jsonl").trace == run.trace
    assert run.results["runtime-error"]["first"] == 0.03


def test_a_trace_is_not_replaced_while_it_is_followed(archec, tmp_path, recorded):
    lines = recorded()
    assert archec("simulate", "--follow", "run.jsonl", "--trace", "run.jsonl").status == 2
    assert (tmp_path / "run.jsonl").read_text() == "".join(lines)


TICK = "timer of a: tick"
LINK = "link a.o -> b.i"
STALE = "timer of b: stale i"


def test_a_move_injects_a_failure_mode(follow):
    run = follow(by_hand(move(5, "fault FM-LOST"), end=5), "--for", "25ms")
    drops = of_kind(run.trace, "dropped")
    assert [line["t"] for line in drops] == [10, 20]
    assert "drop a.o" in drops[0]["cause"] and "FM-LOST" in drops[0]["cause"]
    assert (verdicts(run)["ARRIVES"], run.results["ARRIVES"]["first"]) == ("fail", 0.013)


def test_and_each_of_its_faults(follow):
    trace = follow(by_hand(move(0, "fault FM-BOTH"), end=0), "--for", "15ms").trace
    assert [(line["t"], line["fields"]) for line in of_kind(trace, "receives")] == [(14, {"x": 9})]


@pytest.mark.parametrize(
    ("moves", "line", "words"),
    [
        ([move(1, "timer of a: tock")], 3, "no move `timer of a: tock`"),
        ([move(1, "fault FM-NONE")], 3, "FM-NONE"),
        ([move(9, TICK)], 3, "due at 10ms"),
        ([move(11, TICK)], 3, "due at 10ms"),
        ([move(1, LINK)], 3, "not due"),
        ([move(1, "start")], 3, "started already"),
        ([move(10, TICK)], 3, "choices"),
        ([move(10, TICK, 4_000_000)], 3, "choices"),
        ([move(10, TICK, 999_999)], 3, "choices"),
        ([move(10, TICK, 1_000_000, 1)], 3, "choices"),
        ([move(10, TICK, 1_000_000), move(11, STALE)], 4, "comes before it"),
        ([move(1, "input a.i INPUT", 1)], 3, "choices"),
    ],
)
def test_a_wrong_move_is_refused_at_its_line(refusal, moves, line, words):
    found, message = refusal(by_hand(*moves, end=11))
    assert found == line and words in message


def test_a_trace_must_begin_with_the_start(refusal):
    heading, _, *rest = by_hand(move(5, "fault FM-LOST"), end=5)
    assert refusal([heading, *rest])[0] == 2


def test_an_end_cannot_skip_what_is_due(refusal):
    line, message = refusal(by_hand(end=11))
    assert line == 3 and "due at 10ms" in message


def test_an_end_cannot_hide_what_is_due_in_its_instant(follow):
    """Leaving out the last instant's moves must not turn a message that is on time into a missed deadline."""
    run = follow(by_hand(move(10, TICK, 3_000_000), move(11, STALE), end=13))
    assert verdicts(run)["ARRIVES"] != "fail"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("every 10ms", "every 12ms", TICK),
        ("tick()", "tock()", TICK),
        ("1ms..3ms", "2ms", TICK),
        ("n < 99", "n > 99", "X -> Y"),
        ("wide: u64", "wide: u64 in 7..7", "input"),
    ],
)
def test_a_changed_model_is_refused_at_the_first_move_that_it_cannot_make(recorded, refusal, old, new, words):
    lines = recorded("--seed", 1)
    assert refusal(lines, MODEL.replace(old, new))[0] == first(lines, words)


def test_a_mended_model_can_follow_the_run_that_broke_it(tmp_path, write):
    assert verdicts(simulate(tmp_path, MODEL, "--for", "100ms", "--seed", 1))["LOW"] == "fail"
    write("given.jsonl", (tmp_path / "run.jsonl").read_text())
    mended = MODEL.replace("last = x", "last = min(x, 7)")
    assert verdicts(simulate(tmp_path, mended, "--follow", "given.jsonl"))["LOW"] == "pass"


@pytest.mark.parametrize(
    "text",
    ["", "(0.010000) can0 012#01\n", '{"t": 0, "message": "V"}\n', '{"t": 0, "trace": 1}\n', '{"t": 0, "trace": 2}\n'],
)
def test_what_is_no_trace(tmp_path, write, text):
    run = run_on(tmp_path, MODEL, "simulate", "--follow", write("given.jsonl", text), "--json")
    assert (run.status, run.results) == (2, {})


@pytest.mark.parametrize("line", ['{"t": 0.005, "move": "fault FM-LO\n', move(4, "fault FM-LOST")])
def test_a_line_that_is_damaged_or_goes_back_in_time_is_not_passed_over(tmp_path, write, line):
    text = "".join(by_hand(move(5, "fault FM-BOTH"), line, end=5))
    run = run_on(tmp_path, MODEL, "simulate", "--follow", write("given.jsonl", text), "--json")
    assert (run.status, run.diagnostics[0]["line"]) == (2, line_of(text, "FM-LO"))
