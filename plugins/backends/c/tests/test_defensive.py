"""`--defensive`: what a user's own code can ask and do. tests/firmware has what a binary does."""

from binaries import GUARDED, GUARDED_DEPLOYMENT, built, guarded_cmd, replayed
from c_programs import build, generate, run


def test_a_driver_can_ask_whether_an_input_is_stale(archec, write, tmp_path):
    write(
        "c/fw/drivers.c",
        """#include "wiring.h"
        #include <stdio.h>
        void fw_poll_main(arche_time_t now) {
          if (now % 20000000 == 0) fprintf(stderr, "%d%d\\n", fw_input_stale(FW_IN_0), fw_input_stale(FW_IN_1));
        }""",
    )
    program = built(archec, write("main.arche", GUARDED + GUARDED_DEPLOYMENT), tmp_path, "c", "--defensive")["fw"]
    _, log = replayed(program, [(90, guarded_cmd(1, 0))], 100)
    assert [line for line in log if line.isdigit()] == ["00", "00", "00", "01", "11", "01"]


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
    folder = generate(archec, write("main.arche", GUARDED), tmp_path, "--defensive")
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
