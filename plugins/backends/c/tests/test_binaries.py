"""The binaries of a deployment, over the POSIX port."""

import contextlib
import subprocess
import threading

import pytest
from c_programs import generate, run

DRIVER = """#include "wiring.h"
void ctrl_fw_poll_main(arche_time_t now) {
  const pedal_msg_t pedal = {(now > 100000000 && now < 200000000) ? 40u : 0u};
  (void)ctrl_command_pedal(ctrl_fw_ctrl(), &pedal);
}"""


def relay(source, log, sink):
    for line in source.stdout:
        log.append(line)
        with contextlib.suppress(BrokenPipeError):  # It may have ended first.
            sink.stdin.write(line)


def test_the_brake_binaries_run_against_each_other_and_replay_accepts_their_traffic(
    archec, repository, write, tmp_path
):
    model = repository / "examples/brake-by-wire/main.arche"
    write("c/ctrl_fw/drivers.c", DRIVER)
    folder = generate(archec, model, tmp_path, "--build", "--defensive", "--monitors")
    # Their clocks are slow, so that a busy machine makes neither late.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    ctrl, brakes = (
        subprocess.Popen([folder / name / name, "--for", "300ms", "--slow", "50"], **pipes)
        for name in ("ctrl_fw", "brake_fw")
    )
    log = []
    relays = [threading.Thread(target=relay, args=(a, log, b)) for a, b in ((ctrl, brakes), (brakes, ctrl))]
    for each in relays:
        each.start()
    for each in relays:
        each.join()
    assert [(binary.wait(), binary.stderr.read()) for binary in (ctrl, brakes)] == [(0, b""), (0, b"")]

    assert sum(b" 100##0C01201" in line for line in log) == 1  # 4800 N, and Manual.
    assert sum(b" 101##0" in line for line in log) == 1
    done = archec("replay", model, write("bus.log", b"".join(sorted(log))), "--json")
    assert done.status == 0, done.stdout
    passed = {name for name, result in done.results.items() if result["verdict"] == "pass"}
    assert {
        "REQ-BRK-4",
        "contract brakes #3",
        "counter HEARTBEAT.alive",
        "stale-after brakes.beat HEARTBEAT",
        "stale-after ctrl.status BRAKE_STATUS",
    } <= passed


def replayed(binary, frames, length):
    """`frames` are (ms, "100#AA"). Gives those that it sends, and the lines of its log."""
    lines = "".join(f"({ms / 1000:.6f}) can0 {frame}\n" for ms, frame in [(0, "7FF#"), *frames])
    done = run(binary, "--replay", "--for", f"{length}ms", input=lines)
    sent = [(round(float(line.split()[0].strip("()")) * 1000), line.split()[2]) for line in done.stdout.splitlines()]
    return sent, [line.split(": ", 1)[-1] for line in done.stderr.splitlines()]


def test_a_monitor_in_a_binary_logs_a_violation_at_its_time(archec, repository, tmp_path):
    folder = generate(archec, repository / "examples/brake-by-wire/main.arche", tmp_path, "--build", "--monitors")
    sent, log = replayed(folder / "brake_fw/brake_fw", [(5, "700##000"), (12, "100##0FFFF01")], 100)
    assert sent == [(20, "200##001"), (50, "200##001"), (100, "200##000")]
    assert sorted(log) == [
        "+0.012000 s: REQ-BRK-4: is violated",
        "+0.012000 s: contract brakes #1: is violated",
        "+0.065000 s: REQ-BRK-3: is violated",
    ]


CHAIN = """
message IN { x: u8 }
message MID { x: u8 }
message OUT { x: u8; from: u8 }
component Stage { in i receives IN; out o sends MID; on IN { send(o, MID(x)); send(o, MID(x + 1)) } }
component Last { in i receives MID; out o sends OUT; var n: u8; on MID { n += 1; send(o, OUT(x, n)) } }
component Box { in i receives IN; out o sends MID; part stage: Stage; link i -> stage.i; link stage.o -> o }
system S {
  part box: Box
  part last[2]: Last
  link box.o -> last[0].i { latency 7ms }
  link box.o -> last[1].i { queue 1; LOSSY }
}
deployment {
  bus b: can { channel "can0" }
  route IN on b { id 0x10 }
  route OUT on b { id 0x20 }
  binary fw { thread fast { period 1ms; runs box }; thread slow { period 5ms; runs last[0], last[1] } }
}
"""


@pytest.mark.parametrize("lossy", [True, False])
def test_links_inside_a_binary_keep_their_latency_and_their_queue(archec, write, tmp_path, lossy):
    write("main.arche", CHAIN.replace("LOSSY", "lossy" if lossy else ""))
    folder = generate(archec, "main.arche", tmp_path, "--build")
    sent, log = replayed(folder / "fw/fw", [(2, "010#07"), (3, "010#")], 20)
    assert sent == [(5, "020#0701"), (10, "020#0701"), (10, "020#0802")]
    assert ["its queue was full" in line for line in log].count(True) == (0 if lossy else 1)
    assert any("a frame was too short" in line for line in log)


APART = """
message PING { n: u8 }
component Sender { out o sends PING; fn go() every 10ms { send(o, PING(4)) } }
component Echo { in i receives PING; on PING { print("heard", n) } }
system S { part a[2]: Sender; part b[2]: Echo; link a[0].o -> b[0].i; link a[1].o -> b[1].i }
deployment {
  bus wire: can
  ROUTE
  binary left { thread main { period 10ms; runs a[0], a[1] } }
  binary right { thread main { period 10ms; runs b[0], b[1] } }
}
"""


def test_a_message_with_no_route_is_left_to_the_drivers_with_a_warning(archec, write, tmp_path):
    write("main.arche", APART.replace("ROUTE", ""))
    write(
        "c/left/drivers.c",
        """#include "wiring.h"
        void left_poll_main(arche_time_t now) { (void)now; }
        void sender_output_o(const sender_t *self, const ping_msg_t *msg) {
          if (self == left_a_1() && msg->n == 4) arche_platform_log(self->clock.now, "driver", "got it");
        }""",
    )
    write(
        "c/right/main.c",
        """#include "wiring.h"
        int main(int argc, char *argv[]) {
          right_deliver_a_0_o_to_b_0_i_ping(&(ping_msg_t){9}, 0);
          return arche_platform_run(right_binary(), argc, argv);
        }""",
    )
    done = archec("gen", "--target", "c", "-o", ".", "--build", "--json")
    assert (done.status, done.codes) == (0, ["unrouted-message"] * 2 + ["kept-file"] * 2)
    assert replayed(tmp_path / "c/left/left", [], 10) == ([], ["+0.010000 s: driver: got it"])
    assert replayed(tmp_path / "c/right/right", [], 10) == ([], ["heard 9"])


def test_senders_that_a_frame_cannot_tell_apart_get_a_warning(archec, write):
    write("main.arche", APART.replace("ROUTE", "route PING on wire { id 1 }"))
    done = archec("gen", "--target", "c", "--json")
    assert [(found["code"], found["line"]) for found in done.diagnostics] == [("ambiguous-route", 5)] * 2


def test_a_j1939_frame_is_known_by_its_parameter_group(archec, write, tmp_path):
    write(
        "truck.dbc",
        """BU_: ECU
BO_ 2364540158 EEC1: 8 ECU
 SG_ Speed : 24|16@1+ (1,0) [0|0] "" Vector__XXX
BA_DEF_ BO_ "VFrameFormat" ENUM "StandardCAN","ExtendedCAN","reserved","J1939PG";
BA_ "VFrameFormat" BO_ 2364540158 3;
""",
    )
    write(
        "main.arche",
        """import "truck.dbc"
        component Dash { in i receives EEC1; on EEC1 { print(Speed) } }
        system S { part dash: Dash }
        deployment { binary fw { thread main { period 1ms; runs dash } } }""",
    )
    frames = [(1, "0CF004FE#0000000100000000"), (2, "18F00400#0000000200000000"), (3, "0CF003FE#0000000300000000")]
    assert replayed(generate(archec, "main.arche", tmp_path, "--build") / "fw/fw", frames, 5)[1] == ["1", "2"]


def test_a_check_that_no_thread_sees_whole_is_named(archec, repository):
    done = archec("gen", repository / "examples/car/main.arche", "--target", "c", "--monitors", "--json")
    (told,) = done.diagnostics
    assert told["code"] == "not-monitored" and "CH-CANCEL" in told["message"]


SERVER = """
message ASK { id: u8 }
message ANSWER { id: u8 }
component Client { out o sends ASK; in i receives ANSWER }
component Server { in i receives ASK; out o sends ANSWER; BEHAVIOUR }
system S { part client: Client; part server: Server; link client.o -> server.i { LINK }; link server.o -> client.i }
deployment {
  bus b: can
  route ASK on b { id 1 }
  route ANSWER on b { id 2 }
  binary fw { thread main { period 10ms; runs server } }
}
"""
ECHO = "on ASK { if id < 100 { send(o, ANSWER(id)) } }"


@pytest.fixture
def server(archec, write, tmp_path):
    def built(formula="never server receives ASK and ASK.id == 77", behaviour=ECHO, link=""):
        write("main.arche", SERVER.replace("BEHAVIOUR", behaviour).replace("LINK", link) + f"property P: {formula}")
        return generate(archec, "main.arche", tmp_path, "--build", "--monitors", env={"CFLAGS": "-Werror"}) / "fw/fw"

    return built


@pytest.mark.parametrize("answer", ["ANSWER", "(ANSWER and ANSWER.id == trigger(ASK.id))"])
def test_a_monitor_tells_of_an_answer_that_its_thread_sent_too_late(server, answer):
    sent, log = replayed(server(f"ASK leads to {answer} within 5ms"), [(6, "001#01"), (12, "001#02")], 30)
    assert sent == [(10, "002#01"), (20, "002#02")]
    assert log == ["+0.017000 s: P: may be violated: its thread ran past this deadline"]


def test_a_monitor_that_gives_up_says_so(server):
    binary = server("ASK leads to (ANSWER and ANSWER.id == trigger(ASK.id)) within 100ms")
    _, log = replayed(binary, [(ms, f"001#{100 + ms:02X}") for ms in range(1, 11)], 200)
    assert log == ["+0.009000 s: P: is no longer monitored: it has more to keep than its memory holds"]


def test_the_monitors_say_that_they_have_missed_a_frame(server):
    _, log = replayed(server("ASK.id < 10", link="lossy; queue 1"), [(1, "001#01"), (2, "001#FF")], 20)
    assert log == ["+0.010000 s: the monitors: have missed a message, and so perhaps a violation"]


@pytest.mark.parametrize(
    ("behaviour", "wanted"),
    [
        ("protocol { loop { receive ASK; send ANSWER } }", [(10, "002#00")]),
        ("states { state A; state B; A -> B sometime do { send(o, ANSWER(1)) } }", [(0, "002#01")]),
        ("states { state A; state B; A -> B maybe do { send(o, ANSWER(1)) } }", []),
    ],
)
def test_what_will_happen_sometime_does(server, behaviour, wanted):
    assert replayed(server(behaviour=behaviour), [(3, "001#01")], 30) == (wanted, [])


def test_counters_that_mix_and_a_route_that_is_never_sent_on_get_warnings(archec, write):
    merged = APART.replace("n: u8", "n: u4; alive: u4 counter").replace("-> b[1].i", "-> b[0].i")
    write(
        "main.arche",
        merged.replace("ROUTE", "bus other: can; route PING on wire { id 1 }; route PING on other { id 2 }"),
    )
    told = [found["message"] for found in archec("gen", "--target", "c", "--json").diagnostics]
    assert len(told) == 2 and "their counters mix" in told[0] and "none sends it on this one" in told[1]
