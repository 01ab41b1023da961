import json
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GOOD = "(1.000000) can0 001#01\n"


def events(run):
    assert run.status == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def frame(channel, id, data, extended=False, fd=False):
    return {"t": 1700000000.0001, "channel": channel, "id": id, "extended": extended, "fd": fd, "data": data}


def remote(id, extended=False):
    return {"t": 1700000000.0001, "channel": "can0", "kind": "remote", "id": id, "extended": extended}


ERROR = {"t": 1700000000.0001, "channel": "can0", "kind": "error"}


def test_log_format(archec):
    assert events(archec("decode", HERE / "sample-log.txt")) == [
        frame("can0", 0x123, "deadbeef"),
        frame("can0", 0x123, ""),
        frame("an-interface-with-a-long-name", 0x18FEF100, "0102030405060708", extended=True),
        frame("can0", 0x7FF, "0102030405060708"),
        frame("can1", 0x123, "000102030405060708090a0b", extended=True, fd=True),
        remote(0x321),
        remote(0x321, extended=True),
        ERROR,
        frame("can0", 1, "112233"),
    ]


def test_screen_format(archec):
    assert events(archec("decode", HERE / "sample-screen.txt")) == [
        frame("can0", 0x123, "deadbeef"),
        frame("can0", 0x123, ""),
        frame("can1", 0x123, "000102030405060708090a0b", extended=True, fd=True),
        frame("can0", 0x7FF, "2720414220434427"),
        remote(0x321),
        ERROR,
        frame("can0", 1, "1122", fd=True),
    ]


@pytest.mark.parametrize("sample", ["sample-log.txt", "sample-screen.txt"])
def test_files_as_people_save_them(archec, write, sample):
    text = (HERE / sample).read_text()
    clean = events(archec("decode", HERE / sample))
    for saved in (
        text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text.replace("\n", " \t\n\n"),
        text.replace(") ", ")\t"),
        "\ufeff" + text.rstrip("\n"),
    ):
        assert events(archec("decode", write("my drivé.JSONL", saved))) == clean


def test_times_keep_every_digit(archec, write):
    run = archec("decode", write("a.log", "(1700000000.123456789) can0 001#\n"))
    assert run.stdout.startswith('{"t": 1700000000.123456789,')


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("(1.1) can0 123#ABC", "odd number"),
        ("(1.1) can0 123#ABXY", "`XY`"),
        ("(1.1) can0 123#" + "00" * 9, "at most 8"),
        ("(1.1) can0 123##0" + "00" * 65, "at most 64"),
        ("(1.1) can0 123##0" + "00" * 500, "at most 64"),
        ("(1.1) can0 123##", "flags"),
        ("(1.1) can0 123#R9", "at most 8"),
        ("(1.1) can0 123#00_C", "length code"),
        ("(1.1) can0 123#00 11", "`11` follows"),
        ("(1.1) can0 123#00(1.2) can0 123#00", "not hex"),
        ("(1.1) can0 800#00", "not a CAN id"),
        ("(1.1) can0 1234#00", "not a CAN id"),
        ("(1.1) can0 80000123#00", "not a CAN id"),
        ("(1,1) can0 123#00", "`(1,1)` is not a time"),
        ("(99999999999.000000) can0 123#00", "not a time"),
        ("(2023-02-30 00:00:00.0) can0 123#00", "not a time"),
        ("(1.1) can0 123 [3] 00 11", "given as 3, but it has 2"),
        ("(1.1) can0 123 [1] 00 11", "given as 1, but it has 2"),
        ("(1.1) can0 123 [2] 00 1", "`1` is not a byte"),
        ("(1.1) can0 123 [9]" + " 00" * 9, "at most 8"),
        ("(1.1) can0 123 [64]" + " 00" * 70, "at most 64"),
        ("(1.1) ca\0n0 123#00", "not an interface"),
        ("(1.1) can0", "not a CAN frame"),
        ("\tbus-off", "not a CAN frame"),
        ("\0\0\0\xff", "`\\x00\\x00\\x00\\xC3\\xBF`"),
        ("can0 123#00", "no timestamp"),
        ("DROPCOUNT: dropped 3 CAN frames on 'can0' socket (total drops 3)", "incomplete"),
        pytest.param("x" * 70_000, "longer than", id="long"),
    ],
)
def test_a_bad_line_is_a_warning_and_reading_goes_on(archec, write, line, told):
    run = archec("decode", write("a.log", GOOD + line + "\n" + GOOD), "--json")
    assert (run.status, run.codes, run.json["stats"]["events"]) == (0, ["bad-log"], 2)
    assert run.diagnostics[0]["line"] == 2
    assert told in run.diagnostics[0]["message"]


@pytest.mark.parametrize("text", ["717133) can0 0D2#00\n" + GOOD, "(1.0) can0 123#0\n"])
def test_a_damaged_first_line_does_not_hide_the_format(archec, write, text):
    run = archec("decode", write("a.log", text), "--json")
    assert (run.codes, run.diagnostics[0]["line"]) == (["bad-log"], 1)
    assert run.status == (0 if GOOD in text else 1), "a log of which nothing can be read is an error"


def test_differences_are_not_taken_for_times(archec, write):
    lines = [f" (000.00{n}000)  can0  123   [1]  00\n" for n in (0, 5, 2)]
    run = archec("decode", write("a.log", "".join(lines)), "--json")
    assert "-td" in run.diagnostics[0]["message"]


def test_interfaces_that_overtake_each_other_are_sorted(archec, write):
    log = write("a.log", "(000.200000) can0 002 [0]\n(000.100000) can1 001 [0]\n(000.200000) can1 003 [0]\n")
    assert [event["id"] for event in events(archec("decode", log))] == [1, 2, 3]


def test_the_corpus(archec, corpus):
    expected_files = sorted((corpus / "can" / "candump").rglob("*.frames.jsonl"))
    assert len(expected_files) >= 5
    for expected in expected_files:
        found = events(archec("decode", str(expected).removesuffix(".frames.jsonl")))
        wanted = [json.loads(line) for line in expected.read_text().splitlines()]
        assert found == sorted(wanted, key=lambda event: event["t"] or 0), expected
