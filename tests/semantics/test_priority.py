"""Which transition takes a trigger."""

from semantic_rows import feed, machine, row, table

NEST = "state O { state Mid { state In } }; state Z\n"
REGIONS = "loud O { region R { loud A, B }; region Q { loud X, Y } }; loud Z\n"
STARTED = "0: +O, +A, +X | "


def taken(name, states, prints, members=""):
    """What one `M` at 1 ms does."""
    return row(name, machine(states, members), feed("M"), prints=prints)


test_depth = table(
    taken("preempts comes first", NEST + "In on M do 'in'; O on M preempts do 'outer'", "1: outer"),
    taken(
        "preempts, outermost first",
        NEST + "In on M preempts do 'in'; O on M preempts do 'outer'; Mid on M preempts do 'mid'",
        "1: outer",
    ),
    taken(
        "a preempts whose guard is false leaves it to the next",
        NEST + "In on M do 'in'; O on M if no preempts do 'outer'; Mid on M preempts do 'mid'",
        "1: mid",
        "var no = False",
    ),
    taken("preempts beats one written before it", "state A; A on M do 'plain'; A on M preempts do 'pre'", "1: pre"),
    taken("then innermost state first", NEST + "O on M do 'outer'; In on M do 'in'; Mid on M do 'mid'", "1: in"),
    taken(
        "an outer state is offered it only if nothing inside took it",
        NEST + "O on M do 'outer'; In on M if no do 'in'; Mid on M do 'mid'",
        "1: mid",
        "var no = False",
    ),
    taken("an inner else beats an outer transition", NEST + "O on M do 'outer'; In on M else do 'else'", "1: else"),
    taken("only active states are offered it", NEST + "Z on M do 'z'; O on M do 'outer'", "1: outer"),
    taken("a state that it entered is not offered it", "loud A, B, C; A -> B on M; B -> C on M", "0: +A | 1: -A, +B"),
    row(
        "transitions with no trigger have the same priority",
        machine(NEST + "O -> Z do 'outer'; In -> Z do 'in'"),
        prints="0: in",
    ),
    row("and may preempt", machine(NEST + "In -> Z do 'in'; O -> Z preempts do 'outer'"), prints="0: outer"),
)

test_within_a_state = table(
    row(
        "in the order written, and the first whose guard holds fires",
        machine("state A; A on V if x > 5 do 'big'; A on V if x > 0 do 'some'; A on V if x > 7 do 'huge'"),
        feed("V(9)", "V(1)", "V(0)"),
        prints="1: big | 2: some",
    ),
    row(
        "else last",
        machine("state A; A on V else do 'else'; A on V if x > 0 do 'some'"),
        feed("V(1)", "V(0)"),
        prints="1: some | 2: else",
    ),
    taken("the form of the trigger gives no priority", "state A; A on i do 'port'; A on i.M do 'both'", "1: port"),
    taken(
        "a guard in words reads false",
        """state A; A on M if "it rains" do 'words'; A on M else do 'else'""",
        "1: else",
    ),
    row(
        "a guard may ask for a state",
        machine("region R { state A; A on M in Y do 'in Y' }; region Q { state X, Y; X -> Y on N }"),
        feed("M", "N", "M"),
        prints="3: in Y",
    ),
)

test_regions = table(
    taken("offered in the order written", REGIONS + "X -> Y on M; A -> B on M", STARTED + "1: -A, +B, -X, +Y"),
    taken(
        "each sees the variables that the earlier ones set",
        REGIONS + "A on M do { n = 1 }; X on M if n == 1 do 'saw'",
        STARTED + "1: saw",
        "var n = 0",
    ),
    taken("and their states", REGIONS + "A -> B on M; X -> Y on M in B", STARTED + "1: -A, +B, -X, +Y"),
    taken("but not what later ones will do", REGIONS + "A -> B on M in Y; X -> Y on M", STARTED + "1: -X, +Y"),
    taken("until one leaves their parent", REGIONS + "A -> Z on M; X -> Y on M", STARTED + "1: -X, -A, -O, +Z"),
    taken(
        "a later one may leave after an earlier one fired",
        REGIONS + "A -> B on M; X -> Z on M",
        STARTED + "1: -A, +B, -X, -B, -O, +Z",
    ),
    taken(
        "a region that was left and entered again is not offered it",
        REGIONS + "A -> O on M; X -> Y on M",
        STARTED + "1: -X, -A, -O, +O, +A, +X",
    ),
    taken(
        "one region's taking it keeps it from the parent", REGIONS + "O -> Z on M; X -> Y on M", STARTED + "1: -X, +Y"
    ),
    taken(
        "a preempts in a later region is first, and the earlier region still fires",
        REGIONS + "A -> B on M; X -> Y on M preempts",
        STARTED + "1: -X, +Y, -A, +B",
    ),
    taken(
        "an internal preempts of the parent keeps it from all regions",
        REGIONS + "A -> B on M; X -> Y on M; O on M preempts do 'parent'",
        STARTED + "1: parent",
    ),
)

test_wildcards = table(
    row(
        "it belongs to the block it is written in",
        machine("loud O { loud A, B; * -> B on M }; loud Z { pseudo initial }; Z -> O on N"),
        feed("M", "N", "M"),
        prints="0: +Z | 2: -Z, +O, +A | 3: -A, +B",
    ),
    taken("it comes after that block's states", "loud A, B, C; * -> C on M; A -> B on M", "0: +A | 1: -A, +B"),
    taken(
        "and before the state that the block is",
        "loud O { loud A, B; * -> B on M }; loud Z; O -> Z on M",
        "0: +O, +A | 1: -A, +B",
    ),
    row(
        "it does not fire while its target is active",
        machine("loud O { loud A; loud B { loud B1 }; * -> B on M }; O on M do 'outer'"),
        feed("M", "M"),
        prints="0: +O, +A | 1: -A, +B, +B1 | 2: outer",
    ),
    row("so one with no trigger settles", machine("loud A, B; * -> B"), prints="0: +A, -A, +B"),
    taken("with preempts it is tried first", "loud A, B, C; A -> B on M; * -> C on M preempts", "0: +A | 1: -A, +C"),
    taken(
        "it leaves all below its block, even around its target",
        "loud O { loud A, B }; * -> B on M",
        "0: +O, +A | 1: -A, -O, +O, +B",
    ),
    taken(
        "or below the nearest block around its target",
        "loud T { loud O { loud A; * -> Z on M }; loud Z }",
        "0: +T, +O, +A | 1: -A, -O, +Z",
    ),
    taken(
        "in a region it leaves only that region's states",
        "region R { loud A, B; * -> B on M }; region Q { loud X, Y; * -> Y on M }",
        "0: +A, +X | 1: -A, +B, -X, +Y",
    ),
)
