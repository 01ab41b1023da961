import json
import lzma

import pytest

MODEL = """
enum Mode: u2 { Off, Manual, Auto }
struct Pair { a: u4; b: bool[2] }
message CMD {
  mode: Mode
  on: bool
  page: u5
  temp: u8 scale 0.1 offset -4
  pair: Pair
  first: i8 at 24 when page in 1..1
  second: u8 at 24 when page in 2..3
}
extend message CMD { temp invalid 21.5 }
message REAL { x: f32 }
deployment {
  bus body: can { channel "can0", 1 }
  route CMD on body { id 0x100 }
  route REAL on body { id 0x100; extended }
}
"""
LOG = """(1.0) can0 100#0E2B25FF
(1.1) can0 100#11FF1AFF
(1.2) can1 100#00
(1.3) can0 101#00
(1.4) can0 00000100#0000C07F
(1.5) can0 00000100#000080FF
(1.6) can0 00000100#00000080
(1.7) can0 100#R
"""
DECODED = """\
{"t": 1.000, "channel": "can0", "message": "CMD", "fields": {"mode": 2, "on": true, "page": 1, "temp": 0.3, \
"pair": {"a": 5, "b": [false, true]}, "first": -1}}
{"t": 1.100, "channel": "can0", "message": "CMD", "fields": {"mode": 1, "on": false, "page": 2, "temp": 21.5, \
"pair": {"a": 10, "b": [true, false]}, "second": 255}}
{"t": 1.200, "channel": "can1", "id": 256, "extended": false, "fd": false, "data": "00"}
{"t": 1.300, "channel": "can0", "id": 257, "extended": false, "fd": false, "data": "00"}
{"t": 1.400, "channel": "can0", "message": "REAL", "fields": {"x": NaN}}
{"t": 1.500, "channel": "can0", "message": "REAL", "fields": {"x": -Infinity}}
{"t": 1.600, "channel": "can0", "message": "REAL", "fields": {"x": -0.0}}
{"t": 1.700, "channel": "can0", "kind": "remote", "id": 256, "extended": false}
"""


def test_with_a_model_frames_on_routes_become_messages(archec, write):
    run = archec("decode", write("m.arche", MODEL), write("a.log", LOG))
    assert (run.status, run.stdout) == (0, DECODED)


def test_with_a_model_the_output_reads_back_the_same(archec, write):
    assert archec("decode", write("m.arche", MODEL), write("a.jsonl", DECODED)).stdout == DECODED


def test_with_a_model_short_frames_get_one_warning(archec, write, tmp_path):
    log = write("a.log", "(1.0) can0 100#00000000\n(1.1) can0 100#0028\n(1.2) can0 100#00\n")
    run = archec("decode", write("m.arche", MODEL), log, "--json", "--output", "out.jsonl")
    assert (run.status, run.codes, run.diagnostics[0]["line"]) == (0, ["short-frame"], 2)
    second = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[1])
    assert second["fields"] == {"mode": 0, "on": False, "page": 0, "temp": 0.0}


def test_with_a_model_that_has_errors_nothing_is_printed(archec, write):
    run = archec("decode", write("m.arche", "message M { a: Missing }"), write("a.log", LOG))
    assert (run.status, run.stdout) == (1, "")


def test_logs_of_two_formats_merge_by_time(archec, write):
    frames = write("a.log", "(1.0) can0 001#\n(3.0) can0 003#\n")
    states = write("b.log", '{"t": 1, "part": "p", "state": "A"}\n{"t": 2, "part": "p", "state": "B"}\n')
    lines = [json.loads(line) for line in archec("decode", frames, states).stdout.splitlines()]
    assert [line.get("id") or line["state"] for line in lines] == [1, "A", "B", 3]


def test_any_interface_name_stays_json(archec, write):
    run = archec("decode", write("a.log", '(1.0) c"a\\n 001#\n'))
    assert json.loads(run.stdout)["channel"] == 'c"a\\n'


def test_json_has_standard_output_to_itself(archec, write, tmp_path):
    log = write("a.log", LOG)
    assert archec("decode", log, "--json").json["stats"] == {"events": 8, "lost": 0, "skipped": 0}
    assert archec("decode", log, "--output", "new/out.jsonl").stdout == ""
    assert (tmp_path / "new/out.jsonl").read_text() == archec("decode", log).stdout


def test_a_log_is_not_overwritten(archec, write):
    log = write("a.log", LOG)
    assert archec("decode", log, "--output", "./a.log").status == 2
    assert log.read_text() == LOG


@pytest.mark.parametrize("output", [".", "/dev/full"])
def test_output_that_cannot_be_written(archec, write, output):
    run = archec("decode", write("a.log", LOG), "--output", output, "--json")
    assert (run.status, run.codes) == (2, ["unwritable-file"])


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "is empty"),
        (b"time,id,data\n1,2,3\n", "not a log in a known format"),
        (b'{\n  "t": 1\n}\n', "not a log in a known format"),
        (LOG.encode("utf-16"), "UTF-16"),
        (LOG.encode("utf-16-be"), "UTF-16"),
        (lzma.compress(LOG.encode()), "xz"),
    ],
)
def test_a_log_that_cannot_be_used(archec, write, content, told):
    run = archec("decode", write("a.log", content), "--json")
    assert run.status == 2
    assert told in run.diagnostics[0]["message"]
