"""`extends`, parameters, and arrays of parts and regions."""

from semantic_rows import component, feed, machine, row, table


def derived(base, members):
    return component("Base", base) + f"component P extends Base {{\n{members}\n}}\nsystem S {{ part p: P }}\n"


test_extends = table(
    row(
        "inherits everything",
        derived(
            "var n = 3; init { 'init' }; on M { print(n) }; fn f() every 7ms { 'every' }; task t { 'task' }\n"
            "states { loud A }",
            "on N { n += 1 }",
        ),
        feed("N", "M"),
        prints="0: init, +A, task | 2: 4 | 7: every",
    ),
    row(
        "a function of one name is replaced, also for inherited callers",
        derived("fn f() { 'base' }; on M { f() }", "fn f() { 'derived' }"),
        feed("M"),
        prints="1: derived",
    ),
    row(
        "states of one name are merged",
        derived("states { loud O { loud A } }", "states { state O { loud B }; A -> B on M }"),
        feed("M"),
        prints="0: +O, +A | 1: -A, +B",
    ),
    row(
        "the derived component's transitions are tried first",
        derived("states { state A; A on V do 'base' }", "states { A on V if x > 0 do 'derived' }"),
        feed("V(1)", "V(0)"),
        prints="1: derived | 2: base",
    ),
    row(
        "but its else is still last",
        derived("states { state A; A on V if x > 0 do 'base' }", "states { A on V else do 'else' }"),
        feed("V(1)", "V(0)"),
        prints="1: base | 2: else",
    ),
    row(
        "and an inherited inner state is still before its outer one",
        derived("states { state O { state A }; A on M do 'inner' }", "states { O on M do 'outer' }"),
        feed("M"),
        prints="1: inner",
    ),
    row(
        "the base is not changed by it",
        derived("fn f() { 'base' }; init { f() }", "fn f() { 'derived' }").replace("part p", "part b: Base; part p"),
        prints="0: base, derived",
    ),
)

TIMED = "component C { param d = 4ms; param k: u8 = 1; var n = k * 2; states { state A; A after d do print(n) } }\n"

test_parameters = table(
    row(
        "each part has its own, or the default",
        TIMED + "system S { part a: C; part b: C(k = 5, d = 2ms) }\n",
        prints="2: 10 | 4: 2",
    ),
    row(
        "index is a part's own number",
        TIMED + "system S { part c[3]: C(k = index, d = (3 - index) * 1ms) }\n",
        prints="1: 4 | 2: 2 | 3: 0",
    ),
    row(
        "one may set a period",
        "component C { param d = 1ms; fn f() every d { print(d) } }\nsystem S { part a: C(d = 40ms) }\n",
        prints="40: 40ms | 80: 40ms",
    ),
    row(
        "parts of an array keep their variables apart, and for repeats links",
        component("C", "var n = 0; on V { n += x; send(o, V(n + 1)) }")
        + "system S { part c[3]: C; for k in 0..1 { link c[k].o -> c[k + 1].i { latency 1ms } } }\n",
        feed("V(5)", to="c[0].i"),
        receives="1: c[0].i V(5) | 2: c[1].i V(6) | 3: c[2].i V(7)",
    ),
)

test_region_arrays = table(
    row(
        "each has its own index and state",
        machine("region Seat[3] { state Free, Taken; Free -> Taken on V if x == index do print(index) }"),
        feed("V(1)"),
        prints="1: 1",
        states="0: p Seat[0].Free Seat[1].Free Seat[2].Free | 1: p Seat[0].Free Seat[1].Taken Seat[2].Free",
    ),
    row(
        "they are entered and offered a trigger in order, and left in reverse",
        machine(
            "state O { region Seat[2] { state A { entry { print(index) }; exit { print(-index - 1) } }\n"
            "A on M do print(index + 10) } }; state Z; O -> Z on N"
        ),
        feed("M", "N"),
        prints="0: 0, 1 | 1: 10, 11 | 2: -2, -1",
    ),
    row(
        "each has its own timers",
        machine("region Seat[3] { state A; A after (3 - index) * 1ms do print(index) }"),
        prints="1: 2 | 2: 1 | 3: 0",
    ),
    row(
        "one may ask for its neighbour's state",
        machine(
            "region Seat[4] { state Free, Taken\n"
            "Free -> Taken on M if not in Seat[(index + 3) mod 4].Taken do print(index) }"
        ),
        feed("M"),
        prints="1: 0, 2",
    ),
    row(
        "for repeats transitions",
        machine("region Seat[2] { state A, B }; for k in 0..1 { Seat[k].A -> Seat[k].B on V if x == k do print(k) }"),
        feed("V(1)", "V(1)", "V(0)"),
        prints="1: 1 | 3: 0",
    ),
)
