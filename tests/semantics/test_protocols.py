"""A component that has a protocol and no states. What it will `fire` shows where it is."""

from semantic_rows import feed, pair, part, row, table


def follows(name, protocol, case, sends, verdict="pass"):
    return row(name, part(f"protocol {{ {protocol} }}"), case, verdict, sends=sends)


def fire(*names):
    return "".join(f"fire p: {name}\n" for name in names)


test_protocols = table(
    follows("a send is spontaneous, and its fields are zero", "send V", "at 5ms fire p: V", "5: p.o V(0)"),
    follows("actions come in order", "send N; send V", fire("N", "V"), "0: p.o N, p.o V(0)"),
    follows("and not out of it", "send N; send V", fire("V"), "", "error"),
    follows("it waits for each receive", "receive M; send N", feed("M") + fire("N"), "1: p.o N"),
    follows("and does not go on without", "receive M; send N", fire("N"), "", "error"),
    follows(
        "a message that it does not await is discarded",
        "send V; receive M; send N",
        feed("M") + fire("V", "N"),
        "1: p.o V(0)",
        "error",
    ),
    follows("an internal is fired by its name", "internal reset; send N", fire("reset", "N"), "0: p.o N"),
    follows("and is not skipped", "internal reset; send N", fire("N"), "", "error"),
    follows("it ends", "send N", fire("N", "N"), "0: p.o N", "error"),
    follows("a loop goes round", "loop { send N }; send V", fire("N", "N", "V"), "0: p.o N, p.o N, p.o V(0)"),
    follows("any number of times", "loop { send N }; send V", fire("V", "N"), "0: p.o V(0)", "error"),
    follows("alt takes one branch", "alt { send N } or { send V }", fire("V", "N"), "0: p.o V(0)", "error"),
    follows("opt may be taken", "opt { send N }; send V", fire("N", "V"), "0: p.o N, p.o V(0)"),
    follows("or left out", "opt { send N }; send V", fire("V"), "0: p.o V(0)"),
    follows(
        "par interleaves", "par { send N; send M } and { send V }", fire("N", "V", "M"), "0: p.o N, p.o V(0), p.o M"
    ),
    follows(
        "and waits for all its branches",
        "par { send N } and { send V }; send M",
        fire("V", "M"),
        "0: p.o V(0)",
        "error",
    ),
    follows(
        "where several branches can take a message, the first does",
        "loop { alt { receive M; send N } or { receive M; send V } }",
        feed("M") + fire("N") + "do send(p.i, M())\n" + fire("V"),
        "1: p.o N",
        "error",
    ),
    row("without a seed it sends nothing by itself", part("protocol { loop { send N } }"), sends=""),
    row(
        "a send waits for room",
        pair("protocol { loop { send M } }", "", "queue 1; latency 5ms"),
        "fire a: M; at 6ms fire a: M; at 7ms fire a: M",
        "error",
        sends="0: a.o M | 6: a.o M",
        drops="",
    ),
    row(
        "with states, the protocol does not run",
        part("protocol { receive N; receive M }; states { state A; A on M do 'machine' }"),
        feed("M"),
        prints="1: machine",
    ),
)
