"""Traces of simulated runs, written by hand."""

import json

import pytest
from replaying import frame, line, sent, state, variables

MODEL = """
message CMD {{ force: u16; page: u8; heat: u8 when page in 1..1 }}
message ACK {{ level: u8 scale 0.5 invalid 127.5; pair: u8[2] }}
component Ctrl {{ out cmd sends CMD; in ack receives ACK }}
component Brake {{
  in cmd receives CMD
  out ack sends ACK
  var worn: bool
  {inside}
  states {{ state Idle {{ pseudo initial }}; state Braking; Idle -> Braking on CMD }}
}}
system S {{ part ctrl: Ctrl; part spare: Ctrl; part brake: Brake; link ctrl.cmd -> brake.cmd }}
{outside}
"""
HEADING = line(0, trace=1)


def model(formula):
    return MODEL.format(inside="", outside=f"requirement R {{ property {formula} }}")


def step(ms):
    return line(ms, step=True)


def end(ms):
    return line(ms, end=True)


def sends(ms, part, port, message, **fields):
    return line(ms, part=part, port=port, sends=message, fields=fields)


def receives(ms, part, port, message, **fields):
    return line(ms, part=part, port=port, receives=message, fields=fields)


def trace(*observations, until=100):
    """Each observation is a line or a list of lines."""
    lines = [HEADING, state(0, "brake", "Idle"), variables(0, "brake", worn=False), step(0)]
    for shown in observations:
        shown = [shown] if isinstance(shown, str) else shown
        lines += [*shown, step(round(json.loads(shown[0])["t"] * 1000) - 1_000_000)]
    return [*lines, end(until)]


ASKED = [sends(10, "ctrl", "cmd", "CMD"), sent(10, "CMD", force=5, page=0)]
DROPPED = line(11, part="brake", port="cmd", dropped="CMD", cause="drop brake.cmd")
PASSED_ON = line(11, part="brake", port="cmd", receives="CMD", **{"passes-on": True})

FORMULAS = [
    # A message is sent and received only where the trace says so.
    ("CMD leads to brake receives CMD within 5ms", [ASKED, receives(15, "brake", "cmd", "CMD")], "pass"),
    ("CMD leads to brake receives CMD within 5ms", [ASKED, DROPPED], ("fail", 1, 15)),
    ("never spare sends CMD", [ASKED], "pass"),
    ("CMD leads to ctrl sends CMD within 0ms", [ASKED], "pass"),
    ("ctrl sends CMD leads to CMD within 5ms", [ASKED[0]], ("fail", 1, 15)),
    ("never ACK", [], "pass"),
    ("eventually ACK within 100ms", [], ("fail", 1, 100)),
    ("eventually ACK within 101ms", [], "inconclusive"),
    # The lines of an observation are one step, and one that shows nothing is a step too.
    ("always (CMD implies brake in Braking)", [[*ASKED, state(10, "brake", "Braking")]], "pass"),
    ("always (CMD implies brake in Braking)", [ASKED, state(10, "brake", "Braking")], ("fail", 1, 10)),
    ("always (CMD implies next ACK)", [ASKED, sent(20, "ACK")], "pass"),
    ("always (CMD implies next ACK)", [ASKED, line(12, move="tick"), sent(20, "ACK")], ("fail", 1, 12)),
    ("always not brake.worn", [variables(7, "brake", worn=True)], ("fail", 1, 7)),
    # Fields are those that were published.
    ("always CMD.force < 9", [[sends(10, "ctrl", "cmd", "CMD", force=99), ASKED[1]]], "pass"),
    ("always CMD.force < 9", [sends(10, "ctrl", "cmd", "CMD", force=1)], "not-checkable"),
    ("always CMD.heat < 9", [ASKED], "not-checkable"),
    ("always (CMD implies CMD.heat < 9)", [sent(1, "CMD", page=1, heat=9), sent(2, "CMD", page=0)], ("fail", 2, 1)),
    ("always ACK.level < 9", [sent(1, "ACK", level=1.0), sent(2, "ACK", level=127.5)], "pass"),
    ("always (ACK implies valid(ACK.level))", [sent(1, "ACK", level=1.0), sent(2, "ACK", level=127.5)], ("fail", 1, 2)),
    ("always raw(ACK.level) != 3", [sent(1, "ACK", level=1.5)], ("fail", 1, 1)),
    (
        "always (ACK implies ACK.pair[1] > prev(ACK.pair)[1])",
        [sent(ms, "ACK", pair=[0, n]) for ms, n in [(1, 1), (2, 3), (3, 2), (4, 4)]],
        ("fail", 1, 3),
    ),
    ("always interval(ACK) < 5ms", [sent(1, "ACK"), sent(5, "ACK"), sent(10, "ACK")], ("fail", 1, 10)),
    ("always age(ACK) <= 50ms", [sent(1, "ACK")], ("fail", 1, 51)),
    ('always sent("CMD") < 2', [ASKED, sends(20, "ctrl", "cmd", "CMD"), sent(30, "CMD")], ("fail", 1, 30)),
    ('always received("CMD") < 1', [ASKED, PASSED_ON, receives(12, "brake", "cmd", "CMD")], ("fail", 1, 12)),
]


@pytest.mark.parametrize(("formula", "observations", "expected"), FORMULAS, ids=[case[0] for case in FORMULAS])
def test_formula(replay, formula, observations, expected):
    run = replay(model(formula), trace(*observations))
    assert run.verdicts["R"] == expected
    assert not [found for found in run.diagnostics if "log0" in found.get("file", "")]


@pytest.mark.parametrize(
    ("clause", "observations", "expected"),
    [
        ("assume cmd.force < 9", [sent(1, "CMD", force=99), receives(2, "brake", "cmd", "CMD", force=1)], "pass"),
        ("assume cmd.force < 9", [ASKED, receives(12, "brake", "cmd", "CMD", force=9)], ("fail", 1, 12)),
        ("assume cmd.force < 9", [ASKED], "inconclusive"),
        ("assume cmd.force < 9", [receives(2, "brake", "cmd", "CMD")], "inconclusive"),
        (
            "assume cmd.heat < 9",
            [receives(1, "brake", "cmd", "CMD", page=1, heat=9), receives(2, "brake", "cmd", "CMD", page=0)],
            ("fail", 1, 1),
        ),
        (
            "guarantee ack.level < 2",
            [[sends(3, "brake", "ack", "ACK", level=2.0), sent(3, "ACK", level=0.0)]],
            ("fail", 1, 3),
        ),
    ],
)
def test_a_contract_reads_the_fields_at_its_own_port(replay, clause, observations, expected):
    run = replay(MODEL.format(inside=f"contract {{ {clause} }}", outside=""), trace(*observations))
    assert run.verdicts["contract brake #1"] == expected


def test_built_in_checks(replay):
    text = """message M { period 40ms; n: u4 counter; x: u4 in 0..5; sum: u8 checksum xor8 }
    message BEAT
    component C { in p receives BEAT stale-after 60ms }
    component Sender { out p sends BEAT }
    system S { part near: C; part far: C; part sender: Sender }"""
    beat = [sent(50, "BEAT"), receives(50, "near", "p", "BEAT")]
    log = [HEADING, step(0), sent(5, "M", n=0, x=6), step(5), sent(30, "M", n=2, x=0), step(30), *beat, step(50)]
    run = replay(text, [*log, end(100)])
    assert run.verdicts == {
        "stale-after near.p BEAT": "pass",
        "stale-after far.p BEAT": ("fail", 1, 60),
        "period M": ("fail", 1, 90),
        "counter M.n": ("fail", 1, 30),
        "range M.x": ("fail", 1, 5),
        "checksum M.sum": "not-checkable",
    }
    assert "no bytes" in run.results["checksum M.sum"]["message"]


def test_a_run_in_which_nothing_happened_is_still_judged(replay):
    text = (
        "message M { period 10ms }; message IN { period 10ms }; component C { out p sends M }; system S { part c: C }"
    )
    run = replay(text, [HEADING, step(0), end(20)])
    assert run.verdicts == {"period M": ("fail", 1, 15), "period IN": "inconclusive"} and "no-match" not in run.codes


def test_a_run_that_went_wrong_says_so_though_its_checks_held(replay):
    lost = line(1, part="brake", port="ack", dropped="ACK", cause="queue-overflow: a link is full")
    run = replay(
        model("never ACK"), [HEADING, step(0), lost, line(2, part="brake", error="a division by zero"), end(2)]
    )
    assert (run.status, run.verdicts, run.codes) == (
        1,
        {"R": "pass", "queue-overflow": ("fail", 1, 1), "runtime-error": ("fail", 1, 2)},
        [],
    )


def test_each_passing_of_a_message_in_one_step_is_judged(replay):
    run = replay(
        model("always CMD.force < 9"), [HEADING, sent(1, "CMD", force=9), sent(1, "CMD", force=1), step(1), end(2)]
    )
    assert run.verdicts == {"R": ("fail", 1, 1)}


def test_a_trace_of_another_model_is_an_error(replay):
    run = replay(model("never ACK"), [HEADING, sent(1, "OTHER"), step(1), end(2)])
    assert "no-match" in run.codes and run.verdicts == {"R": "not-checkable"}


def test_a_step_ends_at_the_latest_when_time_moves_on(replay):
    run = replay(model("always CMD.force < 9"), [HEADING, sent(1, "CMD", force=9), sent(2, "CMD", force=1), end(2)])
    assert run.verdicts == {"R": ("fail", 1, 1)}


def test_a_trace_with_no_end_is_cut_off(replay):
    run = replay(model("never ACK"), trace(ASKED)[:-1])
    assert run.codes == ["cut-off-log"] and run.verdicts == {"R": "pass"}
    assert "cut" in run.results["R"]["message"]


@pytest.mark.parametrize("last", [[sent(15, "CMD")], [step(15)]], ids=["inside a step", "after one"])
def test_nothing_fails_for_what_the_instant_of_a_cut_may_have_held(replay, last):
    run = replay(model("CMD leads to ACK within 5ms"), [*trace(ASKED)[:-1], *last])
    assert run.verdicts == {"R": "inconclusive"}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([sends(1, "brake", "akc", "ACK")], "no port `akc`"),
        ([line(1, sends="ACK")], "needs a `part` and a `port`"),
        ([line(1, part="brake", port="ack", sends=3)], "`sends` must be a text"),
        ([line(1, id=1, data="00")], "no frames"),
        ([end(1), sent(2, "ACK")], "after the trace's `end`"),
    ],
)
def test_a_line_that_cannot_be_used_lets_nothing_pass(replay, lines, words):
    run = replay(model("never brake sends ACK"), [*trace()[:-1], *lines, end(9)])
    assert run.status == 1 and run.verdicts == {"R": "inconclusive"}
    assert any(found["code"] == "bad-log" and words in found["message"] for found in run.diagnostics)


def test_without_its_heading_nothing_passes(replay):
    run = replay(model("never ACK"), trace(ASKED)[1:])
    assert run.verdicts == {"R": "inconclusive"} and "bad-log" in run.codes


def test_a_later_format_is_refused(replay):
    run = replay(model("never ACK"), [line(0, trace=2), end(1)])
    assert run.status == 2 and run.codes == ["unknown-log-format"]


@pytest.mark.parametrize(
    "logs",
    [
        [trace(), trace()],
        [trace() + trace()],
        [trace(), [frame(500, "100#")]],
        [[state(0, "brake", "Idle")], trace()],
    ],
    ids=["two traces", "two in one file", "a later log", "an earlier log"],
)
def test_a_trace_is_not_merged(replay, logs):
    run = replay(model("never ACK"), *logs)
    assert run.status == 2 and "mixed-trace" in run.codes


def test_each_judges_traces_apart(replay):
    run = replay(model("never ACK"), trace(), trace(sent(7, "ACK")), [sent(0, "CMD")], flags=["--each"])
    assert [drive["verdict"] for drive in run.results["R"]["drives"]] == ["pass", "fail", "pass"]


def test_only_and_skip(replay):
    assert replay(model("never ACK"), trace(sent(7, "ACK")), flags=["--skip", "R"]).verdicts == {"R": "skip"}


def test_decode_prints_a_trace_back(decode):
    log = trace(
        [line(1, move="ctrl.pulse", choices=[0, -2]), sends(1, "ctrl", "cmd", "CMD", force=1.5, pair=[1, None])],
        [DROPPED, PASSED_ON, line(11, print='a "text"'), line(11, part="brake", error="overflow")],
    )
    log[0] = line(0, trace=1, case="TP/TC", seed=3)
    run = decode("\n".join(log))
    assert run.events == [json.loads(text) for text in log] and not run.diagnostics


def test_a_traces_keys_mean_nothing_in_other_lines(replay):
    log = [line(0, message="CMD", trace=1, error=3, end=True), line(1, message="ACK", step="a")]
    run = replay(model("never ACK"), log)
    assert run.verdicts == {"R": ("fail", 1, 1)} and not run.diagnostics
