"""The binaries of a deployment, over the POSIX port."""

import pytest
from binaries import APART, CHAIN, ECHO, SERVER, assert_the_brakes_talk, replayed
from c_programs import generate

DRIVER = """#include "wiring.h"
void ctrl_fw_poll_main(arche_time_t now) {
  const pedal_msg_t pedal = {(now > 100000000 && now < 200000000) ? 40u : 0u};
  (void)ctrl_command_pedal(ctrl_fw_ctrl(), &pedal);
}"""


def test_the_brake_binaries_run_against_each_other_and_replay_accepts_their_traffic(
    archec, repository, write, tmp_path
):
    model = repository / "examples/brake-by-wire/main.arche"
    write("c/ctrl_fw/drivers.c", DRIVER)
    folder = generate(archec, model, tmp_path, "--build", "--defensive", "--monitors")
    assert_the_brakes_talk(archec, model, write, *(folder / name / name for name in ("ctrl_fw", "brake_fw")))


def test_a_monitor_in_a_binary_logs_a_violation_at_its_time(archec, repository, tmp_path):
    folder = generate(archec, repository / "examples/brake-by-wire/main.arche", tmp_path, "--build", "--monitors")
    sent, log = replayed(folder / "brake_fw/brake_fw", [(5, "700##000"), (12, "100##0FFFF01")], 100)
    assert sent == [(20, "200##001"), (50, "200##001"), (100, "200##000")]
    assert sorted(log) == [
        "+0.012000 s: REQ-BRK-4: is violated",
        "+0.012000 s: contract brakes #1: is violated",
        "+0.065000 s: REQ-BRK-3: is violated",
    ]


@pytest.mark.parametrize("lossy", [True, False])
def test_links_inside_a_binary_keep_their_latency_and_their_queue(archec, write, tmp_path, lossy):
    write("main.arche", CHAIN.replace("LOSSY", "lossy" if lossy else ""))
    folder = generate(archec, "main.arche", tmp_path, "--build")
    sent, log = replayed(folder / "fw/fw", [(2, "010#07"), (3, "010#")], 20)
    assert sent == [(5, "020#0701"), (10, "020#0701"), (10, "020#0802")]
    assert ["its queue was full" in line for line in log].count(True) == (0 if lossy else 1)
    assert any("a frame was too short" in line for line in log)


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


def test_a_check_that_no_thread_sees_whole_is_named(archec, repository):
    done = archec("gen", repository / "examples/car/main.arche", "--target", "c", "--monitors", "--json")
    (told,) = done.diagnostics
    assert told["code"] == "not-monitored" and "CH-CANCEL" in told["message"]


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
