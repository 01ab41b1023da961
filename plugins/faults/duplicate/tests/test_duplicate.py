"""`duplicate`."""

from semantic_rows import row, table
from simulating import BEATING, BOXED, DIALOGUE, OPEN, STREAM, received

test_places = table(
    row(
        "a sending port",
        STREAM,
        "fault duplicate a.o; at 5ms",
        sends="10: a.o V(1)",
        messages="10: V(1), V(1)",
        prints="12: 1, 1",
    ),
    row("a receiving port", STREAM, "fault duplicate b.i; at 5ms", messages="10: V(1)", prints="12: 1, 1"),
    row("an open input", OPEN, "fault duplicate b.i; do send(b.i, V(1))", messages="0: V(1)", prints="0: 1, 1"),
    row("an inout port, both ways", DIALOGUE, "fault duplicate a.io; at 5ms", prints="12: 1, 1 | 14: -1, -1, -1, -1"),
    row("a composite's output", BOXED, "fault duplicate a.o; at 5ms", prints="12: 1, 1"),
    row("a composite's input", BOXED, "fault duplicate b.i; at 5ms", prints="12: 1, 1"),
)

test_copies = table(
    row("three", STREAM, "fault duplicate a.o 3; at 5ms", prints="12: 1, 1, 1, 1"),
    row("the most", STREAM, 'fault duplicate b.i 64; at 12ms expect received("V") == 65', drops=""),
    row(
        "each follows its original",
        OPEN,
        "fault duplicate b.i; do send(b.i, V(1)); do send(b.i, V(2))",
        prints="0: 1, 1, 2, 2",
    ),
    row(
        "they take room on the link",
        STREAM,
        'fault duplicate a.o 16; at 12ms expect received("V") == 16',
        drops="10: b.i V | 20: b.i V",
    ),
    row("another replaces it", STREAM, "fault duplicate a.o 3; fault duplicate a.o; at 5ms", prints="12: 1, 1"),
    row("until clear", STREAM, "fault duplicate a.o; at 15ms fault clear a.o", prints="12: 1, 1 | 22: 2"),
    row("at both ends", STREAM, "fault duplicate a.o; fault duplicate b.i; at 5ms", prints="12: 1, 1, 1, 1"),
    row("with a delay", STREAM, "fault duplicate a.o; fault delay a.o 1ms; at 5ms", prints="13: 1, 1"),
    row(
        "a failure mode",
        STREAM + 'failure-mode FM { inject "duplicate a.o 2" }\n',
        "fault FM; at 5ms",
        prints="12: 1, 1, 1",
    ),
)


def test_a_copy_has_the_same_counter(tmp_path):
    assert [fields["alive"] for fields in received(BEATING, "fault duplicate a.o", tmp_path)] == [0, 0, 1, 1]
