"""`drop` and `up`."""

from semantic_rows import feed, row, table
from simulating import BOXED, DIALOGUE, OPEN, STREAM

test_places = table(
    row(
        "a sending port",
        STREAM,
        "at 15ms fault drop a.o; at 25ms fault up a.o",
        sends="10: a.o V(1) | 20: a.o V(2) | 30: a.o V(3)",
        messages="10: V(1) | 30: V(3)",
        drops="20: a.o V",
        prints="12: 1 | 32: 3",
    ),
    row("what it has sent still arrives", STREAM, "at 11ms fault drop a.o; at 15ms", prints="12: 1"),
    row(
        "a receiving port",
        STREAM,
        "at 11ms fault drop b.i; at 21ms fault up b.i",
        messages="10: V(1) | 20: V(2) | 30: V(3)",
        drops="12: b.i V",
        receives="22: b.i V(2)",
    ),
    row(
        "an open input, which still counts as sent",
        OPEN,
        'fault drop b.i; do send(b.i, V(1)); expect sent("V") == 1 and received("V") == 0',
        drops="0: b.i V",
        prints="",
    ),
    row("an open output", STREAM, "fault drop b.o; do send(b.o, M())", drops="0: b.o M", messages="10: V(1)"),
    row("an inout port, outward", DIALOGUE, "fault drop a.io; at 5ms", drops="10: a.io V", prints=""),
    row("and inward", DIALOGUE, "at 11ms fault drop a.io", drops="14: a.io V | 20: a.io V", prints="12: 1"),
    row("a composite's output", BOXED, "fault drop a.o; at 5ms", drops="10: a.o V", prints=""),
    row("a composite's input", BOXED, "fault drop b.i; at 5ms", drops="12: b.i V", prints=""),
    row("a port inside one", BOXED, "fault drop b.inner.i; at 5ms", drops="12: b.inner.i V", prints=""),
    row("every message there", OPEN, "fault drop b.i\n" + feed("M", "N", to="b.i"), drops="1: b.i M | 2: b.i N"),
)

test_ending = table(
    row("one up ends two drops", STREAM, "fault drop a.o; fault drop a.o; fault up a.o; at 5ms", prints="12: 1"),
    row("up with no drop", STREAM, "fault up a.o; at 5ms", prints="12: 1"),
    row("up at the other end", STREAM, "fault drop a.o; fault up b.i; at 5ms", prints=""),
    row("up leaves other faults", STREAM, "fault delay a.o 1ms; fault drop a.o; fault up a.o; at 5ms", prints="13: 1"),
    row("a drop after an up", STREAM, "fault drop a.o; fault up a.o; fault drop a.o; at 5ms", prints=""),
    row("clear of the port", STREAM, "fault drop a.o; fault clear a.o; at 5ms", prints="12: 1"),
    row("clear of another port", STREAM, "fault drop a.o; fault clear a.i; at 5ms", prints=""),
    row("clear of the part", STREAM, "fault drop a.o; fault clear a; at 5ms", prints="12: 1"),
    row("clear of the part around", BOXED, "fault drop a.inner.o; fault clear a; at 5ms", prints="12: 1"),
    row("clear of a part inside", BOXED, "fault drop a.o; fault clear a.inner; at 5ms", prints=""),
    row("clear of all", STREAM, "fault drop a.o; fault drop b.i; fault clear; at 5ms", prints="12: 1"),
)

FAILING = STREAM + 'failure-mode FM { inject "drop a.o" }\n'
SEEN = STREAM + "property SENT: eventually a sends V within 10ms\nproperty ON-THE-WAY: eventually V within 10ms\n"

test_failure_modes_and_requirements = table(
    row("a failure mode", FAILING, "at 15ms fault FM", prints="12: 1", drops="20: a.o V"),
    row("up ends its drop", FAILING, "fault FM; fault up a.o; at 5ms", prints="12: 1"),
    row("it does nothing until injected", FAILING, "at 5ms", prints="12: 1"),
    row("the part has sent what is dropped", SEEN, "verifies SENT; fault drop a.o; at 5ms", prints=""),
    row("but nobody sees it", SEEN, "verifies ON-THE-WAY; fault drop a.o; at 5ms", "fail at 10"),
    row("unless the receiver drops it", SEEN, "verifies ON-THE-WAY; fault drop b.i; at 5ms", prints=""),
)
