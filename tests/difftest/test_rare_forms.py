"""Forms that the random models lack, with answers that follow from the semantics, in everything that runs a Program."""

import pytest
from simulating import verdicts

MODEL = """message M { v: i8[3]; n: u2 }
message OUT { x: i16 }
fn has_negative(v: i8[3]) -> bool { return any x in v: x < 0 }
component P {
  in i receives M
  out o sends OUT
  var small: bool; var rising: bool; var negative: bool; var seen: i16
  fn twice(x: i16) -> i16 { return 2 * x }
  on M {
    small = all x in v: x < 10
    rising = all k in 1..n: v[min(k, 2)] > v[min(k - 1, 2)]
    negative = has_negative(v)
    send(o, OUT(v[0] * 2))
  }
  states { state Calm, Alarm; Calm -> Alarm on M if any k in 0..2: v[k] == 99 }
}
system S { part p: P }

case ALL_HOLD { do send(p.i, M([1, 2, 9], 2)); expect p.small and p.rising and not p.negative and p in Calm }
case THE_LAST_DECIDES { do send(p.i, M([1, 2, 10], 2)); expect not p.small and p.rising }
case THE_FIRST_DECIDES {
  do send(p.i, M([99, 2, -3], 2)); expect not p.small and not p.rising and p.negative and p in Alarm
}
case AN_EMPTY_RANGE { do send(p.i, M([3, 2, 1], 0)); expect p.rising }
case THE_RANGE_ENDS_EARLY { do send(p.i, M([1, 2, 1], 1)); expect p.rising }
case AN_ACTION_READS_THE_RUN { do send(p.i, M([7, 0, 0], 0)); do p.seen = OUT.x + sent("OUT"); expect p.seen == 15 }
case AN_ACTION_READS_THE_TIME { at 3ms do p.small = time == 3ms; expect p.small }
case AN_AGE_DIFFERS { do send(p.i, M([7, 0, 0], 0)); wait 3ms; expect age(OUT) != 2ms and not (age(OUT) != 3ms) }
case A_CALL_ON_A_FIELD { do send(p.i, M([7, 0, 0], 0)); expect p.twice(OUT.x) == 28 and (p in Calm implies OUT.x > 0) }
case FAILS_ON_AN_UNKNOWN_FIELD { expect p.twice(OUT.x) == 0 }
case ERRS_ON_AN_UNKNOWN_FIELD { do p.seen = OUT.x; expect p.seen == 0 }

property CALM: never p in Alarm
property NOT_BOTH: not (p.negative and p in Alarm)
property ALARM_IS_SENT: p in Calm or sent("OUT") >= 1
property ONLY_TWO: sent("OUT") < 3
"""
BROKEN = {"FAILS_ON_AN_UNKNOWN_FIELD": "fail", "ERRS_ON_AN_UNKNOWN_FIELD": "error"}


@pytest.fixture(autouse=True)
def model(write):
    write("main.arche", MODEL)


def test_the_simulator(archec):
    found = verdicts(archec("test", "--json"))
    assert len(found) == MODEL.count("\ncase ")
    assert {id: verdict for id, verdict in found.items() if verdict != "pass"} == BROKEN


@pytest.mark.parametrize("target", ["c", "embassy"])
def test_generated_code(archec, target):
    run = archec("difftest", "--target", target, "--runs", "2", "--json")
    assert list(verdicts(run).values()) == ["pass"] * (MODEL.count("\ncase ") + 2), run.stdout


@pytest.mark.parametrize("engine", ["explicit", "symbolic"])
def test_the_checker(archec, engine):
    expected = {"CALM": "fail", "NOT_BOTH": "fail", "ALARM_IS_SENT": "pass", "ONLY_TWO": "fail"}
    assert verdicts(archec("verify", *expected, "--engine", engine, "--json")) == expected
