"""`corrupt`."""

import pytest
from semantic_rows import row, table
from simulating import BOXED, DIALOGUE, OPEN, STREAM, received

test_places = table(
    row(
        "a sending port",
        STREAM,
        "fault corrupt a.o; at 5ms",
        sends="10: a.o V(1)",
        messages="10: V(-2)",
        prints="12: -2",
    ),
    row("a receiving port", STREAM, "fault corrupt b.i; at 5ms", messages="10: V(1)", prints="12: -2"),
    row(
        "an open input",
        OPEN,
        "fault corrupt b.i; do send(b.i, V(1)); do send(b.i, M())",
        receives="0: b.i V(-2), b.i M",
    ),
    row("an inout port, both ways", DIALOGUE, "fault corrupt a.io; at 5ms", prints="12: -2 | 14: -3"),
    row("a composite's output", BOXED, "fault corrupt a.o; at 5ms", prints="12: -2"),
    row("a composite's input", BOXED, "fault corrupt b.i; at 5ms", prints="12: -2"),
    row("both ends cancel out", STREAM, "fault corrupt a.o; fault corrupt b.i; at 5ms", prints="12: 1"),
    row("another replaces it", STREAM, "fault corrupt a.o; fault corrupt a.o bit = 3; at 5ms", prints="12: 9"),
    row("until clear", STREAM, "fault corrupt a.o; at 15ms fault clear a.o", prints="12: -2 | 22: 2"),
    row(
        "a failure mode",
        STREAM + 'failure-mode FM { inject "corrupt a.o x, bit = 1" }\n',
        "fault FM; at 5ms",
        prints="12: 3",
    ),
)


def model(messages):
    types = "enum Mode: u2 { Off, On }\nstruct Pair { a: u2; b: bool }\n"
    return f"{types}{messages}\ncomponent P {{ in i receives A, B }}\nsystem S {{ part p: P }}"


@pytest.mark.parametrize(
    ("field", "given", "arguments", "value"),
    [
        ("bool", "True", "", False),
        ("u4", "5", "", 10),
        ("u8 in 0..9", "1", "", 254),
        ("i8", "-128", "", 127),
        ("i64", "0", "", -1),
        ("u63", "1", "", 2**63 - 2),
        ("u64", "18446744073709551615", "", 0),
        ("Mode", "On", "", 2),
        ("u8 scale 0.5 offset -40", "-39", "", 86.5),
        ("i8 scale 0.5", "1", "", -1.5),
        ("f64", "0.25", "", -1.25),
        ("f32", "-3", "", 2),
        ("u8[2]", "[0, 15]", "", [255, 240]),
        ("Pair", "Pair(1, False)", "", {"a": 2, "b": True}),
        ("u16", "1", "bit = 15", 32769),
        ("u16", "1", "x, bit = 0", 0),
        ("i8", "1", "bit = 7", -127),
        ("i64", "0", "bit = 63", -(2**63)),
        ("u8 scale 0.5", "1", "bit = 2", 3),
    ],
)
def test_values(tmp_path, field, given, arguments, value):
    lines = f"fault corrupt p.i {arguments}; do send(p.i, A({given}))"
    assert received(model(f"message A {{ x: {field} }}; message B"), lines, tmp_path) == [{"x": value}]


@pytest.mark.parametrize(
    ("arguments", "a", "b"),
    [("", (3, 3), 3), ("x", (3, 0), 3), ("A.x", (3, 0), 0), ("y, B.x", (0, 3), 3), ("x, x", (3, 0), 3)],
)
def test_only_the_fields_named(tmp_path, arguments, a, b):
    lines = f"fault corrupt p.i {arguments}; do send(p.i, A()); do send(p.i, B())"
    found = received(model("message A { x: u2; y: u2 }; message B { x: u2 }"), lines, tmp_path)
    assert found == [{"x": a[0], "y": a[1]}, {"x": b}]
