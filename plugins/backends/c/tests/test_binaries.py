"""The binaries of a deployment, over the POSIX port."""

import contextlib
import subprocess
import threading

import pytest
from c_programs import generate, run

PEDAL = """#include "wiring.h"
int main(int argc, char *argv[]) {
  arche_binary_t binary = *ctrl_fw_binary();
  const arche_thread_t thread = {"main", binary.threads[0].period, press_and_run};
  binary.threads = &thread;
  return arche_platform_run(&binary, argc, argv);
}"""
DRIVER = """#include "wiring.h"
void press_and_run(arche_time_t now) {
  const pedal_msg_t pedal = {(now > 100000000 && now < 200000000) ? 40u : 0u};
  (void)ctrl_command_pedal(ctrl_fw_ctrl(), &pedal);
  ctrl_fw_binary()->threads[0].run(now);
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
    write("c/ctrl_fw/main.c", "#include <stdint.h>\nvoid press_and_run(int64_t now);\n" + PEDAL)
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
