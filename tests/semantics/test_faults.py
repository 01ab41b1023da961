"""Where and when a fault acts."""

from semantic_rows import component, pair, row, table

SENDER = "var n = 0; fn f() every 10ms { n += 1; send(o, V(n)) }"
STREAM = pair(SENDER, "on V { print(x) }", "latency 3ms")
SEEN = "property Sent: never a sends V\nproperty OnBus: never V\n"

test_sending_ports = table(
    row(
        "a fault acts just after the send",
        STREAM,
        "at 11ms fault drop a.o; at 21ms fault up a.o; at 25ms",
        prints="13: 1 | 33: 3",
        sends="10: a.o V(1) | 20: a.o V(2) | 30: a.o V(3)",
        messages="10: V(1) | 30: V(3)",
        drops="20: a.o V",
    ),
    row("p sends M sees the message before the fault", STREAM + SEEN, "verifies Sent; fault drop a.o", "fail at 10"),
    row("M sees it after", STREAM + SEEN, "verifies OnBus; fault drop a.o; at 15ms fault up a.o", "fail at 20"),
    row(
        "and so does M.field",
        STREAM + "property R: V.x != 9\n",
        "verifies R; at 15ms fault stuck a.o x=9",
        "fail at 20",
    ),
    row(
        "stuck replaces a field until cleared",
        STREAM,
        "fault stuck a.o x=9; at 11ms fault clear a.o; at 15ms",
        sends="10: a.o V(1) | 20: a.o V(2)",
        messages="10: V(9) | 20: V(2)",
        prints="13: 9 | 23: 2",
    ),
    row(
        "delay holds a message before its link",
        STREAM,
        "at 11ms fault delay a.o 4ms; at 19ms",
        sends="10: a.o V(1) | 20: a.o V(2)",
        messages="10: V(1) | 24: V(2)",
        prints="13: 1 | 27: 2",
    ),
)

test_receiving_ports = table(
    row(
        "a fault acts when the message is due",
        STREAM,
        "at 12ms fault drop b.i; at 22ms fault up b.i",
        messages="10: V(1) | 20: V(2) | 30: V(3)",
        drops="13: b.i V",
        prints="23: 2",
    ),
    row(
        "stuck changes what is received, and not what was sent",
        STREAM,
        "at 12ms fault stuck b.i x=9",
        messages="10: V(1) | 20: V(2)",
        receives="13: b.i V(9)",
    ),
    row(
        "what it holds keeps the order of scheduling",
        pair(
            "task t { send(o, V(1)); await wait(2ms); send(o, V(2)) }",
            "on V { print(x) }; task t { await wait(5ms); await wait(5ms); 'timer' }",
            "latency 4ms",
        ),
        "fault delay b.i 6ms; at 5ms fault clear b.i",
        prints="10: 1, timer, 2",
    ),
    row("delay holds back one that is on its way", STREAM, "at 12ms fault delay b.i 4ms", prints="17: 1"),
    row(
        "a dropped message does not end a silence",
        pair(SENDER, "in w receives V stale-after 15ms; on stale w { 'stale' }").replace("b.i", "b.w"),
        "at 15ms fault drop b.w; at 30ms",
        prints="25: stale",
    ),
)

test_clearing = table(
    row("clear ends every fault", STREAM, "fault drop a.o; fault stuck b.i x=9; at 15ms fault clear", prints="23: 2"),
    row(
        "or those of its target",
        STREAM,
        "fault drop a.o; fault stuck b.i x=9; at 15ms fault clear a.o",
        prints="23: 9",
    ),
    row(
        "a failure mode injects its faults",
        STREAM + 'failure-mode FM { inject "stuck a.o x=9; delay a.o 1ms" }\n',
        "at 15ms fault FM",
        prints="13: 1 | 24: 9",
    ),
)

TIMERS = """
in w receives M stale-after 8ms; on stale w { 'stale' }
fn f() every 9ms { 'every' }; task t { await wait(6ms); 'task' }; var yes = True
states { state A, B; A after 5ms do 'after'; A -> B if yes for 7ms do 'debounced' }
"""
NESTED = (
    component("Inner", "task t { await wait(5ms); 'inner' }")
    + component("Box", "part inner: Inner; task t { await wait(6ms); 'box' }")
    + "system S { part box: Box; part other: Inner }\n"
)

test_freeze = table(
    row(
        "timers keep their remaining time",
        pair(TIMERS, ""),
        "at 2ms fault freeze a; at 22ms fault thaw a",
        prints="25: after | 26: task | 27: debounced | 28: stale | 29: every",
    ),
    row(
        "one that is due at that instant is caught",
        STREAM,
        "at 10ms fault freeze a; at 14ms fault thaw a",
        prints="17: 1",
    ),
    row(
        "it stops those inside",
        NESTED,
        "fault freeze box; at 10ms fault thaw box",
        prints="5: inner | 15: inner | 16: box",
    ),
    row("and not the one around", NESTED, "fault freeze box.inner", prints="5: inner | 6: box"),
    row(
        "messages wait on their links",
        STREAM,
        "fault freeze b; at 31ms fault thaw b",
        prints="31: 1, 2 | 33: 3",
    ),
    row(
        "where they take room",
        pair(SENDER, "on V { print(x) }", "queue 2; lossy"),
        "fault freeze b; at 35ms fault thaw b",
        prints="35: 1, 2 | 40: 4",
    ),
    row(
        "those that waited come before what is due at the thaw",
        pair(SENDER, "on V { print(x) }; task t { await wait(5ms); 'timer' }"),
        "at 5ms fault freeze b; at 15ms fault thaw b",
        prints="15: 1, timer | 20: 2",
    ),
    row(
        "also when their port is stuck",
        pair(SENDER, "on V { print(x) }; task t { await wait(5ms); 'timer' }"),
        "at 5ms fault freeze b; at 15ms fault thaw b; fault stuck b.i x=9",
        prints="15: 9, timer | 20: 9",
    ),
    row("what it has sent still arrives", STREAM, "at 11ms fault freeze a; at 30ms", prints="13: 1"),
    row("nothing of it is due", STREAM, "at 13ms fault freeze b; expect never b receives V; at 30ms", receives=""),
)
