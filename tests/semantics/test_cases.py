"""The agenda, and how the lines of a case move through it."""

from semantic_rows import component, feed, machine, pair, part, row, table

# `do send(p.i, M())` shows when a case has come to that line.
MARK = "do send(p.i, M())"
CLOCK = part("var n = 0; fn f() every 20ms { n += 1; print(n) }; on M { 'mark' }")
IDLE = part("var n = 0; on M { 'mark' }; on V { n = x; print(n) }")
BLINK = part("var n = 0; task t { await wait(5ms); n = 1; await wait(0ms); n = 0 }; on M { print(n) }")

test_agenda = table(
    row(
        "ordered by due time",
        pair("task t { await wait(5ms); 'a' }", "task t { await wait(3ms); 'b' }"),
        prints="3: b | 5: a",
    ),
    row(
        "and then by the order of scheduling, not of parts",
        pair("task t { await wait(2ms); await wait(3ms); 'a' }", "task t { await wait(5ms); 'b' }"),
        prints="5: b, a",
    ),
    row(
        "one agenda holds messages and timers alike",
        pair(
            "task t { send(o, M()); await wait(2ms); send(o, N()) }",
            "on M { 'M' }; on N { 'N' }; task t { await wait(4ms); 'four' }; task u { await wait(6ms); 'six' }",
            "latency 4ms",
        ),
        prints="4: M, four | 6: six, N",
    ),
    row(
        "a latency range takes its upper end",
        pair("init { send(o, M()) }", "", "latency 1ms..3ms"),
        receives="3: b.i M",
    ),
    row("a free run goes through the end of its last instant", CLOCK, ms=40, prints="20: 1 | 40: 2"),
    row("and no further", CLOCK, ms=39.999999, prints="20: 1"),
)

CHOICE = machine("loud A, B, C; A -> B sometime do 'do'; A -> C maybe if ok", "var ok = False; on M { ok = True }")

test_fire = table(
    row("spontaneous transitions do not fire by themselves", CHOICE, prints="0: +A"),
    row("they fire on fire", CHOICE, "at 3ms fire p: A -> B", prints="0: +A | 3: -A, do, +B"),
    row("maybe too", CHOICE, feed("M") + "fire p: A -> C", prints="0: +A | 1: -A, +C"),
    row("not against its guard", CHOICE, "fire p: A -> C", "error", prints="0: +A"),
    row(
        "nor from a state that is not active",
        CHOICE,
        "fire p: A -> B; fire p: A -> B",
        "error",
        prints="0: +A, -A, do, +B",
    ),
)

test_lines = table(
    row(
        "a case starts with its start steps taken",
        machine("state A, B; A -> B", "init { 'init' }; on M { print(in B) }"),
        MARK,
        prints="0: init, True",
    ),
    row(
        "it runs its lines in order",
        IDLE,
        "do send(p.i, V(2)); do p.n += 1; expect p.n == 3; " + MARK,
        prints="0: 2, mark",
    ),
    row(
        "inside a step: at, faults, do, wait, expectations",
        part("var n = 0; on V { print(x) }; task t { await wait(7ms); n = 1 }"),
        "step { expect p.n == 1; wait 2ms; do send(p.i, V(1)); fault stuck p.i x=5; at 5ms }; do send(p.i, V(1))",
        prints="5: 5 | 7: 5",
    ),
    row("at T runs all that is due before T", CLOCK, f"at 40ms {MARK}", prints="20: 1 | 40: mark, 2"),
    row("wait D is at now + D", CLOCK, f"at 5ms; wait 15ms; {MARK}", prints="20: mark, 1"),
    row(
        "so a fault at 20 ms catches a message sent at 20 ms",
        pair("fn f() every 10ms { send(o, M()) }", ""),
        "at 20ms fault drop a.o",
        receives="10: b.i M",
        drops="20: a.o M | 30: a.o M",
    ),
    row("an at that is past is an error", IDLE, f"wait 5ms; {MARK}; at 4ms {MARK}", "error", prints="5: mark"),
    row("one that is now is not", IDLE, f"wait 5ms; {MARK}; at 5ms {MARK}", prints="5: mark, mark"),
    row(
        "a send on a port that receives is a step at once",
        pair("init { send(o, N()) }", "on N { 'linked' }; on M { 'mark' }"),
        "do send(b.i, M())",
        prints="0: mark, linked",
    ),
    row(
        "on a port that sends, it goes onto the links",
        pair("on M { 'a' }", "on M { 'b' }", "latency 3ms"),
        "at 1ms do send(a.o, M())",
        prints="4: b",
    ),
    row(
        "where it takes that port's next count",
        part("out w sends W; init { send(w, W()) }; on M { send(w, W()) }", "message W { n: u4 counter }"),
        f"at 1ms do send(p.w, W()); {MARK}",
        messages="0: W(0) | 1: W(1), M, W(2)",
    ),
    row("the case ends 10 ms after its last line", CLOCK, f"at 10ms {MARK}", prints="10: mark | 20: 1"),
    row("and no later", CLOCK, f"at 9.999999ms {MARK}", prints="9.999999: mark"),
    row(
        "an assignment lets a transition with no trigger fire",
        machine("loud A, B; A -> B if n == 2", "var n = 0"),
        "at 3ms do p.n = 2; expect p in B",
        prints="0: +A | 3: -A, +B",
    ),
    row(
        "every replaces an earlier one for that port and message",
        IDLE,
        "every 4ms do send(p.i, V(1)); at 6ms every 5ms do send(p.i, V(2))",
        prints="0: 1 | 4: 1 | 6: 2 | 11: 2 | 16: 2",
    ),
    row(
        "a ramp goes on while the case does",
        part("var v = 0.0; on M { print(i32(v)) }"),
        f"ramp p.v to 40 over 40ms every 10ms; at 15ms {MARK}; at 25ms {MARK}; at 60ms {MARK}",
        prints="15: 10 | 25: 20 | 60: 40",
    ),
    row(
        "an extern function gives its lowest value, or its stub",
        part("extern fn adc() -> u16 in 3..4095; on M { print(adc()) }"),
        f"{MARK}; stub p.adc = 3000; {MARK}",
        prints="0: 3, 3000",
    ),
    row(
        "a function test",
        part("fn limited(n: i32) -> i32 { return min(n, 10) }"),
        "expect p.limited(20) == 10; at 1ms expect p.limited(20) == 20",
        "fail at 1",
    ),
)

test_expectations = table(
    row("expect first runs all that is due now", CLOCK, f"at 20ms expect p.n == 1; {MARK}", prints="20: 1, mark"),
    row("and nothing later", CLOCK, "at 19ms expect p.n == 1", "fail at 19"),
    row("so it does not see what holds between those steps", BLINK, "at 5ms expect p.n == 1", "fail at 5"),
    row("within runs until it holds", CLOCK, f"within 90ms expect p.n == 2; {MARK}", prints="20: 1 | 40: 2, mark"),
    row("after some step", BLINK, f"within 9ms expect p.n == 1; {MARK}", prints="5: 1"),
    row("which may be at once", CLOCK, f"within 90ms expect p.n == 0; {MARK}", prints="0: mark"),
    row("at the latest at the end of the instant D", CLOCK, "at 5ms; within 15ms expect p.n == 1", prints="20: 1"),
    row("and not after", CLOCK, "at 5ms; within 14ms expect p.n == 1", "fail at 19"),
    row(
        "counted from when its step began",
        CLOCK,
        "step { at 5ms; wait 4ms; expect within 14ms: p.n == 1 }",
        "fail at 19",
    ),
    row(
        "at D tests at the end of that instant",
        CLOCK,
        f"at 5ms; expect at 15ms: p.n == 1; {MARK}",
        prints="20: 1, mark",
    ),
    row("and only then", CLOCK, "expect at 40ms: p.n == 1", "fail at 40"),
    row(
        "eventually is within 100 ms",
        CLOCK,
        f"expect eventually p.n == 5; {MARK}",
        prints="20: 1 | 40: 2 | 60: 3 | 80: 4 | 100: 5, mark",
    ),
    row("and fails then", CLOCK, "expect eventually p.n == 6", "fail at 100"),
    row("or at the case's timeout", CLOCK, "timeout 30ms; expect eventually p.n == 2", "fail at 30"),
    row("never watches after every step", BLINK, "expect never p.n == 1", "fail at 5"),
    row("always too", BLINK, "expect always p.n == 0", "fail at 5"),
    row(
        "from their line on",
        CLOCK,
        f"at 21ms expect never p.n == 0; expect always p.n == 1; {MARK}",
        prints="20: 1 | 21: mark",
    ),
    row("through later lines", CLOCK, "expect never p.n == 3; at 90ms", "fail at 60"),
    row(
        "sent and received count from the start of the case",
        pair("fn f() every 10ms { send(o, M()) }", "", "latency 5ms"),
        'at 20ms expect sent("M") == 2 and received("M") == 1; at 25ms expect received("M") == 1',
        "fail at 25",
    ),
)

MONITORED = CLOCK + "property R: p.n < 2\n"

test_requirements = table(
    row("breaking one that the case verifies fails it", MONITORED, "verifies R; at 50ms", "fail at 40"),
    row("also in its last 10 ms", MONITORED, "verifies R; at 30ms", "fail at 40"),
    row("any other is only mentioned", MONITORED, "at 50ms", prints="20: 1 | 40: 2 | 60: 3"),
    row(
        "a step that sends twice is judged at every send",
        part("on M { send(o, V(9)); send(o, V(1)) }") + "property R: V.x < 5\n",
        "verifies R\n" + feed("M"),
        "fail at 1",
    ),
    row(
        "and its stimulus holds at each of them",
        part("on M { send(o, V(1)); send(o, V(9)) }") + "property R: never (p receives M and V.x > 5)\n",
        "verifies R\n" + feed("M"),
        "fail at 1",
    ),
    row(
        "also for an expectation",
        part("on M { send(o, V(1)); send(o, V(9)) }"),
        "expect never (p receives M and V.x > 5)\n" + feed("M"),
        "fail at 1",
    ),
    row(
        "but in no later step",
        part("on M { send(o, V(1)); send(o, V(2)) }; on N { send(o, V(9)) }")
        + "property R: never (p receives M and V.x > 5)\n",
        "verifies R\n" + feed("M", "N"),
        sends="1: p.o V(1), p.o V(2) | 2: p.o V(9)",
    ),
    row(
        "a deadline is inclusive",
        pair("init { send(o, M()) }", "", "latency 5ms")
        + "property InTime: a sends M leads to b receives M within 5ms\n"
        + "property Late: a sends M leads to b receives M within 4ms\n",
        results={"InTime": "pass", "Late": "fail at 4"},
    ),
)


def test_each_case_starts_from_a_fresh_system(archec, write):
    counter = component("P", "var n = 0; on M { n += 1 }") + "system S { part p: P }\n"
    first = f"case A {{ {MARK}; fault drop p.i; at 5ms expect p.n == 1 }}\n"
    cases = first + "".join(f"case {id} {{ at 0ms {MARK}; expect p.n == {n} }}\n" for id, n in [("B", 1), ("C", 2)])
    model = write("main.arche", f"message M; message N; message V\n{counter}test-plan T {{\n{cases}}}\n")
    verdicts = {id: result["verdict"] for id, result in archec("test", model, "--json").results.items()}
    assert verdicts == {"T/A": "pass", "T/B": "pass", "T/C": "fail"}


def test_a_broken_requirement_that_the_case_does_not_verify_is_mentioned(archec, write):
    model = "component P { var n = 1 }\nsystem S { part p: P }\nproperty REQ-ZERO: p.n == 0\ncase C { wait 1ms }\n"
    (result,) = archec("test", write("main.arche", model), "--json").results.values()
    assert result["verdict"] == "pass" and "REQ-ZERO" in result["message"]
