"""`reorder`."""

from semantic_rows import feed, row, table
from simulating import BOXED, DIALOGUE, OPEN, STREAM

test_places = table(
    row(
        "a sending port",
        STREAM,
        "fault reorder a.o; at 35ms",
        sends="10: a.o V(1) | 20: a.o V(2) | 30: a.o V(3) | 40: a.o V(4)",
        messages="20: V(2), V(1) | 40: V(4), V(3)",
        prints="22: 2, 1 | 42: 4, 3",
    ),
    row("a receiving port", STREAM, "fault reorder b.i; at 15ms", messages="10: V(1) | 20: V(2)", prints="22: 2, 1"),
    row(
        "an open input, with unlike messages",
        OPEN,
        "fault reorder b.i\n" + feed("V(7)", "M", to="b.i"),
        receives="2: b.i M, b.i V(7)",
    ),
    row("an inout port, each way apart", DIALOGUE, "fault reorder a.io; at 15ms", prints="22: 2, 1 | 24: -1, -2"),
    row("a composite's output", BOXED, "fault reorder a.o; at 15ms", prints="22: 2, 1"),
    row("a composite's input", BOXED, "fault reorder b.i; at 15ms", prints="22: 2, 1"),
    row("both ends cancel out", STREAM, "fault reorder a.o; fault reorder b.i; at 15ms", prints="22: 1, 2"),
)

test_ending = table(
    row("clear lets the held one go", STREAM, "fault reorder a.o; at 15ms fault clear", prints="17: 1 | 22: 2"),
    row("at a receiver too", STREAM, "fault reorder b.i; at 15ms fault clear b", prints="15: 1 | 22: 2"),
    row("and nothing if none is held", STREAM, "fault reorder a.o; at 25ms fault clear", prints="22: 2, 1 | 32: 3"),
    row("only once", STREAM, "fault reorder a.o; at 15ms fault clear; fault clear", prints="17: 1 | 22: 2"),
    row(
        "injecting it again loses nothing",
        STREAM,
        "fault reorder a.o; at 15ms fault reorder a.o; at 25ms fault clear",
        prints="22: 2, 1 | 32: 3",
    ),
    row(
        "a frozen receiver gets the held one when it thaws",
        STREAM,
        "fault reorder b.i; at 13ms fault freeze b; fault clear b.i; at 15ms fault thaw b",
        prints="15: 1 | 22: 2",
    ),
    row("with a delay", STREAM, "fault reorder a.o; fault delay a.o 1ms; at 15ms", prints="23: 2, 1"),
    row(
        "a failure mode", STREAM + 'failure-mode FM { inject "reorder a.o" }\n', "fault FM; at 15ms", prints="22: 2, 1"
    ),
)
