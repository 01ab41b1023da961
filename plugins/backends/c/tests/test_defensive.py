"""`--defensive`: what is rejected, counted and logged, in a binary and in a user's own receive code."""

import pytest
from c_programs import build, generate, run

PARTS = """
enum Gear: u2 { Park, Drive }
message CMD { force: u8 in 0..100; gear: Gear; alive: u2 counter; crc: u8 at 16 checksum xor8 }
message TICK { period 20ms; level: u8 scale 0.5 in 0..10 }
component Source { out cmd sends CMD; out beat sends TICK }
component Sink {
  in cmd receives CMD stale-after 50ms
  in beat receives TICK
  on CMD { print("took", force) }
  on TICK { print("level", level) }
}
system S { part source: Source; part sink: Sink; link source.cmd -> sink.cmd; link source.beat -> sink.beat }
"""
DEPLOYMENT = """deployment {
  bus b: can
  route CMD on b { id 1 }
  route TICK on b { id 2 }
  binary fw { thread main { period 10ms; runs sink } }
}"""


def cmd(force, alive, gear=0, damage=0):
    second = gear | alive << 2
    return f"001#{force:02X}{second:02X}{force ^ second ^ damage:02X}"


@pytest.fixture
def binary(archec, write, tmp_path):
    """Runs (ms, frame) pairs through the binary, and gives its log."""
    write("main.arche", PARTS + DEPLOYMENT)

    def replayed(frames, length, flags=("--defensive",)):
        program = generate(archec, "main.arche", tmp_path, "--build", *flags) / "fw/fw"
        lines = "".join(f"({ms / 1000:.6f}) can0 {frame}\n" for ms, frame in [(0, "7FF#"), *frames])
        log = run(program, "--replay", "--for", f"{length}ms", input=lines).stderr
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


def test_a_driver_can_ask_whether_an_input_is_stale(binary, write):
    write(
        "c/fw/drivers.c",
        """#include "wiring.h"
        #include <stdio.h>
        void fw_poll_main(arche_time_t now) {
          if (now % 20000000 == 0) fprintf(stderr, "%d%d\\n", fw_input_stale(FW_IN_0), fw_input_stale(FW_IN_1));
        }""",
    )
    assert [line for line in binary([(90, cmd(1, 0))], 100) if line.isdigit()] == ["00", "00", "00", "01", "11", "01"]


def test_a_command_that_its_bits_cannot_hold_is_rejected_and_not_made_to_fit(archec, write, tmp_path):
    write(
        "main.arche",
        """message PEDAL { position: u8 scale 0.4 in 0..100; gear: u4 }
        component P { in i receives PEDAL; on PEDAL { print(position, gear) } }
        system S { part p: P }""",
    )
    source = """int main(void) {
          static p_t p;
          volatile double zero = 0;
          const pedal_msg_t all[] = {{-50.0, 1}, {10.0, 200}, {zero / zero, 2}, {10.1, 15}};
          p_init(&p, 0);
          for (int i = 0; i < 4; i++) printf("%d ", p_command_i(&p, &all[i]));
          p_tick(&p, 0);
          printf("%d %d", (int)arche_errors.range, (int)arche_errors.runtime);
        }"""
    assert run(build(generate(archec, "main.arche", tmp_path, "--defensive"), source)).stdout == "0 0 0 1 10 15\n3 0"


def test_without_a_deployment_the_functions_are_there_for_the_user(archec, write, tmp_path):
    folder = generate(archec, write("main.arche", PARTS), tmp_path, "--defensive")
    source = """int main(void) {
          cmd_msg_t msg = {101, GEAR_DRIVE, 0, 0};
          arche_inputs_init(0, NULL);
          printf("%d", cmd_in_range(&msg));
          printf("%d", arche_accept_source_cmd_to_sink_cmd_cmd(&msg, MS));
          printf("%d", cmd_decode(&msg, (const uint8_t[]){9, 4, 0}, 3));
          printf(" %d ", msg.force);
          printf("%d", cmd_decode(&msg, (const uint8_t[]){9, 4, 13}, 3));
          printf("%d", arche_accept_source_cmd_to_sink_cmd_cmd(&msg, MS));
          arche_check_input(ARCHE_IN_SINK_CMD, 52 * MS);
          printf("%d ", arche_input_stale(ARCHE_IN_SINK_CMD));
          printf("%d%d%d", (int)arche_errors.range, (int)arche_errors.crc, (int)arche_errors.stale);
        }"""
    assert run(build(folder, source)).stdout == "000 101 111 111"
