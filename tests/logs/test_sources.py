"""Where logs come from: compressed files, standard input and folders; and their clocks."""

import gzip
import json
import subprocess

import pytest
from replaying import frame

MODEL = "message M { x: u16 }\ndeployment { bus b: can; route M on b { id 0x100 } }\nproperty P: M.x < 60000\n"
FRAMES = 20_000
LOG = "".join(frame(i, f"100#{i.to_bytes(2, 'little').hex()}") + "\n" for i in range(FRAMES)).encode()


def zstd(data):
    return subprocess.run(["zstd", "--stdout"], input=data, capture_output=True, check=True).stdout


def in_two(compress):
    return lambda data: compress(data[:1001]) + compress(data[1001:])


PACKINGS = {
    "plain": bytes,
    "gzip": gzip.compress,
    "zstd": zstd,
    "gzip in two members": in_two(gzip.compress),
    "zstd in two frames": in_two(zstd),
    "gzip with padding": lambda data: gzip.compress(data) + bytes(500),
    "pzstd": lambda data: b"\x50\x2a\x4d\x18\x04\0\0\0abcd" + zstd(data),
}


def xs(run):
    return [json.loads(line)["fields"]["x"] for line in run.stdout.splitlines()]


@pytest.fixture(autouse=True)
def model(write):
    write("main.arche", MODEL)


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("packing", PACKINGS)
def test_any_packing_gives_all_frames(archec, write, packing, piped):
    packed = PACKINGS[packing](LOG)
    run = archec("decode", "main.arche", "-" if piped else write("a", packed), input=packed)
    assert (xs(run), "warning[" in run.stderr) == (list(range(FRAMES)), False)


@pytest.mark.parametrize("packing", ["plain", "gzip", "zstd"])
@pytest.mark.parametrize("share", [0.5, 0.61, 0.72, 0.93])
def test_a_log_that_is_cut_off_keeps_its_whole_lines(archec, write, packing, share):
    packed = PACKINGS[packing](LOG)
    size = int(len(packed) * share) | 1
    size += packed[size - 1] == ord("\n")
    log = write("a", packed[:size])
    unpacker = {"plain": ["cat"], "gzip": ["gzip", "-d"], "zstd": ["zstd", "-d"]}[packing]
    whole = subprocess.run(unpacker, input=packed[:size], capture_output=True, check=False).stdout.count(b"\n")
    found = xs(archec("decode", "main.arche", log))
    assert (found, len(found) >= whole > 0) == (list(range(len(found))), True)

    run = archec("replay", log, "--json")
    [warning] = run.diagnostics
    assert (run.status, warning["code"], warning["severity"]) == (0, "cut-off-log", "warning")
    offset = packed.rfind(b"\n", 0, size) + 1 if packing == "plain" else size
    assert f"byte {offset}" in warning["message"]
    assert (run.results["P"]["verdict"], "was not judged" in run.results["P"]["message"]) == ("pass", True)


def test_a_last_line_that_is_cut_between_two_bytes_is_no_short_frame(archec, write):
    assert archec("replay", write("a.log", LOG[:-3]), "--json").codes == ["cut-off-log"]
    assert archec("replay", write("a.log", LOG[:-1]), "--json").codes == []


@pytest.mark.parametrize("packing", ["gzip", "zstd"])
def test_nothing_passes_on_a_file_whose_checksum_is_wrong(archec, write, packing):
    packed = bytearray(PACKINGS[packing](LOG))
    packed[-6 if packing == "gzip" else -2] ^= 1
    run = archec("replay", write("a", bytes(packed)), "--json")
    assert (run.codes[0], run.results["P"]["verdict"]) == ("bad-log", "inconclusive")
    assert f"{packing} data cannot be unpacked past byte" in run.diagnostics[0]["message"]


def test_damage_in_the_middle_gives_its_offset_and_nothing_passes(archec, write):
    start = LOG.index(b"\n", 5000) + 1
    run = archec("replay", write("a.log", LOG[:start] + bytes(10) + LOG[start + 10 :]), "--json")
    [warning] = run.diagnostics
    assert (warning["line"], f"at byte {start}," in warning["message"]) == (LOG[:start].count(b"\n") + 1, True)
    assert (run.json["stats"]["events"], run.json["stats"]["lost"]) == (FRAMES - 1, 1)
    assert (run.status, run.results["P"]["verdict"]) == (0, "inconclusive")


def test_unknown_ids_and_short_frames_are_counted(archec, write):
    texts = ["100#0000", "100#00", "100#", "555#", "555#", "00000100#"]
    log = write("a.log", "".join(frame(ms, text) + "\n" for ms, text in enumerate(texts)))
    for command in ("replay", "decode"):
        run = archec(command, "main.arche", log, "--json")
        assert (run.json["stats"]["unknown-ids"], run.json["stats"]["short-frames"]) == (3, 2)
        assert run.diagnostics[-1]["message"].endswith("0x555 (2) and 0x00000100 (1)")


def test_a_folder_is_its_logs_at_any_depth(archec, write):
    lines = LOG.splitlines(keepends=True)
    for piece in range(200):
        write(f"drive/{piece % 3}/part_{piece}", gzip.compress(b"".join(lines[piece * 100 : piece * 100 + 100])))
    write("drive/metadata.yaml", "rosbag2_bagfile_information: {}")
    write("drive/.DS_Store", b"\0\0")
    assert xs(archec("decode", "main.arche", "drive")) == list(range(FRAMES))
    assert archec("replay", "drive", "--json").codes == []

    write("drive/notes.txt", "It rained.")
    write("drive/1/part_100", b"")
    assert archec("replay", "drive", "--json").codes == ["not-a-log", "not-a-log"]


def test_a_folder_with_no_log_cannot_be_used(archec, write, tmp_path):
    (tmp_path / "empty").mkdir()
    write("notes/a.txt", "It rained.")
    assert [archec("replay", folder).status for folder in ("empty", "notes")] == [2, 2]


def test_an_offset_aligns_two_clocks(archec, write):
    write("a.log", f"{frame(0, '100#0100')}\n{frame(20, '100#0300')}\n")
    write("logs/b.log", "(5.010000) can0 100#0200\n")
    run = archec("replay", "a.log", "logs/b.log", "--json")
    assert run.codes == ["logs-apart"]
    assert "--offset a.log=-994.990s" in run.diagnostics[0]["mend"]
    for offset in ("logs/b.log=995s", "./logs/b.log=+995000ms", "logs=995s", "a.log=-995s"):
        run = archec("decode", "main.arche", "a.log", "logs", "--offset", offset)
        assert (xs(run), "warning[" in run.stderr) == ([1, 2, 3], False)

    write("ci/p.yaml", "model: ../main.arche\nsteps: [replay: {logs: [../a.log, ../logs], offset: {../logs: 995s}}]")
    assert archec("run", "ci/p.yaml", "--json").codes == []


@pytest.mark.parametrize(
    ("offset", "told"), [("b.log=1s", "not one of the logs"), ("a.log=1", "duration"), ("a.log=1e30s", "duration")]
)
def test_an_offset_that_cannot_be_applied(archec, write, offset, told):
    run = archec("replay", write("a.log", LOG).name, "--offset", offset)
    assert (run.status, told in run.stderr) == (2, True)


def test_standard_input_can_be_only_one_log(archec):
    assert archec("replay", "-", "-", input=LOG).status == 2


LINES = LOG.splitlines(keepends=True)


@pytest.mark.parametrize(
    ("name", "content"),
    [("2.blf", b"XOGG"), ("2.log.xz", b"\xfd7zXZ\0"), ("2.ASC", "date".encode("utf-16")), ("2.log", b"")],
)
def test_nothing_passes_on_a_folder_with_a_log_that_cannot_be_read(archec, write, name, content):
    write("drive/1.log", LOG)
    write(f"drive/{name}", content)
    run = archec("replay", "drive", "--json")
    assert (run.codes, run.results["P"]["verdict"], run.json["stats"]["lost"]) == (["bad-log"], "inconclusive", 1)
    assert name in run.diagnostics[0]["message"]


def test_a_bag_folder_is_the_pieces_that_its_metadata_lists(archec, write, tmp_path):
    write("bag/metadata.yaml", "rosbag2_bagfile_information:\n  relative_file_paths: [b_0.mcap.zstd, bag/b_1.mcap]")
    first, second = b"".join(LINES[:100]), b"".join(LINES[100:200])
    write("bag/b_0.mcap.zstd", zstd(first))
    write("bag/b_0.mcap", first)
    write("bag/b_1.mcap.gz", gzip.compress(second))
    write("bag/b_1.mcap.export.log", second)
    assert xs(archec("decode", "main.arche", "bag")) == list(range(200))
    assert archec("replay", "bag", "--json").codes == []

    (tmp_path / "bag/b_1.mcap.gz").unlink()
    run = archec("replay", "bag", "--json")
    assert (run.codes, run.results["P"]["verdict"]) == (["bad-log"], "inconclusive")
    assert "b_1.mcap is missing" in run.diagnostics[0]["message"]


@pytest.mark.parametrize(("cut", "verdict"), [("1.log", "inconclusive"), ("2.log", "pass")])
def test_a_cut_is_a_loss_if_the_drive_goes_on(archec, write, cut, verdict):
    for name, lines in {"1.log": LINES[:100], "2.log": LINES[150:200]}.items():
        write(f"drive/{name}", b"".join(lines)[: -10 if name == cut else None])
    run = archec("replay", "drive", "--json")
    assert (run.codes, run.results["P"]["verdict"]) == (["cut-off-log"], verdict)


@pytest.mark.parametrize("each", [[], ["--each"]])
def test_warnings_about_logs_can_be_denied(archec, write, each):
    logs = write("whole.log", LOG), write("cut.log", LOG[:-10])
    assert [archec("replay", log, *each).status for log in logs] == [0, 0]
    assert [archec("replay", log, *each, "--deny", "warning").status for log in logs] == [0, 1]


# A chunk of 64 KiB ends near the later places.
@pytest.mark.parametrize("place", [0, 100, *range(65536 // len(LINES[0]) - 3, 65536 // len(LINES[0]) + 2)])
def test_one_time_that_is_far_ahead_costs_only_its_own_line(archec, write, place):
    lines = [*LINES[:place], LINES[place].replace(b"(1", b"(7"), *LINES[place + 1 :]]
    log = write("a.log", b"".join(lines))
    assert xs(archec("decode", "main.arche", log)) == [x for x in range(FRAMES) if x != place]
    [warning] = archec("replay", log, "--json").diagnostics
    assert (warning["code"], warning["line"]) == ("bad-log", place + 1)


def test_long_pauses_are_no_damage(archec, write):
    log = write("a.log", "".join(f"({10 * i}.0) can0 100#{i.to_bytes(2, 'little').hex()}\n" for i in range(FRAMES)))
    assert xs(archec("decode", "main.arche", log)) == list(range(FRAMES))


def test_a_report_does_not_replace_a_log_in_a_folder(archec, write):
    log = write("drive/1.log", LOG)
    assert (archec("replay", "drive", "--junit", log).status, log.read_bytes()) == (2, LOG)
    assert [archec("replay", "drive", "--junit", "drive/report.xml").status for _ in "ab"] == [0, 0]
