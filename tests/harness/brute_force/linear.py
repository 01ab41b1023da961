"""Whether some run breaks a formula: the product of the graph with a tableau of the formula's negation.

An obligation is a formula that the rest of the run must meet. A run that leaves none has broken the formula already;
an endless one breaks it if it is fair, lets time pass, and puts off no `until` for ever.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from . import formulas as f
from .graph import FAULT, REST, ROOT, STEPS, WAIT, TooLarge, number_of
from .past import FALSE, PER_MS, TRUE, Judge, Observation
from .searching import fewest_steps, on_cycles

MOST_PAIRS, MOST_WATCHES = 8000, 300
YES, NO = ("all",), ("any",)
TIME_PASSES, OBSERVED = "time passes", "observed"


class Breach(NamedTuple):
    steps: int | None  # Of a shortest run; None if only an endless one will do.


def normal(formula, holds):
    """With every negation pushed down to what does not look ahead."""
    if not f.contains(formula, f.FUTURE):
        return ("now", formula, TRUE if holds else FALSE)
    both, either = ("all", "any") if holds else ("any", "all")
    match formula:
        case ("not", a):
            return normal(a, not holds)
        case ("and" | "or" as operator, *operands):
            return (both if operator == "and" else either, *(normal(a, holds) for a in operands))
        case ("implies", a, b):
            return (either, normal(a, not holds), normal(b, holds))
        case ("next", a):
            return ("next", normal(a, holds))
        case ("until", a, b):
            return ("until" if holds else "release", normal(a, holds), normal(b, holds))
        case ("unless", a, b):
            return normal(("until", f.no(b), ("and", f.no(a), f.no(b))), not holds)
        case ("eventually", a):
            return ("until", YES, normal(a, True)) if holds else ("release", NO, normal(a, False))
        case ("always", a):
            return normal(("eventually", f.no(a)), not holds)
        case ("eventually_within", a, ms):
            return ("soon" if holds else "throughout", normal(a, holds), ms)


def obligations_in(obligation):
    inner = [] if obligation[0] == "now" else [o for o in obligation[1:] if isinstance(o, tuple)]
    return [obligation, *(found for o in inner for found in obligations_in(o))]


def ways(obligation, is_met):
    """The ways to meet it at this observation: sets of what is left for the next, and of ("put off", an `until`)."""
    match obligation:
        case ("now", formula, value):
            return {frozenset()} if is_met(formula, value) else set()
        case ("all", *operands):
            return {frozenset().union(*each) for each in product(*(ways(a, is_met) for a in operands))}
        case ("any", *operands):
            return {way for a in operands for way in ways(a, is_met)}
        case ("next", a):
            return {frozenset([a])}
        case ("until", a, b):
            return ways(b, is_met) | {way | {obligation, ("put off", obligation)} for way in ways(a, is_met)}
        case ("release", a, b):
            return ways(("all", a, b), is_met) | {way | {obligation} for way in ways(b, is_met)}
        case ("soon", a, _):
            return ways(a, is_met) | {frozenset([obligation])}
        case ("throughout", a, _):
            return {way | {obligation} for way in ways(a, is_met)}


def after_waiting(obligations, elapsed):
    """None if a deadline has run out."""
    timed = {o for o in obligations if o[0] in ("soon", "throughout")}
    if any(kind == "soon" and left < elapsed for kind, _, left in timed):
        return None
    return obligations - timed | {(kind, a, left - elapsed) for kind, a, left in timed if left >= elapsed}


class Wait(NamedTuple):
    """The moment just after an instant is still that instant to a deadline, but not to `age(M) > D`."""

    ms: int
    on_clocks: int


class Watch(NamedTuple):
    memory: tuple
    obligations: frozenset
    unseen: int = 0  # The time since the last observation.


class Tableau:
    def __init__(self, formula, graph, unknown_breaks):
        self.graph, self.unknown_breaks, self.is_timed = graph, unknown_breaks, bool(f.durations(formula))
        goal = normal(f.meaning(formula), False)
        self.untils = frozenset(o for o in obligations_in(goal) if o[0] == "until")
        self.judge = Judge(o[1] for o in obligations_in(goal) if o[0] == "now")
        self.first = Watch(self.judge.blank, frozenset([goal]))
        atoms = f.inside(formula)
        self.messages, self.fields = f.messages_in(formula), set(map(f.message_read, atoms))
        self.events = frozenset(a for a in atoms if a[0] in ("sends", "receives"))
        self.facts = [(a[0].replace("copy", "variable"), *a[1:3]) for a in atoms if a[0] in ("in", "variable", "copy")]
        self.shown = [self.shown_by(step) for step in graph.steps]
        self.facts_at, self.follow = cache(self.facts_at), cache(self.follow)

    def shown_by(self, step):
        sent = tuple(
            (name, values[0] if name in self.fields else 0) for name, values in step.messages if name in self.messages
        )
        return step.kind, step.events & self.events, sent

    def facts_at(self, node):
        return tuple(self.graph.fact(node, *fact) for fact in self.facts)

    def observe(self, watch, observation):
        """Pairs of a watch and the `until`s that it did not put off."""
        truths, memory = self.judge.observe(watch.memory, observation._replace(elapsed=watch.unseen))

        def is_met(formula, value):
            return truths[formula] != TRUE - value if self.unknown_breaks else truths[formula] == value

        for way in ways(("all", *watch.obligations), is_met):
            left = frozenset(o for o in way if o[0] != "put off")
            yield Watch(memory, left), {OBSERVED} | {until for until in self.untils if ("put off", until) not in way}

    def wait(self, watch, elapsed):
        left = after_waiting(watch.obligations, elapsed.ms)
        return [] if left is None else [(Watch(watch.memory, frozenset(left), watch.unseen + elapsed.on_clocks), set())]

    def happenings(self, kind, events, sent, facts):
        """Observations and waits. A monitor of time looks at the end of each instant, and just after it."""
        quiet, ms = Observation(facts), self.graph.system.tick_ms
        tick = [quiet, Wait(0, 1), quiet, Wait(ms, ms * PER_MS - 1)] if self.is_timed else []
        if kind in (WAIT, REST, FAULT):
            return {WAIT: tick, REST: [quiet, *tick], FAULT: []}[kind]
        events |= {("step",)} | {("sent", name) for name, _ in sent}
        values = {name: [value for other, value in sent if other == name] for name, _ in sent}
        rounds = range(max(map(len, values.values()), default=1))
        return [Observation(facts, events, {name: v[i] for name, v in values.items() if i < len(v)}) for i in rounds]

    def follow(self, watch, shown, facts):
        outcomes = {(watch, frozenset([TIME_PASSES] * (shown[0] in (WAIT, REST))))}
        for happening in self.happenings(*shown, dict(zip(self.facts, facts, strict=True))):
            go_on = self.observe if isinstance(happening, Observation) else self.wait
            outcomes = {(new, marks | more) for old, marks in outcomes for new, more in go_on(old, happening)}
        return outcomes


class Product:
    """Its nodes are pairs of a node of the graph and the number of a watch."""

    def __init__(self, tableau):
        self.tableau, self.graph = tableau, tableau.graph
        self.watches, self.numbers, self.edges = [tableau.first], {tableau.first: 0}, {}
        self.follow, self.views = cache(self.follow), cache(self.views)

    def views(self, node):
        """Edges that the formula cannot tell apart are one."""
        tableau, graph = self.tableau, self.graph
        return {
            (tableau.shown[step], tableau.facts_at(target), graph.served(node, step), target)
            for step, target in graph.edges[node]
        }

    def follow(self, watch, shown, facts, served):
        outcomes = self.tableau.follow(self.watches[watch], shown, facts)
        return [(number_of(new, self.numbers, self.watches), marks | served) for new, marks in outcomes]

    def moves(self, pair):
        if len(self.edges) > MOST_PAIRS or len(self.watches) > MOST_WATCHES:
            raise TooLarge
        node, watch = pair
        edges = self.edges[pair] = []
        for shown, facts, served, target in self.views(node):
            for new, marks in self.follow(watch, shown, facts, served):
                edges.append((marks, (target, new)))
                yield shown[0] in STEPS, (target, new)

    def is_broken(self, pair):
        return not self.watches[pair[1]].obligations


def breach(graph, formula, unknown_breaks=False):
    """None if the formula holds in every run."""
    runs = Product(Tableau(formula, graph, unknown_breaks))
    steps = fewest_steps((ROOT, 0), runs.moves, runs.is_broken)
    if steps is not None:
        return Breach(steps)
    wanted = {TIME_PASSES, OBSERVED} | runs.tableau.untils | graph.sometimes
    return Breach(None) if on_cycles(runs.edges, wanted) else None
