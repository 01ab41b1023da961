"""The POSIX port, under the binary of posix_binary.c. A slow machine makes these tests wait longer, and no more."""

import array
import fcntl
import os
import re
import signal
import socket
import struct
import subprocess
import termios
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from c_programs import STRICT

HERE = Path(__file__).parent
RUNTIME = HERE.parent / "runtime"
PORT = sorted(RUNTIME.glob("platform/*.c"))
HANG_SECONDS = 120
READY = "ecu: +0.000000 s: init: ready"
FAST, SLOW = "001", "002"


def link(folder, sanitizers):
    """No socket of the system's is ever opened: the mock is always linked in."""
    sources = [HERE / "posix_binary.c", HERE / "mock_socketcan.c", *PORT]
    sources += [RUNTIME / "arche_runtime.c", RUNTIME / "arche_print.c"]
    wraps = "-Wl,--wrap=socket,--wrap=bind,--wrap=setsockopt,--wrap=if_nametoindex"
    flags = [*STRICT, "-g", f"-fsanitize={sanitizers}", "-fno-sanitize-recover=all", "-pthread", wraps]
    subprocess.run(["gcc", *flags, *sources, "-o", folder / "ecu"], check=True)
    return folder / "ecu"


@pytest.fixture(scope="module")
def ecu(tmp_path_factory):
    return link(tmp_path_factory.mktemp("port"), "address,undefined")


@pytest.fixture(scope="module")
def ecu_watched_for_races(tmp_path_factory):
    path = link(tmp_path_factory.mktemp("port"), "thread")
    if subprocess.run([path, "--help"], capture_output=True).returncode != 0:
        pytest.skip("ThreadSanitizer cannot start on this machine")
    return path


def environment(modes):
    return os.environ | dict.fromkeys(modes, "1")


def run(ecu, *args, input="", modes=()):
    """Gives the status, and the lines of each output."""
    data = input if isinstance(input, bytes) else input.encode()
    done = subprocess.run([ecu, *args], input=data, capture_output=True, env=environment(modes), timeout=HANG_SECONDS)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


@contextmanager
def running(ecu, *args, modes=(), **options):
    """Gives the process once the binary has started. One that hangs is killed, which ends the test's reading."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([ecu, *args], env=environment(modes), text=True, **(pipes | options)) as process:
        before = signal.signal(signal.SIGALRM, lambda *_: process.kill())
        signal.alarm(HANG_SECONDS)
        try:
            process.said = list(iter(lambda: process.stderr.readline().strip() or READY, READY))
            yield process
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, before)
            process.kill()


def stop(process, signal_number=signal.SIGTERM):
    process.send_signal(signal_number)
    return process.wait()


def stamp_of(line):
    return float(line[1 : line.index(")")])


def times_told(lines, frame_id):
    """What the binary was given as `now`, in microseconds."""
    return [int(line[-16:], 16) for line in lines if f" {frame_id}#" in line]


@pytest.mark.parametrize("flags", [[], ["-D_GNU_SOURCE"], ["-U__linux__"]])
@pytest.mark.parametrize("compiler", ["gcc", "clang-19"])
def test_it_compiles_with_no_warning(compiler, flags, tmp_path):
    done = subprocess.run([compiler, *STRICT, "-O2", *flags, "-c", *PORT], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("given", "sent_back"),
    [
        ("can0 123#AABB", "can0 123#AABB"),
        ("can1 00a#aabb", "can1 00A#AABB"),
        ("can0 123#", "can0 123#"),
        ("can0 00000123#01", "can0 00000123#01"),
        ("can0 1FFFFFFF#01.02.03", "can0 1FFFFFFF#010203"),
        ("can0 123##1" + "5A" * 64, "can0 123##0" + "5A" * 64),
        ("can0 123##0", "can0 123##0"),
        ("can0 123#0102030405060708_C", "can0 123#0102030405060708"),
        ("\tcan0   123#01 R", "can0 123#01"),
        ("can0 123#01 T \r", "can0 123#01"),
        ("diagnosis 123#01", "diagnosis 123#01"),
        ("vcan7 123#01", "diagnosis 123#01"),
        ("chassis 123#01", "diagnosis 123#01"),
    ],
)
def test_a_frame_reaches_its_bus(ecu, given, sent_back):
    assert run(ecu, "--replay", input=f"(1631416514.717133) {given}\n") == (
        0,
        [f"(1631416514.717133) {sent_back}"],
        [READY],
    )


def test_what_is_no_frame_of_its_own_is_passed_over_in_silence(ecu):
    lines = ["\ufeff# a comment", "", "  ", "#" + "x" * 9000, "(1.0) can0 123#R", "(1.0) can0 123#R8_9"]
    lines += ["(1.0) can0 20000004#0004000000000000", "(1.0) can2 123#01", "(1.5) can0 123#02"]
    assert run(ecu, "--replay", input="\r\n".join(lines), modes=["TWO_BUSES"]) == (
        0,
        ["(1.500000) can0 123#02"],
        [READY],
    )


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("hello", "a line looks like"),
        ("can0 123#01", "a line looks like"),
        ("(1.0) can0 123#01 more", "a line looks like"),
        ("(1.0) can0 123 [1] 01", "a line looks like"),
        ("(-1.0) can0 123#01", "a stamp is in seconds"),
        ("(1.0 can0 123#01", "a stamp is in seconds"),
        ("(99999999999999999999.0) can0 123#01", "a stamp is in seconds"),
        ("(1.0) can0 123", "a frame looks like"),
        ("(1.0) can0 12#01", "3 hex digits"),
        ("(1.0) can0 800#01", "too large"),
        ("(1.0) can0 40000000#01", "too large"),
        ("(1.0) can0 123#012", "two hex digits"),
        ("(1.0) can0 123#0G", "two hex digits"),
        ("(1.0) can0 123#R9", "two hex digits"),
        ("(1.0) can0 123##", "flags"),
        ("(1.0) can0 123#" + "00" * 9, "at most 8 bytes"),
        ("(1.0) can0 123##0" + "00" * 65, "or 64"),
        pytest.param("(1.0) can0 123#" + "00" * 9000, "too long", id="long"),
        pytest.param("(1.0) can0 123#01\x0002", "not text", id="nul"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(ecu, line, problem):
    status, sent, said = run(ecu, "--replay", input=f"(1.0) can0 111#\n\n{line}\n(1.0) can0 222#\n")
    assert (status, sent) == (0, ["(1.000000) can0 111#", "(1.000000) can0 222#"])
    assert len(said) == 2 and said[1].startswith("ecu: line 3 of the input is skipped: ") and problem in said[1]


def test_a_replay_takes_frames_and_periods_in_the_order_of_time(ecu):
    log = "(100.000) can0 111#\n(100.015) can0 222#\n(100.030) can0 333#\n"
    status, sent, _ = run(ecu, "--replay", input=log, modes=["TICK"])
    assert status == 0
    assert [re.sub(" can0|#.*", "", line) for line in sent] == [
        "(100.000000) 111",
        "(100.000000) 001",
        "(100.000000) 002",
        "(100.010000) 001",
        "(100.015000) 222",
        "(100.020000) 001",
        "(100.025000) 002",
        "(100.030000) 333",
        "(100.030000) 001",
    ]
    assert times_told(sent, FAST) == [0, 10_000, 20_000, 30_000]


def test_time_never_goes_back_in_a_replay(ecu):
    _, sent, _ = run(ecu, "--replay", input="".join(f"({stamp}) can0 7F3#\n" for stamp in (5, 5.002, 4, 5.003)))
    assert times_told(sent, "7F3") == [0, 2000, 2000, 3000]


@pytest.mark.parametrize(
    ("option", "last"),
    [
        ("0s", 0),
        ("50ms", 50),
        ("49999us", 40),
        ("50000000ns", 50),
        ("1.5s", 1500),
        ("0.5min", 30_000),
        ("0.001h", 3600),
    ],
)
def test_a_replay_with_no_input_runs_for_its_duration(ecu, option, last):
    status, sent, _ = run(ecu, "--replay", f"--for={option}", modes=["TICK"])
    assert (status, times_told(sent, FAST)) == (0, list(range(0, last * 1000 + 1, 10_000)))
    assert stamp_of(sent[0]) == 0


def test_a_replay_leaves_out_frames_after_its_duration(ecu):
    _, sent, _ = run(ecu, "--replay", "--for", "1s", input="(7) can0 111#\n(8) can0 222#\n(8.000001) can0 333#\n")
    assert sent == ["(7.000000) can0 111#", "(8.000000) can0 222#"]


def test_errors_are_told_in_words_and_counted_at_the_end(ecu):
    words = ["overflow", "division by zero", "NaN", "shift", "index", "assertion", "settle", "events", "queue"]
    log = "(1) can0 7F1#\n" * 2 + "".join(f"(1.25) can0 7F0#{error:02X}\n" for error in range(len(words)))
    status, _, said = run(ecu, "--replay", input=log)
    assert status == 0
    for line, word in zip(said[1:-1], words, strict=True):
        assert line.startswith("ecu: +0.250000 s: main.arche:12: ") and word in line
    assert said[-1] == "ecu: errors: runtime=9 range=2 crc=0 repeat=0 jump=0 stale=0"


def test_reals_are_printed_as_briefly_as_is_exact(ecu):
    assert run(ecu, "--replay", input="(0) can0 7F2#")[2] == [READY, f"reals: {0.1}, {1 / 3}, {-2.5e-300}"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--fast", "no option `--fast`"),
        ("log.txt", "no option `log.txt`"),
        ("--replay=yes", "no option"),
        ("--for", "takes a duration"),
        ("--for 5", "takes a duration"),
        ("--for -1s", "takes a duration"),
        ("--for 9999999h", "takes a duration"),
        ("--slow 0", "whole number"),
        ("--slow 1.5", "whole number"),
        ("--slow 99999999999999999999", "whole number"),
        ("--can chassis", "BUS=INTERFACE"),
        ("--can chassis=", "BUS=INTERFACE"),
        ("--can chass=mock9", "no bus `chass`"),
        ("--can body=mock9 --can body=mock8", "twice"),
        ("--can body=absent", "cannot open the CAN interface `absent`: No such device"),
        ("--replay --slow 2", "cannot go with"),
        ("--replay --can body=mock9", "cannot go with"),
    ],
)
def test_a_bad_option_gives_status_2(ecu, args, message):
    status, sent, said = run(ecu, *args.split())
    assert (status, sent, len(said)) == (2, [], 1)
    assert message in said[0]


def test_help_names_the_options_and_the_buses(ecu):
    status, text, said = run(ecu, "--help")
    assert (status, said) == (0, [])
    assert re.findall(r"^  (--\w+)", "\n".join(text), re.M) == ["--can", "--for", "--slow", "--replay", "--help"]
    assert text[-3:] == ["  chassis, on can0", "  body, on can1", "  diagnosis, on any channel"]


@pytest.mark.parametrize("slowness", [1, 5])
def test_a_run_lasts_its_duration_though_the_input_has_ended(ecu, slowness):
    date, start = time.time(), time.monotonic()
    status, sent, said = run(ecu, "--for", "100ms", "--slow", str(slowness), modes=["TICK"])
    assert (status, said) == (0, [READY])
    assert time.monotonic() - start >= 0.1 * slowness
    stamps = [stamp_of(line) for line in sent]
    assert stamps == sorted(stamps)
    assert (date - 1) / slowness <= stamps[0] and stamps[-1] <= (time.time() + 1) / slowness
    for thread, period in [(FAST, 10_000), (SLOW, 25_000)]:
        periods = [now // period for now in times_told(sent, thread)]
        assert periods and periods == sorted(set(periods)) and periods[-1] * period <= 100_000


def test_threads_go_on_after_the_input_has_ended(ecu):
    with running(ecu, modes=["TICK"], stdin=subprocess.DEVNULL) as process:
        ticks = (line.strip() for line in process.stdout if f" {SLOW}#" in line)
        assert times_told([next(ticks) for _ in range(4)], SLOW)[-1] >= 75_000
        assert stop(process) == 0


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_a_frame_is_answered_at_once_and_a_signal_ends_the_run(ecu, signal_number):
    with running(ecu) as process:
        for piece in ["(5.0) ca", "n1 7F1#AB\n"]:
            print(piece, end="", file=process.stdin, flush=True)
        answer = process.stdout.readline()
        assert answer.endswith(") can1 7F1#AB\n") and stamp_of(answer) > 1e9
        assert stop(process, signal_number) == 0
        assert "range=1" in process.stderr.read()


@pytest.mark.parametrize("args", [[], ["--for", "1000h"]], ids=["waiting", "busy"])
def test_a_signal_ends_a_replay(ecu, args):
    reading, writing = os.pipe()
    os.write(writing, b"(0) can0 123#\n" + (b"(9999999) can0 123#\n" if args else b""))
    with open(reading) as source, open(writing, "w"), running(ecu, "--replay", *args, stdin=source) as process:
        assert stop(process) == 0


def unread_bytes(pipe):
    count = array.array("i", [0])
    fcntl.ioctl(pipe, termios.FIONREAD, count)
    return count[0]


def test_a_reader_that_has_stalled_does_not_keep_the_run_from_ending(ecu):
    with running(ecu, "--for", "50ms", modes=["FLOOD"]) as process:
        assert process.wait() == 0
    with running(ecu, modes=["FLOOD"]) as process:
        while unread_bytes(process.stdout) == 0 and process.poll() is None:
            time.sleep(0.01)
        assert stop(process) == 0


@pytest.mark.parametrize("args", [[], ["--replay", "--for", "1000h"]])
def test_a_closed_output_ends_the_run_with_a_message(ecu, args):
    with running(ecu, *args, modes=["TICK"], stdin=subprocess.DEVNULL) as process:
        process.stdout.close()
        assert process.stderr.read().count("ecu: cannot write to standard output: Broken pipe\n") == 1
        assert process.wait() == 1


def test_an_output_that_was_never_open_is_no_other_file(ecu):
    with running(ecu, modes=["TICK"], preexec_fn=lambda: os.closerange(0, 2)) as process:
        assert "cannot write to standard output: Bad file descriptor" in process.stderr.read()
        assert process.wait() == 1


def kernel_frame(can_id, data, size=8):
    """`struct can_frame`, or with a size of 64 `struct canfd_frame`, of linux/can.h."""
    return struct.pack(f"=IB3x{size}s", can_id, len(data), data)


def test_socketcan_carries_one_bus_while_lines_carry_the_others(ecu):
    extended, remote, error = 1 << 31, 1 << 30, 1 << 29
    bus, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    bus.settimeout(HANG_SECONDS)
    number = far_end.fileno()
    with bus, far_end, running(ecu, "--can", f"body=mock{number}", pass_fds=[number]) as process:
        assert process.said == [f"mock: {number} takes CAN FD", f"mock: {number} is bound to {number}"]
        print("(0) can1 111#01\n(0) can0 222#02", file=process.stdin, flush=True)
        assert process.stdout.readline().endswith(" can0 222#02\n")
        for ignored in [kernel_frame(0x123 | remote, b""), kernel_frame(4 | error, b""), kernel_frame(1, b"x" * 9)]:
            bus.send(ignored)
        for frame in [
            kernel_frame(0x123, b"\x01\x02"),
            kernel_frame(0x18FEF100 | extended, b"12345678"),
            kernel_frame(0x123, b"\x01", size=64),
            kernel_frame(0x7FF, bytes(range(64)), size=64),
        ]:
            bus.send(frame)
            assert bus.recv(100) == frame
        assert stop(process) == 0
        assert process.stdout.read() == ""


def test_a_socket_that_is_full_refuses_a_frame_and_does_not_block(ecu):
    bus, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
    number = far_end.fileno()
    with (
        bus,
        far_end,
        running(ecu, f"--can=chassis=mock{number}", modes=["FLOOD", "TICK"], pass_fds=[number]) as process,
    ):
        assert "the bus did not take it" in process.stderr.readline()
        assert stop(process) == 0


def test_threads_neither_race_nor_break_into_each_others_lines(ecu_watched_for_races, tmp_path):
    said = tmp_path / "said"
    with (
        open(said, "w") as errors,
        subprocess.Popen(
            [ecu_watched_for_races, "--for", f"{HANG_SECONDS}s"],
            env=environment(["TICK", "CHAT"]),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        sent = []
        for line in process.stdout:
            sent.append(line.strip())
            if len(times_told(sent, SLOW)) == 10:
                break
            if f" {FAST}#" in line:
                print("(0) can1 7F0#01\n(0) can0 7F3#", file=process.stdin, flush=True)
        assert stop(process) == 0
    assert all(re.fullmatch(r"\(\d+\.\d{6}\) can[01] [0-9A-F]{3}#([0-9A-F]{2})+", line) for line in sent)
    printed = {line for line in said.read_text().splitlines() if not line.startswith("ecu: ")}
    assert printed == {"1" * 20, "2" * 20}
