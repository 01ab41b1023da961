"""What one step does, and in which order: handlers, the start, and the moves that follow a trigger."""

from semantic_rows import component, feed, machine, pair, part, row, table

test_handlers = table(
    row(
        "a step is one part's whole reaction",
        pair("on M { send(o, N()); 'sent'; raise(e) }; event e; on e { 'settled' }", "on N { 'b' }"),
        feed("M", to="a.i"),
        prints="1: sent, settled, b",
    ),
    row(
        "the stimulus is a message, a timer or a spontaneous transition, and a step takes no time",
        machine("loud A, B, C, D; A -> B on M; B -> C after 2ms; C -> D sometime"),
        feed("M") + "at 5ms fire p: C -> D",
        prints="0: +A | 1: -A, +B | 3: -B, +C | 5: -C, +D",
    ),
    row(
        "the matching handlers run in the order written",
        part("in j receives M; on i.M { 'i.M' }; on N { 'N' }; on j { 'j' }; on M { 'M' }; on i { 'i' }"),
        feed("M", "N") + "at 3ms do send(p.j, M())",
        prints="1: i.M, M, i | 2: N, i | 3: j, M",
    ),
    row(
        "handlers run before the machine, whose guards see what they did",
        machine("loud A, B; A -> B on M if ready", "var ready = False; on M { 'handler'; ready = True }"),
        feed("M"),
        prints="0: +A | 1: handler, -A, +B",
    ),
    row(
        "a return ends only its own handler",
        machine("loud A, B; A -> B on V", "on V { if x > 0 { return }; 'rest' }; on V { 'second' }"),
        feed("V(1)", "V(0)"),
        prints="0: +A | 1: second, -A, +B | 2: rest, second",
    ),
    row(
        "a plain name is the trigger's field only where no variable has it",
        part("var x = 7; on V { print(x, msg.x) }"),
        feed("V(3)"),
        prints="1: 7 3",
    ),
    row(
        "a trigger that nothing takes is discarded",
        machine("loud A, B, C; A -> B on N; B -> C on M"),
        feed("M", "N"),
        prints="0: +A | 2: -A, +B",
        receives="1: p.i M | 2: p.i N",
    ),
)

test_the_start = table(
    row(
        "at time 0 each part takes a step, in the order declared",
        component("A", "init { 'a' }") + component("B", "init { 'b' }") + "system S { part z: B; part y: A }\n",
        prints="0: b, a",
    ),
    row(
        "it sets its variables, runs init, enters its initial states and starts its tasks",
        machine("loud A { loud A1 }", "task t { 'task' }; init { print(n, in A) }; var n = 4; task u { 'other' }"),
        prints="0: 4 False, +A, +A1, task, other",
    ),
    row(
        "every part starts before a message from init arrives",
        pair("init { send(o, M()); 'a' }", "init { 'b' }; on M { 'got' }"),
        prints="0: a, b, got",
    ),
    row(
        "the start step makes its moves last",
        machine("loud A, B, C; A -> B; B -> C on e", "event e; init { raise(e) }; task t { 'task' }"),
        prints="0: +A, task, -A, +B, -B, +C",
        states="0: p C",
    ),
    row("the first state is initial", machine("loud B, A"), prints="0: +B"),
    row("unless one is marked", machine("loud A; loud B { pseudo initial }"), prints="0: +B"),
    row("the states block has an entry of its own", machine("entry { 'top' }; loud A"), prints="0: top, +A"),
)

EVENTS = "event e, f, g; on e { 'e' }; on f { 'f' }; on g { 'g' }\n"

test_moves = table(
    row(
        "first the goto, else a transition with no trigger, else an event",
        machine(
            "loud A, B, C, D; A -> D if go; B -> C", EVENTS + 'var go = False; on M { raise(e); go = True; goto("B") }'
        ),
        feed("M"),
        prints="0: +A | 1: -A, +B, -B, +C, e",
    ),
    row(
        "until none is left: each move starts the search again",
        machine(
            'loud A, B, C, D; A -> B on e; B -> C do { goto("D") }; C -> A', EVENTS + "on M { raise(e); raise(f) }"
        ),
        feed("M"),
        prints="0: +A | 1: e, -A, +B, -B, +C, -C, +D, f",
    ),
    row(
        "a transition with no trigger waits for its guard",
        machine("loud A, B; A -> B if n == 2", "var n = 0; on M { n += 1 }"),
        feed("M", "M"),
        prints="0: +A | 2: -A, +B",
    ),
    row(
        "it is tried after a timer's or a task's step too",
        machine(
            "loud A, B, C; A -> B if n == 1; B -> C if n == 2",
            "var n = 0; fn f() every 70ms { n = 2 }; task t { await wait(5ms); n = 1 }",
        ),
        prints="0: +A | 5: -A, +B | 70: -B, +C",
    ),
    row(
        "the trigger is offered before a transition with no trigger",
        machine("loud A, B, C; A -> B if go; A -> C on M", "var go = False; on M { go = True }"),
        feed("M"),
        prints="0: +A | 1: -A, +C",
    ),
    row(
        "a move is one transition: the first by priority",
        machine("region R { loud A, B, C; A -> B; B -> C }; region Q { loud X, Y; X -> Y }"),
        prints="0: +A, +X, -A, +B, -B, +C, -X, +Y",
    ),
    row(
        "states crossed inside a step are not seen",
        machine("loud A, B, C; A -> B on M; B -> C") + "property R: never p in B\nproperty Q: never p in C\n",
        "verifies R\nexpect never p in B\n" + feed("M"),
        prints="0: +A | 1: -A, +B, -B, +C",
        states="0: p A | 1: p C",
    ),
)

test_events = table(
    row(
        "the oldest raised event comes first",
        part(EVENTS + "on M { raise(f); raise(e); raise(f); 'done' }; on e { raise(g) }"),
        feed("M"),
        prints="1: done, f, e, f, g",
    ),
    row(
        "an event goes to the handlers, and then to each region",
        machine(
            "region R { loud A, B; A -> B on e }; region Q { loud X, Y; X -> Y on e }", EVENTS + "on M { raise(e) }"
        ),
        feed("M"),
        prints="0: +A, +X | 1: e, -A, +B, -X, +Y",
    ),
    row(
        "an event waits until every region has been offered the trigger",
        machine("region R { state A; A on M do raise(e) }; region Q { loud X, Y; X -> Y on M }", EVENTS),
        feed("M"),
        prints="0: +X | 1: -X, +Y, e",
    ),
    row(
        "an event raised in an exit meets the new state",
        machine("state A { exit { raise(e) } }; loud B, C, D; A -> B on M; A -> D on e; B -> C on e", "event e"),
        feed("M"),
        prints="1: +B, -B, +C",
    ),
    row(
        "an event that nothing takes is discarded",
        machine("loud A, B, C; A -> B on N; B -> C on e", "event e; on M { raise(e) }"),
        feed("M", "N"),
        prints="0: +A | 2: -A, +B",
    ),
)

TREE = "loud O { loud A { loud A1, A2 }; loud B { loud B1, B2 } }; loud Z"


def going(*targets):
    return "on M { " + "".join(f'goto("{target}"); ' for target in targets) + "'asked' }"


test_goto = table(
    row(
        "the last goto asked for is taken, after the action",
        machine("loud A, B, C", going("B", "C")),
        feed("M"),
        prints="0: +A | 1: asked, -A, +C",
    ),
    row(
        "it leaves what is below the target's nearest active ancestor",
        machine(TREE, going("B2")),
        feed("M"),
        prints="0: +O, +A, +A1 | 1: asked, -A1, -A, +B, +B2",
    ),
    row(
        "that may be its parent",
        machine(TREE, going("A2")),
        feed("M"),
        prints="0: +O, +A, +A1 | 1: asked, -A1, +A2",
    ),
    row(
        "an active target exits and re-enters",
        machine(TREE, going("A")),
        feed("M"),
        prints="0: +O, +A, +A1 | 1: asked, -A1, -A, +A, +A1",
    ),
    row(
        "a goto into a region leaves the others alone",
        machine("loud O { region R { loud A, B }; region Q { loud X, Y } }", going("Y")),
        feed("M"),
        prints="0: +O, +A, +X | 1: asked, -X, +Y",
    ),
    row(
        "a handler's goto waits for the machine to be offered the trigger",
        machine("loud A, B, C; A -> B on M", going("C")),
        feed("M"),
        prints="0: +A | 1: asked, -A, +B, -B, +C",
    ),
    row(
        "a goto in an entry waits for the entries inside",
        machine('state A { entry { goto("Z") }; loud A1 }; loud Z'),
        prints="0: +A1, -A1, +Z",
    ),
    row(
        "a goto in init is taken from the initial states",
        machine("loud A, B", 'init { goto("B") }'),
        prints="0: +A, -A, +B",
    ),
)
