"""`stuck`."""

import pytest
from semantic_rows import row, table
from simulating import BEATING, BOXED, DIALOGUE, OPEN, STREAM, received

LOW = STREAM + "property LOW: V.x < 9\n"

test_places = table(
    row(
        "a sending port",
        STREAM,
        "fault stuck a.o x = 9; at 5ms",
        sends="10: a.o V(1)",
        messages="10: V(9)",
        prints="12: 9",
    ),
    row("a receiving port", STREAM, "fault stuck b.i x = 9; at 5ms", messages="10: V(1)", receives="12: b.i V(9)"),
    row("a field named twice", STREAM, "fault stuck a.o x = 8, V.x = 9; at 5ms", prints="12: 9"),
    row("an open input", OPEN, "fault stuck b.i x = 9; do send(b.i, V(1))", messages="0: V(1)", prints="0: 9"),
    row("an inout port, both ways", DIALOGUE, "fault stuck a.io x = 9; at 5ms", prints="12: 9 | 14: 9"),
    row("a composite's output", BOXED, "fault stuck a.o x = 9; at 5ms", prints="12: 9"),
    row("a composite's input", BOXED, "fault stuck b.i x = 9; at 5ms", prints="12: 9"),
    row(
        "a part stands for all its ports",
        STREAM,
        "fault stuck b x = 9; do send(b.o, V(1)); at 5ms",
        messages="0: V(9) | 10: V(1)",
        prints="12: 9",
    ),
    row(
        "clear of one of them",
        STREAM,
        "fault stuck b x = 9; fault clear b.o; do send(b.o, V(1)); at 5ms",
        messages="0: V(1) | 10: V(1)",
        prints="12: 9",
    ),
    row(
        "the receiver's has the last word",
        STREAM,
        "fault stuck b.i x = 8; fault stuck a.o x = 9; at 5ms",
        prints="12: 8",
    ),
    row("M.field sees a sender's", LOW, "verifies LOW; fault stuck a.o x = 9", "fail at 10"),
    row("and not a receiver's", LOW, "verifies LOW; fault stuck b.i x = 9; at 5ms", prints="12: 9"),
    row(
        "a failure mode",
        STREAM + 'failure-mode FM { inject "stuck a.o x = 9" }\n',
        "fault FM; at 15ms fault clear",
        prints="12: 9 | 22: 2",
    ),
)

FIELDS = """
enum Mode: u2 { Off, On }
message A { x: i8 in 0..9; mode: Mode; flag: bool; half: u8 scale 0.5; real: f64; list: u8[2]; wide: u64 }
message B { x: i8 }
component P { in i receives A, B }
system S { part p: P }
"""
GIVEN = {"x": 1, "mode": 0, "flag": False, "half": 0, "real": 0, "list": [0, 0], "wide": 0}


@pytest.mark.parametrize(
    ("faults", "in_a", "x_of_b"),
    [
        (["x = -128"], {"x": -128}, -128),
        (["A.x = 7"], {"x": 7}, 2),
        (["B.x = 7"], {}, 7),
        (["mode = On, flag = True"], {"mode": 1, "flag": True}, 2),
        (["half = 127.5 real = -0.1"], {"half": 127.5, "real": -0.1}, 2),
        (["list = [3, 4]"], {"list": [3, 4]}, 2),
        (["wide = 18446744073709551615"], {"wide": 2**64 - 1}, 2),
        (["x = 7, flag = True", "x = 8"], {"x": 8, "flag": True}, 8),
        (["x = 7", "B.x = 8"], {"x": 7}, 8),
    ],
)
def test_fields(tmp_path, faults, in_a, x_of_b):
    lines = "".join(f"fault stuck p.i {fault}; " for fault in faults) + "do send(p.i, A(1)); do send(p.i, B(2))"
    assert received(FIELDS, lines, tmp_path) == [GIVEN | in_a, {"x": x_of_b}]


def test_a_counter_goes_on_behind_it(tmp_path):
    beats = received(BEATING, "fault stuck a.o alive = 9; at 9ms fault clear", tmp_path)
    assert [fields["alive"] for fields in beats] == [9, 9, 2, 3]
