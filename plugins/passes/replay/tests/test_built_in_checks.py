"""Periods, silences, ranges, counters and checksums."""

import pytest
from replaying import frame, sent


def on_can(message, rest=""):
    return f"""message M {{ {message} }}
    message IGN {{ on: bool }}
    deployment {{ bus b: can; route M on b {{ id 0x100 }}; route IGN on b {{ id 0x200 }} }}
    {rest}"""


def frames(*payloads):
    return [frame(10 * i, f"100#{payload}") for i, payload in enumerate(payloads)]


def beats(*times, end):
    return [frame(0, "200#01"), *(frame(ms, "100#") for ms in times), frame(end, "200#01")]


@pytest.mark.parametrize(
    ("period", "log", "expected"),
    [
        ("10ms", beats(0, 15, 30, end=45), "pass"),
        ("10ms", beats(0, 16, 200, end=200), ("fail", 2, 15)),
        ("10ms", beats(0, 10, end=26), ("fail", 1, 25)),
        ("10ms", beats(500, 510, end=510), "pass"),
        ("10ms", beats(end=500), ("fail", 1, 15)),
        ("10ms", beats(end=15), "inconclusive"),
        ("10ms tolerance 10%", beats(0, 11, 23, end=23), ("fail", 1, 22)),
        ("10ms tolerance 20ms", beats(0, 30, end=60), "pass"),
    ],
)
def test_period(replay, period, log, expected):
    assert replay(on_can(f"period {period}"), log).verdicts["period M"] == expected


def listener(messages):
    return f"component C {{ in p receives {messages} stale-after 30ms }}\nsystem S {{ part c: C }}"


def test_stale_after_counts_from_the_start_and_takes_the_place_of_the_period(replay):
    run = replay(on_can("period 10ms", listener("M")), beats(31, 61, 200, end=200))
    assert run.verdicts == {"stale-after c.p M": ("fail", 2, 30)}


def test_any_message_restarts_a_ports_timer_so_their_periods_are_still_checked(replay):
    run = replay(on_can("period 10ms", listener("M, IGN")), beats(20, end=50))
    assert run.verdicts == {"stale-after c.p M": "pass", "stale-after c.p IGN": "pass", "period M": ("fail", 1, 35)}


@pytest.mark.parametrize(
    ("field", "log", "expected"),
    [
        ("x: u8 in 1..5", frames("01", "06", "07", "05", "00"), ("fail", 2, 10)),
        ("x: i8 in -2..2", frames("FE", "FD"), ("fail", 1, 10)),
        ("x: u8 scale 0.1 in 0..0.3", frames("03"), "pass"),
        ("x: u8 scale 0.392157 in 0..100", frames("FF"), "pass"),
        ("x: u8 scale 0.5 in 0..10.3", frames("14", "15"), ("fail", 1, 10)),
        ("x: u8 scale -1 offset 10 in 0..5", frames("05", "0A", "04"), ("fail", 1, 20)),
        ("x: u8 in 0..5 invalid 255", frames("01", "FF"), "pass"),
        ("x: u8 in 0..5 invalid 255", frames("FF"), "not-checkable"),
        ("x: f32 in 0..0.1", frames("CDCCCC3D"), "pass"),
        ("x: f32 in 0..1", frames("0000C07F"), ("fail", 1, 0)),
        ("x: u8[3] in 0..5", frames("010203", "010206"), ("fail", 1, 10)),
        ("page: u8; x: u8 in 0..5 when page in 1..1", frames("0009", "0105", "0106", "0000", "0107"), ("fail", 1, 20)),
        ("a: u8; x: u8 in 0..5", frames("09"), "not-checkable"),
        ("x: u8 scale 0.1 in 0..0.3", [sent(0, "M", x=0.1 * 3), sent(1, "M", x=0.4)], ("fail", 1, 1)),
        ("x: u8 in 0..5", [sent(0, "M", x=300)], ("fail", 1, 0)),
    ],
)
def test_range(replay, field, log, expected):
    assert replay(on_can(field), log).verdicts["range M.x"] == expected


@pytest.mark.parametrize(
    ("field", "log", "expected"),
    [
        ("n: u4 counter", frames("0E", "0F", "00"), "pass"),
        ("n: u4 counter", frames("00", "02", "03", "03"), ("fail", 2, 10)),
        ("n: u4 counter 1..14", frames("0D", "0E", "01"), "pass"),
        ("n: u4 counter 0..14", frames("0E", "0F", "00"), ("fail", 1, 10)),
        ("n: u4 counter", frames("07"), "inconclusive"),
        ("n: u4 counter", [sent(0, "M", n=15), sent(1, "M", n=0), sent(2, "M", n=2)], ("fail", 1, 2)),
    ],
)
def test_counter(replay, field, log, expected):
    assert replay(on_can(field), log).verdicts["counter M.n"] == expected


OWN_SUM = """fn own(id: u32, length: u8, bytes: u8[8]) -> u8 {
  let sum = (id >> 8) + length
  for i in 0..7 { sum += bytes[i] }
  return sum & 0xFF
}"""


@pytest.mark.parametrize(
    ("fields", "good", "bad"),
    [
        ("x: u8; y: u8; c: u8 checksum xor8", "0F3C33", "0F3C34"),
        ("c: u8 checksum sum8; x: u8; y: u8", "01FF02", "00FF02"),
        (
            "x: u8[4]; c: u8 checksum crc8-j1850",
            "0000000059",
            "0000000159",
        ),  # AUTOSAR's CRC specification has these two.
        ("x: u8[4]; c: u8 checksum crc8-autosar", "0000000012", "0100000012"),
        ("x: u8; y: u8; c: u8 checksum own", "FF0205", "FF0206"),
        ("x: u8; y: u8; c: u8 checksum xor8", "0F3C33", "0F3C"),
    ],
)
def test_checksum(replay, fields, good, bad):
    run = replay(on_can(fields, OWN_SUM), frames(good, bad, bad, good))
    assert run.verdicts["checksum M.c"] == ("fail", 2, 10)


def test_a_frame_with_a_wrong_checksum_is_not_used_even_if_that_check_is_skipped(replay):
    model = on_can("period 10ms; x: u8; c: u8 checksum xor8", "property P: M.x < 5")
    run = replay(model, frames("0101", "0900", "0101"), flags=["--skip", "checksum *"])
    assert run.verdicts == {"P": "pass", "period M": ("fail", 1, 15), "checksum M.c": "skip"}
    assert run.codes == ["discarded-frame"]


def test_a_checksum_needs_the_frames_bytes(replay):
    run = replay(on_can("x: u8; c: u8 checksum xor8"), [sent(0, "M", x=1, c=1)])
    assert run.verdicts["checksum M.c"] == "not-checkable"


def test_checks_count_only_while_their_condition_holds(replay):
    model = on_can("period 10ms; n: u4 counter; x: u4 in 0..5", "monitor period, counter while IGN.on")
    log = [frame(0, "200#01"), frame(5, "100#00"), frame(15, "100#01"), frame(20, "200#00"), frame(90, "100#F7")]
    log += [frame(200, "200#01"), frame(215, "100#03"), frame(225, "100#04")]
    assert replay(model, log).verdicts == {"period M": "pass", "counter M.n": "pass", "range M.x": ("fail", 1, 90)}
    assert replay(model, [*log, frame(241, "200#00")]).verdicts["period M"] == ("fail", 1, 240)
    assert replay(model, [frame(0, "200#00"), *frames("00", "01")]).verdicts["period M"] == "inconclusive"
    assert replay(model, frames("00", "01")).verdicts["period M"] == "not-checkable"


def test_a_pass_says_how_long_its_condition_was_unknown(replay):
    run = replay(
        on_can("x: u8 in 0..5", "monitor range while IGN.on"), [*frames("09"), frame(7, "200#01"), frame(9, "100#01")]
    )
    assert run.verdicts["range M.x"] == "pass"
    assert "unknown for 7ms" in run.results["range M.x"]["message"]


@pytest.mark.parametrize(
    ("routes", "other"),
    [
        ("route M on a { id 0x18FF0000; extended }; route M on b { id 0x18FF0001; extended }", "can1"),
        ("route M on a { id 0x18FF0000; extended; j1939 }", "can0"),
    ],
    ids=["two buses", "two J1939 addresses"],
)
def test_each_sender_keeps_its_own_period_and_count(replay, routes, other):
    model = f"""message M {{ period 10ms; n: u8 counter }}
    deployment {{ bus a: can {{ channel "can0" }}; bus b: can {{ channel "can1" }}; {routes} }}"""
    alive = [frame(10 * n, f"18FF0000#0{n}") for n in range(5)]
    dying = [frame(1, "18FF0001#70", other), frame(11, "18FF0001#71", other)]
    assert replay(model, alive, dying).verdicts == {"period M": ("fail", 1, 26), "counter M.n": "pass"}


def test_a_signed_signals_label_may_be_written_as_its_bits(replay, write):
    write(
        "car.dbc", 'BO_ 256 M: 1 Vector__XXX\n SG_ t : 0|8@1- (1,0) [-40|100] "" Vector__XXX\nVAL_ 256 t 128 "SNA";\n'
    )
    assert replay('import "car.dbc"', frames("05", "80")).verdicts == {"range M.t": "pass"}
