"""`freeze` and `thaw`."""

from semantic_rows import part, row, table
from simulating import BOXED, OPEN, STREAM

TIMERS = part(
    """in watched receives M stale-after 7ms
    on stale watched { 'stale' }
    task t { await wait(5ms); 'task' }
    states { state A, B, C; A -> B after 3ms do 'after'; B -> C if True for 3ms do 'debounced' }"""
).replace("in i receives M, N, V", "in i receives N, V")

test_stopping = table(
    row("a sender", STREAM, "at 14ms fault freeze a; at 35ms fault thaw a", prints="12: 1 | 43: 2"),
    row("a receiver", STREAM, "fault freeze b; at 25ms fault thaw b", prints="25: 1, 2 | 32: 3"),
    row(
        "each kind of timer",
        TIMERS,
        "at 1ms fault freeze p; at 21ms fault thaw p",
        prints="23: after | 25: task | 26: debounced | 27: stale",
    ),
    row("an open input waits", OPEN, "fault freeze b; do send(b.i, V(1)); at 5ms fault thaw b", prints="5: 1"),
    row("its link fills up", STREAM, "fault freeze b; at 165ms", drops="170: b.i V"),
    row(
        "a second freeze changes nothing",
        STREAM,
        "at 4ms fault freeze a; at 6ms fault freeze a; at 9ms fault thaw a",
        prints="17: 1",
    ),
    row("nor does a thaw with no freeze", STREAM, "at 5ms fault thaw a", prints="12: 1"),
    row(
        "a failure mode",
        STREAM + 'failure-mode FM { inject "freeze a" }\n',
        "fault FM; at 5ms fault thaw a; at 9ms",
        prints="17: 1",
    ),
)

test_ending = table(
    row("clear of the part", STREAM, "fault freeze b; at 15ms fault clear b", prints="15: 1 | 22: 2"),
    row("clear of all", STREAM, "fault freeze b; at 15ms fault clear", prints="15: 1 | 22: 2"),
    row("not clear of a port", STREAM, "fault freeze b; at 15ms fault clear b.i", prints=""),
    row(
        "thaw leaves other faults",
        STREAM,
        "fault stuck b.i x = 9; fault freeze b; at 15ms fault thaw b",
        prints="15: 9 | 22: 9",
    ),
    row(
        "a drop catches what has waited",
        STREAM,
        "fault freeze b; at 15ms fault drop b.i; fault thaw b",
        drops="15: b.i V | 22: b.i V",
    ),
    row("thaw ends a freeze inside", BOXED, "fault freeze b.inner; at 15ms fault thaw b", prints="15: 1 | 22: 2"),
    row(
        "and both at once", BOXED, "fault freeze b.inner; fault freeze b; at 15ms fault thaw b", prints="15: 1 | 22: 2"
    ),
    row("but not one around", BOXED, "fault freeze a; fault freeze a.inner; fault thaw a.inner; at 15ms", prints=""),
)
