"""`--defensive`: what a binary rejects, counts and logs, in C and in Rust."""

from functools import cache, partial

import pytest
from archec_fixtures import run_archec
from binaries import GUARDED, GUARDED_DEPLOYMENT, built
from binaries import guarded_cmd as cmd
from c_programs import run


@pytest.fixture(scope="module", params=["c", "embassy"])
def binary(request, tmp_path_factory):
    """Runs (ms, frame) pairs through the binary, and gives its log."""

    @cache
    def program(flags):
        folder = tmp_path_factory.mktemp("defensive")
        (folder / "main.arche").write_text(GUARDED + GUARDED_DEPLOYMENT)
        return built(partial(run_archec, cwd=folder), "main.arche", folder, request.param, *flags)["fw"]

    def replayed(frames, length, flags=("--defensive",)):
        lines = "".join(f"({ms / 1000:.6f}) can0 {frame}\n" for ms, frame in [(0, "7FF#"), *frames])
        log = run(program(flags), "--replay", "--for", f"{length}ms", input=lines).stderr
        return log.replace("fw: ", "").replace("source.cmd -> sink.cmd CMD: ", "").replace("000 s:", "").splitlines()

    return replayed


def counts(**given):
    names = ("runtime", "range", "crc", "repeat", "jump", "stale")
    return "errors: " + " ".join(f"{name}={given.get(name, 0)}" for name in names)


def test_it_is_off_by_default(binary):
    frames = [(1, cmd(101, 0)), (2, cmd(5, 0)), (3, cmd(6, 3, damage=1))]
    assert binary(frames, 200, flags=()) == ["took 101", "took 5", "took 6"]


def test_a_value_out_of_range_is_rejected_and_logged_once_until_the_input_is_accepted(binary):
    frames = [cmd(100, 0), cmd(101, 1), cmd(255, 2), cmd(1, 3, gear=2), cmd(7, 0), cmd(200, 1), "002#14", "002#15"]
    rejected = "rejected, since a value is out of range"
    assert binary(enumerate(frames, 1), 10) == [
        "took 100",
        f"+0.002 {rejected}",
        "took 7",
        f"+0.006 {rejected}",
        "level 10",
        f"+0.008 source.beat -> sink.beat TICK: {rejected}",
        counts(range=5),
    ]


def test_a_wrong_checksum_does_not_decode(binary):
    frames = [cmd(1, 0), cmd(2, 1, damage=1), cmd(3, 1, damage=128), cmd(4, 1)]
    assert binary(enumerate(frames, 1), 10) == [
        "took 1",
        "+0.002 rejected, since its checksum is wrong",
        "took 4",
        counts(crc=2),
    ]


def test_a_repeated_counter_is_rejected_and_one_that_jumped_is_kept(binary):
    frames = [cmd(1, 2), cmd(2, 3), cmd(3, 0), cmd(4, 0), cmd(5, 0), cmd(6, 2), cmd(7, 3)]
    assert binary(enumerate(frames, 1), 10) == [
        *(f"took {force}" for force in (1, 2, 3)),
        "+0.004 rejected, since its counter is repeated",
        "+0.006 kept, though its counter jumped",
        "took 6",
        "took 7",
        counts(repeat=2, jump=1),
    ]


def test_a_silence_is_counted_once_and_found_at_a_period_or_at_a_message(binary):
    frames = [(30, "002#00"), (50, cmd(1, 0)), (61, "002#00"), (90, cmd(200, 1))]
    assert binary(frames, 200) == [
        "level 0",
        "took 1",
        "+0.061 sink.beat TICK: is stale",
        "level 0",
        "+0.090 rejected, since a value is out of range",
        "+0.100 sink.beat TICK: is stale",
        "+0.110 sink.cmd: is stale",
        counts(range=1, stale=3),
    ]
