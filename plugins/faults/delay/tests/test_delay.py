"""`delay`."""

from semantic_rows import row, table
from simulating import BOXED, DIALOGUE, OPEN, STREAM, run_cases

test_places = table(
    row(
        "a sending port",
        STREAM,
        "fault delay a.o 5ms; at 9ms",
        sends="10: a.o V(1)",
        messages="15: V(1)",
        prints="17: 1",
    ),
    row("a receiving port", STREAM, "fault delay b.i 5ms; at 9ms", messages="10: V(1)", receives="17: b.i V(1)"),
    row("an open input", OPEN, "fault delay b.i 5ms; do send(b.i, V(1))", messages="0: V(1)", prints="5: 1"),
    row("an inout port, both ways", DIALOGUE, "fault delay a.io 1ms; at 9ms", prints="13: 1 | 16: -1"),
    row("a composite's output", BOXED, "fault delay a.o 5ms; at 9ms", prints="17: 1"),
    row("a composite's input", BOXED, "fault delay b.i 5ms; at 9ms", prints="17: 1"),
    row("both ends add up", STREAM, "fault delay a.o 1ms; fault delay b.i 4ms; at 9ms", prints="17: 1"),
)

test_order = table(
    row("several are held at once", STREAM, "fault delay a.o 25ms; at 50ms", prints="37: 1 | 47: 2 | 57: 3"),
    row(
        "an input lets go of none that is held",
        OPEN,
        "fault delay b.i 4ms; do send(b.i, V(1)); at 4ms do send(b.i, V(2)); do print(0)",
        prints="4: 0, 1 | 8: 2",
    ),
    row("no delay", STREAM, "fault delay a.o 0ms; at 5ms", prints="12: 1"),
    row("another replaces it", STREAM, "fault delay a.o 5ms; at 16ms fault delay a.o 1ms", prints="17: 1 | 23: 2"),
    row("a shorter does not overtake", STREAM, "fault delay a.o 15ms; at 18ms fault delay a.o 1ms", prints="27: 1, 2"),
    row("nor one after clear", STREAM, "fault delay a.o 15ms; at 15ms fault clear; at 25ms", prints="27: 1, 2 | 32: 3"),
    row("nor at a receiver", STREAM, "fault delay b.i 15ms; at 15ms fault clear; at 25ms", prints="27: 1, 2 | 32: 3"),
)

test_with_others = table(
    row("a failure mode", STREAM + 'failure-mode FM { inject "delay a.o 5ms" }\n', "fault FM; at 9ms", prints="17: 1"),
    row("stuck as well", STREAM, "fault delay a.o 5ms; fault stuck a.o x = 7; at 9ms", prints="17: 7"),
    row("a drop as well", STREAM, "fault delay a.o 5ms; fault drop a.o; at 9ms", prints=""),
    row(
        "a frozen receiver",
        STREAM,
        "fault delay b.i 3ms; at 13ms fault freeze b; at 19ms fault thaw b; at 20ms",
        prints="19: 1 | 25: 2",
    ),
    row(
        "it makes a response late",
        STREAM + "property R: a sends V leads to b receives V within 2ms\n",
        "verifies R; fault delay b.i 1ns; at 5ms",
        "fail at 12",
    ),
)


def test_it_holds_4096(tmp_path):
    def codes(count):
        lines = f"fault delay b.i 1s; every 1us do send(b.i, V(1)); wait {count}us; every 1h do send(b.i, V(1))"
        return run_cases(tmp_path, f"message M; message N; message V {{ x: u8 }}\n{OPEN}case C {{ {lines} }}").codes

    assert (codes(4095), codes(4096)) == ([], ["queue-overflow"])
