"""`babble`."""

from semantic_rows import row, table
from simulating import BOXED, DIALOGUE, OPEN, STREAM

test_places = table(
    row(
        "a sending port",
        STREAM,
        "at 3ms fault babble a.o 4ms; at 7ms",
        sends="10: a.o V(1)",
        messages="7: M | 10: V(1) | 11: V(1) | 15: V(1)",
        prints="12: 1 | 13: 1 | 17: 1",
    ),
    row(
        "a receiving port",
        STREAM,
        "at 7ms fault babble b.i 4ms",
        messages="10: V(1)",
        receives="11: b.i M | 12: b.i V(1) | 15: b.i V(1)",
    ),
    row("an open input", OPEN, "fault babble b.i 4ms; do send(b.i, V(7))", prints="0: 7 | 4: 7 | 8: 7"),
    row(
        "an inout port, outward only",
        DIALOGUE,
        "fault babble a.io 5ms; at 6ms fault clear; at 8ms",
        prints="7: 0 | 9: 0 | 12: 1 | 14: -1",
    ),
    row("a composite's output", BOXED, "at 9ms fault babble a.o 4ms", prints="12: 1 | 15: 1 | 19: 1"),
    row("a composite's input", BOXED, "at 9ms fault babble b.i 4ms", prints="12: 1 | 13: 1 | 17: 1"),
)

test_timing = table(
    row("every millisecond until clear", OPEN, "fault babble b.o; at 3.5ms fault clear", messages="1: M | 2: M | 3: M"),
    row("another replaces it", OPEN, "fault babble b.o; at 1.5ms fault babble b.o 6ms", messages="1: M | 7.5: M"),
    row(
        "what passed before it began is not repeated",
        OPEN,
        "do send(b.o, N()); fault babble b.o 6ms",
        messages="0: N | 6: M",
    ),
    row("a failure mode", OPEN + 'failure-mode FM { inject "babble b.o 6ms" }\n', "fault FM", messages="6: M"),
    row(
        "each injection of it starts afresh",
        OPEN + 'failure-mode FM { inject "babble b.o 6ms" }\n',
        "fault FM; do send(b.o, N()); fault clear; fault FM",
        messages="0: N | 6: M",
    ),
)

test_with_others = table(
    row("the part has not sent it", OPEN, "fault babble b.o; expect never b sends M; within 1ms expect M", sends=""),
    row("a later drop loses it", OPEN, "fault babble b.o 6ms; fault drop b.o", messages=""),
    row("it comes after a drop that is named first", OPEN, "fault drop b.o; fault babble b.o 6ms", messages="6: M"),
    row("it fills the link", STREAM, "fault babble a.o 100us; at 1.75ms fault clear", drops="1.7: b.i M"),
)
