"""A replay allocates nothing per event, so its memory does not grow with the log."""

import pytest
from replaying import frame, sent, state

MODEL = """
fn own(id: u32, length: u8, bytes: u8[4]) -> u8 { return bytes[0] ^ bytes[1] ^ bytes[2] }
message M { period 2ms; x: u8 in 0..5; n: u8 counter; pair: u4[2]; c: u8 checksum own }
message TEXT { name: string; ranges: f32[]; long_name_that_no_check_reads: u8 }
message NEVER
component C { in p receives M stale-after 1ms; contract { assume p.x < 3 }; states { state Idle, Busy } }
system S { part c: C }
deployment { bus b: can; route M on b { id 0x100 }; route NEVER on b { id 0x101 } }
monitor range while M.n > 9
property INVARIANT: not (M.x > 2 for 3ms) and M.pair != prev(M.pair)
property ANSWERED: M leads to M.x == 0 within 9ms
property UNANSWERED: M leads to NEVER within 50ms
property AWAITED: M leads to NEVER
property CAPTURED: rises(M.x > 3) leads to M.x < trigger(M.x) within 20ms
property NESTED: M.x == 1 leads to (M.x > 0 until (eventually NEVER within 5ms))
property SCOPED: never c in Busy between M.x == 1 and M.x == 5
property AGE: age(M) < 2 * interval(M) and age(TEXT) < 5ms
property LISTS: all r in TEXT.ranges: r < len(TEXT.name)
"""


@pytest.fixture
def allocations(archec, write, test_plugins):
    def measure(count):
        frames = [
            frame(2 * i, f"100#{i % 7:02X}{i % 256:02X}{i % 3:02X}{i % 7 ^ i % 256 ^ i % 3:02X}") for i in range(count)
        ]
        named = []
        for i in range(0, 2 * count, 4):
            named += [
                state(i, "c", ["Idle", "Busy"][i % 3 == 0]),
                sent(i, "TEXT", name="n" * (i % 40), ranges=[1] * (i % 9), long_name_that_no_check_reads=1),
            ]
        logs = write("frames.log", "\n".join(frames)), write("named.jsonl", "\n".join(named))
        meter = test_plugins.parent / "allocations" / "allocation-meter.so"
        run = archec("replay", write("main.arche", MODEL), *logs, "--json", env={"LD_PRELOAD": meter})
        assert (run.codes, run.json["stats"]["matched"]) == ([], 2 * count)
        return [int(figure) for figure in run.stderr.split()[-2:]]

    return measure


def test_a_log_four_times_as_long_needs_no_more_memory(allocations):
    (short_calls, short_bytes), (long_calls, long_bytes) = allocations(40_000), allocations(160_000)
    assert long_calls - short_calls < 100
    assert long_bytes < short_bytes * 1.1
