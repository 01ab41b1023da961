"""`after`, `every`, `stale-after` and debounced guards."""

from semantic_rows import feed, machine, pair, part, row, table

test_after = table(
    row(
        "counts from entering its source state",
        machine("loud A, B, C; A -> B on M; B -> C after 5ms"),
        feed("M"),
        prints="0: +A | 1: -A, +B | 6: -B, +C",
    ),
    row("fires once", machine("state A; A after 5ms do 'rang'"), prints="5: rang"),
    row(
        "is lost if its guard is false then",
        machine("loud A, B; A -> B after 5ms if ok", "var ok = False; task t { await wait(6ms); ok = True; 'ok' }"),
        prints="0: +A | 6: ok",
    ),
    row(
        "starts again on re-entry",
        machine("state A; A -> A on M; A after 5ms do 'rang'"),
        feed("M", "M"),
        prints="7: rang",
    ),
    row(
        "is not restarted by an internal transition, or one inside",
        machine("state A { state X, Y; X -> Y on N }; A on M do 'M'; A after 5ms do 'rang'"),
        feed("M", "N"),
        prints="1: M | 5: rang",
    ),
    row(
        "stops when its state is left",
        machine("state O { state A; A after 5ms do 'rang' }; loud Z; O -> Z on M"),
        feed("M"),
        prints="1: +Z",
    ),
    row(
        "each duration has its timer", machine("state A; A after 7ms do 'b'; A after 3ms do 'a'"), prints="3: a | 7: b"
    ),
    row(
        "transitions with the same duration share one",
        machine("state A; A after 3ms else do 'c'; A after 3ms if no do 'a'; A after 3ms do 'b'", "var no = False"),
        prints="3: b",
    ),
    row(
        "the duration is worked out after the entry, and only then",
        machine("state A { entry { n = 4 } }; A on M do { n = 9 }; A after n * 2ms do 'rang'", "var n = 1"),
        feed("M"),
        prints="8: rang",
    ),
    row(
        "an outer timer was scheduled before an inner one",
        machine("loud O { loud A, B; A -> B after 5ms }; loud Z; O -> Z after 5ms"),
        prints="0: +O, +A | 5: -A, -O, +Z",
    ),
    row(
        "a timer is offered to its own state alone",
        machine(
            "region R { state A; A after 5ms do { 'a'; raise(e) } }; region Q { state X; X after 5ms do 'x' }",
            "event e; on e { 'e' }",
        ),
        prints="5: a, e, x",
    ),
    row(
        "after 0 is a step of its own",
        machine("state A, B; A -> B after 0ms", "event e; init { raise(e) }; on e { print(in A) }"),
        prints="0: True",
        states="0: p A, p B",
    ),
    row("keeps nanoseconds", machine("state A; A after 1.000001ms do 'rang'"), prints="1.000001: rang"),
)

test_every = table(
    row("first fires at D", part("fn f() every 40ms { 'f' }"), prints="40: f | 80: f"),
    row(
        "re-arms before its body",
        pair("fn f() every 10ms { 'f'; send(o, M()) }", "on M { 'got' }", "latency 10ms"),
        ms=30,
        prints="10: f | 20: f, got | 30: f, got",
    ),
    row(
        "a call does not move it",
        part("fn f() every 10ms { 'f' }; on M { f() }"),
        feed("M"),
        prints="1: f | 10: f",
    ),
    row(
        "is started before init, the states and the tasks",
        machine("state A; A after 5ms do 'after'", "task t { await wait(5ms); 'task' }; fn f() every 5ms { 'every' }"),
        ms=5,
        prints="5: every, after, task",
    ),
)

WATCHED = "in w receives M, N stale-after 5ms; on stale w { 'stale' }\n"

test_stale_after = table(
    row("starts at 0, and fires once per silence", part(WATCHED), prints="5: stale"),
    row("restarts with each message at its port", part(WATCHED), feed("M", "N", to="p.w"), prints="7: stale"),
    row("and with none at another port", part(WATCHED), feed("M", "N"), prints="5: stale"),
    row("fires again in the next silence", part(WATCHED), "at 20ms do send(p.w, M())", prints="5: stale | 25: stale"),
    row(
        "fires after everything else in its instant",
        pair(WATCHED + "task t { await wait(4ms); await wait(1ms); 'task'; send(o, M()) }", "on M { 'b' }"),
        prints="5: task, b, stale",
    ),
    row(
        "so a message that comes just in time is in time",
        part(WATCHED).replace("part p: P", "part p: P; part q: Q; link q.o -> p.w")
        + "component Q { out o sends M; task t { for k in 1..3 { await wait(5ms); send(o, M()) } } }\n",
        prints="20: stale",
    ),
    row(
        "what one sets off comes before the next",
        pair(WATCHED + "on stale w { send(o, M()) }", WATCHED + "on M { 'got' }"),
        prints="5: stale, got, stale",
    ),
    row(
        "goes to the handlers, and then to the machine",
        machine("loud A, B; A -> B on stale w", WATCHED),
        prints="0: +A | 5: stale, -A, +B",
    ),
)

LEVEL = "var level = 0; on V { level = x }"


def debounced(name, states, case, prints):
    return row(name, machine(states, LEVEL), case, prints=prints)


test_debounced_guards = table(
    debounced("fires when the time is up", "state A; loud B; A -> B if level > 0 for 5ms", feed("V(1)"), "6: +B"),
    debounced(
        "another true value does not restart it",
        "state A; loud B; A -> B if level > 0 for 5ms",
        feed("V(1)", "V(2)"),
        "6: +B",
    ),
    debounced(
        "a false one does",
        "state A; loud B; A -> B if level > 0 for 5ms",
        feed("V(1)", "V(0)", "V(1)"),
        "8: +B",
    ),
    debounced(
        "it is tested at the end of each step, and not inside",
        "state A; loud B; A -> B if level > 0 for 5ms; A on V if x == 0 do { level = 1 }",
        feed("V(1)", "V(0)"),
        "6: +B",
    ),
    debounced(
        "it must still be true when the transition is tried",
        "state A; A on V if level > 0 for 2ms do print(level)",
        feed("V(1)", "M", "M", "V(2)", "V(0)"),
        "4: 2",
    ),
    debounced(
        "it counts only while its source is active",
        "state Z, A; loud B; Z -> A after 4ms; A -> B if level > 0 for 5ms",
        feed("V(1)"),
        "9: +B",
    ),
    debounced(
        "re-entry restarts it",
        "state A; loud B; A -> A on M; A -> B if level > 0 for 5ms",
        feed("V(1)", "M"),
        "7: +B",
    ),
    debounced(
        "having fired, it counts afresh",
        "state A; A if level > 0 for 4ms do 'rang'",
        feed("V(1)"),
        "5: rang | 9: rang",
    ),
    debounced(
        "all of the guard is debounced",
        "state A; loud B; A -> B if level > 1 and level > 0 for 5ms",
        feed("V(1)", "V(1)", "V(2)"),
        "8: +B",
    ),
    debounced(
        "with a trigger it waits for that, and goes on holding",
        "state A; A on M if level > 0 for 3ms do 'held'",
        feed("V(1)", "M") + "at 6ms do send(p.i, M()); at 7ms do send(p.i, M())",
        "6: held | 7: held",
    ),
    debounced(
        "one that reads the trigger's fields is tested at each such message",
        "state A; A on V if msg.x > 0 for 3ms do 'held'",
        feed("V(1)", "V(0)", "V(1)", "M", "V(1)", "M", "V(1)", "V(0)", "V(1)"),
        "7: held",
    ),
    debounced(
        "and after the handlers",
        "state A; A on V if msg.x == level for 2ms do 'held'",
        feed("V(1)", "V(2)", "M", "V(3)"),
        "4: held",
    ),
    debounced(
        "a wildcard does not count while its target is active",
        "state X, A; X -> A after 8ms; * -> X if level > 0 for 3ms do 'held'",
        feed("V(1)"),
        "11: held",
    ),
    debounced(
        "a wildcard may be debounced",
        "state A, B; loud Z; A -> B on M; * -> Z if level > 0 for 5ms",
        feed("V(1)", "M"),
        "6: +Z",
    ),
)
