"""`reset`."""

from semantic_rows import part, row, table
from simulating import BEATING, BOXED, STREAM, received

HISTORY = part("states { loud A { history; loud A1, A2; A1 -> A2 on M }; loud B; A -> B on N }")
STALE = part("in watched receives M stale-after 7ms; on stale watched { 'stale' }")

test_forgetting = table(
    row("variables and timers", STREAM, "at 25ms fault reset a; at 30ms", prints="12: 1 | 22: 2 | 37: 1"),
    row("init runs again", part("var n = 3; init { print(n); n = 4 }"), "at 2ms fault reset p", prints="0: 3 | 2: 3"),
    row(
        "states and history, with no exit",
        HISTORY,
        "at 1ms do send(p.i, M()); at 2ms do send(p.i, N()); at 3ms fault reset p; expect p in A1",
        prints="0: +A, +A1 | 1: -A1, +A2 | 2: -A2, -A, +B | 3: +A, +A1",
    ),
    row(
        "tasks",
        part("task t { 'begun'; await wait(5ms); 'done' }"),
        "at 3ms fault reset p",
        prints="0: begun | 3: begun | 8: done",
    ),
    row("a silence", STALE, "at 3ms fault reset p", prints="10: stale"),
    row("those inside", BOXED, "at 15ms fault reset a; at 18ms", prints="12: 1 | 27: 1"),
    row("not the other parts", STREAM, "at 15ms fault reset b", prints="12: 1 | 22: 2"),
    row("each time", part("init { 'init' }"), "at 1ms fault reset p; fault reset p", prints="0: init | 1: init, init"),
    row(
        "requirements see it",
        part("var n = 0") + "property R: never falls(p.n == 1)\n",
        "verifies R; do p.n = 1; at 2ms fault reset p",
        "fail at 2",
    ),
)

test_what_lasts = table(
    row("messages on their way to it", STREAM, "at 11ms fault reset b", prints="12: 1"),
    row("and from it", STREAM, "at 11ms fault reset a", prints="12: 1"),
    row("other faults", STREAM, "fault stuck a.o x = 9; at 3ms fault reset a; at 6ms", prints="15: 9"),
    row(
        "stubs",
        part("extern fn adc() -> u8; init { print(adc()) }"),
        "stub p.adc = 7; at 1ms fault reset p",
        prints="0: 0 | 1: 7",
    ),
    row("no freeze", STREAM, "at 2ms fault freeze a; at 25ms fault reset a; at 30ms", prints="37: 1"),
    row("nor one inside", BOXED, "fault freeze b.inner; at 15ms fault reset b", prints="15: 1 | 22: 2"),
    row("but one around", BOXED, "fault freeze a; at 5ms fault reset a.inner; at 30ms", prints=""),
    row("there is nothing to clear", STREAM, "at 15ms fault reset a; at 18ms fault clear", prints="12: 1 | 27: 1"),
    row(
        "a failure mode",
        STREAM + 'failure-mode FM { inject "reset a" }\n',
        "at 15ms fault FM; at 18ms",
        prints="12: 1 | 27: 1",
    ),
)


def test_counters_start_again(tmp_path):
    assert [fields["alive"] for fields in received(BEATING, "at 9ms fault reset a", tmp_path)] == [0, 1, 0, 1]
