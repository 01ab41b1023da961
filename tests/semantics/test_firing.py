"""What a transition leaves and enters, and history."""

from semantic_rows import feed, machine, row, table

TREE = "loud O { loud A { loud A1, A2 }; loud B { loud B1, B2 } }; loud Z\n"
REGIONS = "loud O { loud region R { loud A, B }; loud region Q { loud X, Y } }\n"


def fired(name, transition, prints):
    return row(name, machine(TREE + transition), feed("M"), prints="0: +O, +A, +A1 | 1: " + prints)


test_order = table(
    fired("exits inner first, the do block, entries outer first", "A1 -> B2 on M do 'do'", "-A1, -A, do, +B, +B2"),
    fired("it leaves every state below the nearest that contains both ends", "A1 -> A2 on M", "-A1, +A2"),
    fired("which may be none", "A1 -> Z on M", "-A1, -A, -O, +Z"),
    fired("states inside the source are left, and initial ones entered", "A -> B on M", "-A1, -A, +B, +B1"),
    fired("A -> A exits and re-enters", "A -> A on M do 'do'", "-A1, -A, do, +A, +A1"),
    fired("properly contains: to a state inside the source", "A -> A2 on M", "-A1, -A, +A, +A2"),
    fired("properly contains: to a state around the source", "A1 -> A on M", "-A1, -A, +A, +A1"),
    fired("an internal transition leaves nothing", "A on M do 'do'", "do"),
    row(
        "regions are entered in order, and left in reverse",
        machine(REGIONS + "loud Z; O -> Z on M"),
        feed("M"),
        prints="0: +O, +R, +A, +Q, +X | 1: -X, -Q, -A, -R, -O, +Z",
        states="0: p O.R.A O.Q.X | 1: p Z",
    ),
    row(
        "regions beside the way to the target take their initial states, still in order",
        machine("loud Z\n" + REGIONS + "Z -> Y on M"),
        feed("M"),
        prints="0: +Z | 1: -Z, +O, +R, +A, +Q, +Y",
    ),
    row(
        "a transition inside a region does not leave the region",
        machine(REGIONS + "A -> B on M"),
        feed("M"),
        prints="0: +O, +R, +A, +Q, +X | 1: -A, +B",
    ),
    row(
        "a state is active during its own entry and exit, and neither end is during do",
        machine(
            "state A { exit { show() } }; state B { entry { show() }; state B1 }; A -> B on M do show()",
            "fn show() { print(in A, in B, in B1) }",
        ),
        feed("M"),
        prints="1: True False False, False False False, False True False",
    ),
    row(
        "the guard is judged before the exits, and do sees what they did",
        machine("state A { exit { n = 5 } }; state B; A -> B on V if n == 0 do print(n, x)", "var n = 0"),
        feed("V(3)"),
        prints="1: 5 3",
    ),
    row(
        "a final state ends nothing else",
        machine("loud O { loud A; loud F { pseudo final }; A -> F on M }; loud Z; O -> Z on N"),
        feed("M", "N"),
        prints="0: +O, +A | 1: -A, +F | 2: -F, -O, +Z",
    ),
)


def returning(name, inside, states, back="O", away="O -> Z on N"):
    """`M` moves inside O, the first `N` leaves it, and the second comes back."""
    model = machine(f"state O {{ {inside} }}; state Z; {away}; Z -> {back} on N")
    return row(name, model, feed("M", "N", "N"), states=states)


LEVELS = "state A; state B { state B1, B2 }; A -> B2 on M"
LEFT = "0: p O.A | 1: p O.B.B2 | 2: p Z | 3: p "
BOTH = "region R { %s state A, B; A -> B on M }; region Q { state X; state Y { state Y1, Y2 }; X -> Y2 on M }"
BOTH_LEFT = "0: p O.R.A O.Q.X | 1: p O.R.B O.Q.Y.Y2 | 2: p Z | 3: p "

test_history = table(
    returning("without history, the initial state", LEVELS, LEFT + "O.A"),
    returning("shallow history remembers one level", "history; " + LEVELS, LEFT + "O.B.B1"),
    returning("deep history remembers every level", "history deep; " + LEVELS, LEFT + "O.B.B2"),
    returning("shallow history at each level", "history; " + LEVELS.replace("{", "{ history;"), LEFT + "O.B.B2"),
    returning("a target inside takes the place of its memory", "history deep; " + LEVELS, LEFT + "O.B.B1", back="B1"),
    returning("also below that target", "history deep; " + LEVELS, LEFT + "O.B.B1", back="B"),
    returning("but other regions resume", "history deep; " + BOTH % "", BOTH_LEFT + "O.R.A O.Q.Y.Y2", back="A"),
    returning("it is kept when left from inside", "history deep; " + LEVELS, LEFT + "O.B.B2", away="B2 -> Z on N"),
    returning("on a state with regions it speaks for each", "history; " + BOTH % "", BOTH_LEFT + "O.R.B O.Q.Y.Y1"),
    returning("deep, with regions", "history deep; " + BOTH % "", BOTH_LEFT + "O.R.B O.Q.Y.Y2"),
    returning("on a region it speaks for that one alone", BOTH % "history;", BOTH_LEFT + "O.R.B O.Q.X"),
    returning("it speaks for regions beside a target", "history; " + BOTH % "", BOTH_LEFT + "O.R.B O.Q.X", back="X"),
    row(
        "deep history acts only when its own state is entered",
        machine(f"state O {{ history deep; {LEVELS}; B -> A on N; A -> B on N }}"),
        feed("M", "N", "N"),
        states="0: p O.A | 1: p O.B.B2 | 2: p O.A | 3: p O.B.B1",
    ),
    row(
        "the first entry takes the initial state, and a restored state runs its entry",
        machine("loud O { history; loud A; loud B { pseudo initial }; B -> A on M }; O -> O on N"),
        feed("M", "N"),
        prints="0: +O, +B | 1: -B, +A | 2: -A, -O, +O, +A",
    ),
    row(
        "a goto uses history too",
        machine("state O { history; state A, B; A -> B on M }; state Z; O -> Z on N", 'on V { goto("O") }'),
        feed("M", "N", "V(0)"),
        states="0: p O.A | 1: p O.B | 2: p Z | 3: p O.B",
    ),
    row(
        "a restored state's timer starts afresh",
        machine("state O { history; state A, B, C; A -> B on M; B -> C after 5ms }; O -> O on N"),
        feed("M", "N"),
        states="0: p O.A | 1: p O.B | 7: p O.C",
    ),
)
