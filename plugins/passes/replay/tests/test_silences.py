"""Time passes between steps too: a sender that dies must not pass for one that has nothing to say."""

import pytest
from replaying import sent

MODEL = """
message BEAT
message OPEN
message CLOSE
message NEVER
message S { x: u8 }
property P: """

START = [sent(0, "S", x=1), sent(0, "OPEN"), sent(10, "BEAT")]


def ending(ms):
    return [sent(ms, "BEAT"), sent(ms, "S", x=0), sent(ms, "BEAT"), sent(ms, "CLOSE"), sent(ms, "BEAT")]


# Each asks for a BEAT every 100 ms. The second is when a silence from 10 ms to 5 s breaks it.
WATCHDOGS = [
    ("S.x == 1 leads to BEAT within 100ms", 110),
    ("S.x == 1 leads to (BEAT or S.x == 2) within 100ms", 110),
    ("S.x == 1 leads to (BEAT and S.x == trigger(S.x)) within 100ms", 110),
    ("S.x == 1 leads to (eventually BEAT within 50ms) within 50ms", 110),
    ("S.x == 1 implies always (eventually BEAT within 100ms)", 110),
    ("always (S.x == 1 implies (eventually BEAT within 100ms) or (eventually NEVER within 100ms))", 110),
    ("not BEAT leads to BEAT within 100ms", 110),
    ("always (OPEN implies always (eventually BEAT within 100ms))", 110),
    ("(S.x == 1 leads to BEAT within 100ms) after OPEN until CLOSE", 110),
    ("(always eventually BEAT within 100ms) after S.x == 1 until CLOSE", 110),
    ("(S.x == 1 leads to BEAT within 100ms) before CLOSE", 5000),
    ("(S.x == 1 leads to BEAT within 100ms) between OPEN and CLOSE", 5000),
    ("never ((not BEAT) for 100ms)", 110),
    ("S.x == 1 implies once BEAT within 100ms or time < 10ms", 110),
]


@pytest.mark.parametrize(("formula", "broken_at"), WATCHDOGS)
def test_a_dead_sender_fails(replay, formula, broken_at):
    verdict = replay(MODEL + formula, START + ending(5000)).verdicts["P"]
    assert (verdict[0], verdict[2]) == ("fail", broken_at)


@pytest.mark.parametrize("formula", [formula for formula, _ in WATCHDOGS])
def test_a_live_sender_does_not(replay, formula):
    beats = [sent(ms, "BEAT") for ms in range(109, 1000, 99)]
    assert replay(MODEL + formula, START + beats + ending(1000)).status == 0


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("never ((age(BEAT) > S.x * 500ms) for 1s)", ("fail", 1, 1510)),
        ("2 * age(BEAT) > 1s leads to NEVER within 1s", ("fail", 1, 1510)),
        ("never (age(BEAT) > S.x * 20ms and age(BEAT) < S.x * 30ms)", ("fail", 1, 30)),
        ("CLOSE implies once (rises(age(S) > 20ms) or rises(age(OPEN) > 30ms)) within 50ms", ("fail", 1, 5000)),
        ("never (CLOSE and once (rises(age(S) > 20ms) or rises(age(OPEN) > 30ms)) within 50ms)", "pass"),
    ],
)
def test_time_alone_turns_a_condition(replay, formula, expected):
    assert replay(MODEL + formula, START + ending(5000)).verdicts["P"] == expected


@pytest.mark.parametrize(
    ("formula", "sampled"),
    [("abs(age(S) - 2s) > 1ms", True), ("CLOSE implies abs(age(S) - 2s) > 1ms", False), ("age(S) / 2 < 9s", False)],
)
def test_a_pass_says_if_the_clock_was_only_sampled(replay, formula, sampled):
    result = replay(MODEL + formula, START + ending(5000)).results["P"]
    assert (result["verdict"], "only sampled" in result["message"]) == ("pass", sampled)


YEARS = 10**12


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("CLOSE implies once not CLOSE within 1ns", "pass"),
        ("CLOSE implies not once rises(S.x > 0) within 1ns", "pass"),
        ("always (not CLOSE implies not eventually BEAT within 1ns)", "fail"),
        ("always (OPEN implies always (not eventually NEVER within 1ns))", "inconclusive"),
        ("always (OPEN implies always (not eventually CLOSE within 1ns))", "fail"),
        ("always (OPEN implies (not eventually NEVER within 3ns) until CLOSE)", "inconclusive"),
        ("always (OPEN implies eventually (eventually CLOSE within 1ns))", "pass"),
    ],
)
def test_a_silence_of_years_takes_no_time_to_judge(replay, formula, expected):
    assert replay(MODEL + formula, START + ending(YEARS)).results["P"]["verdict"] == expected
