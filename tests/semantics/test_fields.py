"""What a send puts into a message's fields."""

from semantic_rows import row, table


def sent(name, fields, actions, messages, **others):
    """The sender has the ports `o` and `other` for a message `W`, and `o` is linked to `b.i`."""
    model = f"""
    enum Mode: u2 {{ Off, Manual, Auto = 3 }}
    struct Vec {{ x: i8; y: i8 }}
    message W {{ {fields} }}
    message Twin {{ {fields} }}
    component A {{ out o sends W, Twin; out other sends W; var one = 1; init {{ {actions} }} }}
    component B {{ in i receives W; {others.pop("receiver", "")} }}
    system S {{ part a: A; part b: B; link a.o -> b.i }}
    """
    return row(name, model, messages="0: " + messages, **others)


test_fields = table(
    sent(
        "by order or by name, the rest zero",
        "a: u8; b: bool; c: Mode; d: u8",
        "send(o, W(4, c = Auto))",
        "W(4 false 3 0)",
    ),
    sent(
        "a declared range is not enforced on send",
        "n: u8 in 0..10",
        "send(o, W(one * 200))",
        "W(200)",
        receiver="on W { print(n) }",
        prints="0: 200",
        results={"range W.n": "fail at 0", "runtime-error": None},
    ),
    sent(
        "an f32 field rounds",
        "f: f32",
        "send(o, W(16777216.0 + one))",
        "W(16777216)",
        receiver="on W { print(i64(f)) }",
        prints="0: 16777216",
    ),
    sent(
        "arrays and structs",
        "list: u8[2]; v: Vec",
        "send(o, W([one, 2], Vec(y = -3)))",
        'W([1,2] {"x":0,"y":-3})',
        receiver="on W { print(list[1], v.y) }",
        prints="0: 2 -3",
    ),
    sent("a checksum holds what was given", "n: u8; crc: u8 checksum xor8", "send(o, W(5, 7))", "W(5 7)"),
)

TEMPERATURE = "temp: u8 scale 0.5 offset -40"

test_scaled_fields = table(
    sent(
        "a store rounds to the grid",
        TEMPERATURE,
        "send(o, W(20.2 * one)); send(o, W(20.3 * one)); send(o, W(-0.3 * one))",
        "W(20), W(20.5), W(-0.5)",
        receiver="on W { print(i32(temp * 10)) }",
        prints="0: 200, 205, -5",
    ),
    sent("left out, its value is zero", TEMPERATURE, "send(o, W())", "W(0)"),
    sent(
        "beyond its type it is an error",
        TEMPERATURE,
        "send(o, W(100 * one))",
        "W(87.5)",
        errors="0: a",
    ),
    sent("below it too", TEMPERATURE, "send(o, W(-50 * one))", "W(-40)", errors="0: a"),
)

test_counters = table(
    sent("a counter wraps", "n: u2 counter", "for k in 0..4 { send(o, W()) }", "W(0), W(1), W(2), W(3), W(0)"),
    sent("from its lowest value", "n: u4 counter 1..2", "for k in 0..2 { send(o, W()) }", "W(1), W(2), W(1)"),
    sent(
        "for each port and message",
        "n: u4 counter",
        "send(o, W()); send(other, W()); send(o, Twin()); send(o, W())",
        "W(0), W(0), Twin(0), W(1)",
    ),
)

test_multiplexing = table(
    row(
        "a field that its multiplexer leaves out is sent as zero",
        """
        message W { page: u8; a: u8 at 8 when page == 0; b: u8 at 8 when page in { 1, 3..4 } }
        component A { out o sends W; init { for k in 0..3 { send(o, W(k, 5, 6)) } } }
        component B { in i receives W; on W { print(page, a, b) } }
        system S { part a: A; part b: B; link a.o -> b.i }
        """,
        prints="0: 0 5 0, 1 0 6, 2 0 0, 3 0 6",
    ),
    row(
        "and to a requirement it keeps its last value",
        """
        message W { page: u8; a: u8 when page == 0 }
        component A { out o sends W; task t { for k in 0..2 { send(o, W(k mod 2, 5 - k)); await wait(1ms) } } }
        system S { part a: A }
        property R: W.a == 5
        """,
        results={"R": "fail at 2"},
    ),
)
