"""Links, open ports, and the ports of composites."""

from semantic_rows import component, feed, pair, part, row, table

SHOW = "on V { print(x) }"
BURST = "init { for k in 1..%d { send(o, V(k)) } }"
COUNT = "var n = 0; on V { n = x }; task t { await wait(9ms); print(n) }"
FAN = (
    component("Source", "init { send(o, M()); send(o, N()) }")
    + "component OnlyM { in i receives M }\ncomponent Any { in i }\n"
)

test_links = table(
    row(
        "a message goes onto every link from its port whose other end takes it",
        FAN + "system S { part s: Source; part m: OnlyM; part any: Any; link s.o -> m.i; link s.o -> any.i }\n",
        receives="0: m.i M, any.i M, any.i N",
        messages="0: M, N",
    ),
    row(
        "one that the other end does not take needs no room",
        FAN + "system S { part s: Source; part m: OnlyM; link s.o -> m.i { queue 1; latency 1ms } }\n",
        receives="1: m.i M",
        drops="",
    ),
    row(
        "and onto none from another port",
        pair("out other sends M; init { send(other, M()); send(o, N()) }", ""),
        sends="0: a.other M, a.o N",
        receives="0: b.i N",
    ),
    row("a link is first-in first-out", pair(BURST % 3, SHOW, "latency 2ms"), prints="2: 1, 2, 3"),
    row(
        "a message is never due before its predecessor",
        pair("on V { send(o, V(x)) }", SHOW, "latency 1ms"),
        "fault delay a.o 6ms; at 1ms do send(a.i, V(1)); fault clear a.o; at 2ms do send(a.i, V(2))",
        prints="8: 1, 2",
    ),
    row("its latency is 0 unless given", pair("task t { await wait(3ms); send(o, V(1)) }", SHOW), prints="3: 1"),
    row(
        "a message keeps the values it was sent with",
        pair("var n = 1; init { send(o, V(n)); n = 2 }", SHOW, "latency 1ms"),
        prints="1: 1",
    ),
    row(
        "a link both ways carries each end's messages to the other",
        "component A { inout x: Asks; init { send(x, M()) } }\n"
        "component B { inout x: Answers; on M { send(x, N()) } }\n"
        "port-type Asks { sends M; receives N }\nport-type Answers { receives M; sends N }\n"
        "system S { part a: A; part b: B; link a.x <-> b.x { latency 2ms } }\n",
        receives="2: b.x M | 4: a.x N",
    ),
    row(
        "a part may be linked to itself",
        part("init { send(o, V(1)); 'sent' }\n" + SHOW).replace("part p: P", "part p: P; link p.o -> p.i"),
        prints="0: sent, 1",
    ),
)

test_queues = table(
    row(
        "it holds 16 unless given", pair(BURST % 16, COUNT), prints="9: 16", drops="", results={"queue-overflow": None}
    ),
    row("and not 17", pair(BURST % 17, COUNT), prints="9: 16", results={"queue-overflow": "fail at 0"}),
    row(
        "a message sent onto a full link is lost, and is a queue-overflow",
        pair("fn f() every 2ms { n += 1; send(o, V(n)) }; var n = 0", SHOW, "queue 2; latency 5ms"),
        ms=13,
        prints="7: 1 | 9: 2 | 13: 4",
        results={"queue-overflow": "fail at 6"},
    ),
    row(
        "unless the link is lossy",
        pair(BURST % 3, SHOW, "queue 2; lossy"),
        prints="0: 1, 2",
        messages="0: V(1), V(2), V(3)",
        results={"queue-overflow": None},
    ),
    row(
        "a message being received no longer takes room",
        part("init { send(o, V(1)) }; on V { print(x); if x < 3 { send(o, V(x + 1)) } }").replace(
            "part p: P", "part p: P; link p.o -> p.i { queue 1 }"
        ),
        prints="0: 1, 2, 3",
    ),
    row(
        "a full link does not keep it from the others",
        pair(BURST % 2, "", "queue 1; lossy").replace("link", "part c: Receiver; link a.o -> c.i; link"),
        receives="0: c.i V(1), b.i V(1), c.i V(2)",
    ),
)

test_open_ports = table(
    row(
        "the environment's inputs count as sent",
        part(SHOW),
        feed("V(4)") + 'expect sent("V") == 1 and received("V") == 1 and V.x == 4',
        prints="1: 4",
        messages="1: V(4)",
    ),
    row("and take faults like any other", part(SHOW), "fault stuck p.i x=9\n" + feed("V(4)"), prints="1: 9"),
    row("without a seed they are silent", part(SHOW), receives="", messages=""),
    row(
        "an open output sends to nobody, and never fills",
        part(BURST % 17 + "; task t { 'done' }"),
        prints="0: done",
        receives="",
        drops="",
        results={"queue-overflow": None},
    ),
)


def boxed(inward="", outward="", box=""):
    """a -> box -> box.inner -> box -> z"""
    return (
        component("Source", "task t { await wait(1ms); send(o, M()) }")
        + component(
            "Inner", "init { 'inner starts' }; on M { 'inner'; send(o, N()); send(own, V(0)) }; out own sends V"
        )
        + component(
            "Box", f"{box}; part inner: Inner; link i -> inner.i {{ {inward} }}; link inner.o -> o {{ {outward} }}"
        )
        + component("Sink", "init { 'z starts' }; on N { 'z' }")
        + "system S { part a: Source; part box: Box; part z: Sink; link a.o -> box.i; link box.o -> z.i }\n"
    )


test_composites = table(
    row(
        "a message at an input goes onto the links inside, and is a step of the composite",
        boxed(box="init { 'box starts' }; on M { 'box' }"),
        prints="0: box starts, inner starts, z starts | 1: box, inner, z",
        receives="1: box.i M, box.inner.i M, z.i N",
    ),
    row(
        "one that reaches an output is sent on within the same step",
        boxed(box="var n = 0"),
        sends="1: a.o M, box.inner.o N, box.o N, box.inner.own V(0)",
    ),
    row(
        "or after that link's latency",
        boxed("latency 2ms", "latency 3ms", "on N { 'box' }"),
        sends="1: a.o M | 3: box.inner.o N, box.inner.own V(0) | 6: box.o N",
        prints="0: inner starts, z starts | 3: inner | 6: z",
    ),
    row(
        "passing on does not count a message again",
        boxed(box="var n = 0"),
        'at 2ms expect sent("M") == 1 and sent("N") == 1 and received("N") == 1',
        messages="1: M, N, V(0)",
    ),
    row(
        "a fault on a composite's port catches what it passes on",
        boxed(box="var n = 0"),
        "fault drop box.o",
        receives="1: box.i M, box.inner.i M",
        drops="1: box.o N",
    ),
    row(
        "parameters are handed down",
        "component In { param k: u8; init { print(k) } }\ncomponent Mid { param k: u8; part x: In(k = k + 1) }\n"
        "component Out { param k: u8; part m[2]: Mid(k = k + 10 * index) }\nsystem S { part top: Out(k = 3) }\n",
        prints="0: 4, 14",
    ),
)
