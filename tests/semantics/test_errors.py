"""Each run-time error, and its result."""

from semantic_rows import feed, machine, pair, part, row, table

NUMBERS = "var one = 1; var zero = 0; var none = 0.0; var top = 9223372036854775807; var list: u8[3] = [4, 5, 6]\n"
TOP, BOTTOM = 2**63 - 1, -(2**63)


def fails(name, actions, prints, members=""):
    """The actions run at 5 ms, and the step that would follow at 6 ms must not."""
    model = part(f"{NUMBERS}{members}\ntask t {{ await wait(5ms); {actions} }}; task u {{ await wait(6ms); 'later' }}")
    return row(name, model, prints="5: " + prints, errors="5: p", results={"runtime-error": "fail at 5"})


test_stores = table(
    fails("above a variable's type", "n = 256 * one; print(n)", "255", "var n: u8"),
    fails("below it", "n -= 1; print(n)", "0", "var n: u8"),
    fails("below a signed type", "n = -9 * one; print(n)", "-8", "var n: i4"),
    fails("outside its range", "n += 4; print(n)", "5", "var n: u8 in 2..5"),
    fails("outside a real's range", "r = 2.5 * one; print(r == 1.5)", "True", "var r: f64 in 0.0..1.5"),
    fails("NaN, which is in no range", "r = none / none; print(r == 0.5)", "True", "var r: f64 in 0.5..1.5 = 1"),
    fails("a NaN root", "r = sqrt(-r - 1); print(r == 0)", "True", "var r: f32 in 0..9"),
    fails("a negative number in a u64", "n = -one; print(n)", "0", "var n: u64 = 3"),
    fails("a large u64 in an i64", "zero = n; print(zero)", str(TOP), f"var n: u64 = {2**64 - 1}"),
    fails("outside a local's type", "let n: u4 = 16 * one; print(n)", "15"),
    fails("outside an item's", "list[1] = 300 * one; print(list[1])", "255"),
    fails("outside a parameter's", "show(16 * one)", "15", "fn show(n: u4) { print(n) }"),
    fails("outside a result's", "print(get())", "3", "fn get() -> u8 in 0..3 { return 4 * one }"),
    row(
        "outside a field's type",
        part("var n = 2147483648; init { send(o, V(n)) }"),
        sends="0: p.o V(2147483647)",
        errors="0: p",
    ),
    row(
        "the bounds themselves are no error",
        part("var n: u8 in 2..5; var m: i4; var one = 1; init { n = 5 * one; m = -8 * one; print(n, m) }"),
        prints="0: 5 -8",
        results={"runtime-error": None},
    ),
)

test_arithmetic = table(
    fails("a sum overflows", "print(top + one)", str(TOP)),
    fails("a difference overflows", "print(-top - 2)", str(BOTTOM)),
    fails("a product overflows", "print(top * -2)", str(BOTTOM)),
    fails("a negation overflows", "print(-(-top - one))", str(TOP)),
    fails("abs overflows", "print(abs(-top - one))", str(TOP)),
    fails("a quotient overflows", "print((-top - one) / -one)", str(TOP)),
    fails("a shift overflows", "print(one << 63)", str(TOP)),
    fails("division by zero", "print(one / zero)", "0"),
    fails("mod zero", "print(one mod zero)", "0"),
    fails("NaN made an integer", "print(i32(none / none))", "0"),
    fails("a shift by 64", "print(top >> 64 * one)", "0"),
    fails("a shift by -1", "print(one << -one)", "0"),
)

test_other_errors = table(
    fails("an index above its array", "print(list[3 * one])", "6"),
    fails("an index below it", "print(list[-one])", "4"),
    fails("an index in a store", "list[9 * one] = 1; print(list[0], list[2])", "4 1"),
    fails("a failed assert has no result", "assert one == 1; 'held'; assert one == 2; 'went on'", "held, went on"),
    fails("a negative wait", "'before'; await wait(-one * 1ms); 'after'", "before"),
    row(
        "a negative after",
        machine("state A; loud B; B after n * 1ms do 'rang'; A -> B after 2ms", "var n = -1"),
        prints="2: +B",
        errors="2: p",
    ),
    row(
        "an error in a guard gives its result to the guard",
        machine("loud A, B; A -> B after 2ms if 1 / zero == 0", "var zero = 0"),
        prints="0: +A | 2: -A, +B",
        errors="2: p",
    ),
)


def counting(limit):
    return machine(f"state A; A -> A if n < {limit} do {{ n += 1 }}", "var n = 0")


def raising(count):
    actions = f"for k in 1..{count} {{ raise(e) }}; 'finished'"
    return machine(f"state A; loud B; A -> B after 1ms do {{ {actions} }}", "var n = 0; event e; on e { n += 1 }")


test_limits = table(
    row("a step may make 100 moves", counting(100), variables="0: n=100"),
    row("with more to do, it ends there", counting(101), variables="0: n=100", errors="0: p"),
    row(
        "events are moves",
        part("var n = 0; event e; init { raise(e) }; on e { n += 1; raise(e) }"),
        variables="0: n=100",
        errors="0: p",
    ),
    row(
        "gotos are moves",
        machine('state A { entry { n += 1; goto("A") } }', "var n = -1"),
        variables="0: n=100",
        errors="0: p",
    ),
    row("16 events may be pending", raising(16), prints="1: finished, +B", variables="0: n=0 | 1: n=16"),
    row(
        "with one more, the step makes no more moves",
        raising(17),
        prints="1: finished, +B",
        variables="0: n=0",
        errors="1: p",
    ),
    row(
        "but its handlers and the machine still get the trigger",
        machine(
            "state A; A on M do 'machine'", "event e; on M { for k in 0..16 { raise(e) }; 'finished' }; on M { 'next' }"
        ),
        feed("M"),
        "error",
        prints="1: finished, next, machine",
        errors="1: p",
    ),
)

test_what_follows = table(
    row(
        "the step is finished, and then the run ends",
        pair("event e; on e { 'e' }; task t { await wait(1ms); assert False; raise(e); send(o, M()) }", "on M { 'b' }"),
        prints="1: e",
        sends="1: a.o M",
        errors="1: a",
    ),
    row(
        "but all parts start",
        pair("init { assert False; 'a' }", "init { 'b' }"),
        prints="0: a, b",
        errors="0: a",
    ),
    row(
        "an error in a function that a case calls is its part's",
        part("fn f() { assert False }"),
        "at 2ms do p.f()",
        "error",
        errors="2: p",
    ),
    row(
        "the simulator ends the case as an error",
        part("on V { assert x > 0; print(x) }"),
        feed("V(1)", "V(0)", "V(2)"),
        "error",
        prints="1: 1 | 2: 0",
        errors="2: p",
    ),
)
