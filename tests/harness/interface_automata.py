"""Random protocols, and a naive theory of them: one product of all the parts at once, and fixpoints by iteration.

A protocol is a tuple of lines. A line is ("send" | "receive" | "internal", name), or
("loop" | "alt" | "opt" | "par", branches).
"""

import itertools
from collections import deque

ACTS = ("send", "receive", "internal")


def draw_protocol(dice, acts, depth=2):
    def line():
        if depth == 0 or dice.random() < 0.65:
            return dice.choice(acts)
        kind = dice.choice(["loop", "alt", "alt", "opt", "par"])
        return kind, tuple(draw_protocol(dice, acts, depth - 1) for _ in range(2 if kind in ("alt", "par") else 1))

    return tuple(line() for _ in range(dice.randint(1, 2)))


def spell(protocol):
    def line(kind, rest):
        if kind in ACTS:
            return f"{kind} {rest}"
        return kind + " " + (" and " if kind == "par" else " or ").join(f"{{ {spell(branch)} }}" for branch in rest)

    return "; ".join(line(*each) for each in protocol)


def may_be_empty(protocol):
    test = {"alt": any, "par": all}
    return all(
        kind in ("loop", "opt") or (kind in test and test[kind](map(may_be_empty, rest))) for kind, rest in protocol
    )


def first_acts(protocol):
    """Each act that can come first, with what is left after it."""
    if not protocol:
        return set()
    (kind, rest), tail = protocol[0], protocol[1:]
    if kind in ACTS:
        return {(protocol[0], tail)}
    found = first_acts(tail) if may_be_empty(protocol[:1]) else set()
    for i, branch in enumerate(rest):
        for act, left in first_acts(branch):
            around = {"loop": (*left, protocol[0]), "par": (("par", (*rest[:i], left, *rest[i + 1 :])),)}
            found.add((act, around.get(kind, left) + tail))
    return found


def explore(start, moves_from):
    graph, pending = {}, [start]
    while pending:
        if (state := pending.pop()) not in graph:
            graph[state] = set(moves_from(state))
            pending += [to for _, to in graph[state]]
    return graph


def automaton(protocol):
    """The first state is 0."""
    graph = explore(protocol, first_acts)
    colour = dict.fromkeys(graph, 0)
    for _ in graph:
        numbers = {}
        colour = {
            s: numbers.setdefault(frozenset((act, colour[to]) for act, to in graph[s]), len(numbers)) for s in graph
        }
    return {colour[state]: {(act, colour[to]) for act, to in moves} for state, moves in graph.items()}


class Product:
    """Each part is a protocol and the messages that its ports receive. A message goes to all that receive it."""

    def __init__(self, parts, linked):
        self.automata = [automaton(protocol) for protocol, _ in parts]
        self.receives = [receives for _, receives in parts]
        self.linked = linked
        self.start = (0,) * len(parts)
        self.illegal = set()
        self.graph = explore(self.start, self.moves_from)
        self.doomed = set(self.illegal)
        while more := {s for s, moves in self.graph.items() if self.falls(moves)} - self.doomed:
            self.doomed |= more

    def falls(self, moves):
        return any(act[0] != "receive" and to in self.doomed for act, to in moves)

    def delivered(self, state, message):
        options = [
            [to for act, to in self.automata[i][at] if act == ("receive", message)]
            if message in self.receives[i]
            else [at]
            for i, at in enumerate(state)
        ]
        return list(itertools.product(*options))

    def moves_from(self, state):
        for message in set().union(*self.receives) - self.linked:
            yield from ((("receive", message), to) for to in self.delivered(state, message))
        for i, at in enumerate(state):
            for act, to in self.automata[i][at]:
                moved = (*state[:i], to, *state[i + 1 :])
                targets = {"receive": [], "internal": [moved]}.get(act[0], self.delivered(moved, act[1]))
                if act[0] == "send" and not targets:
                    self.illegal.add(state)
                yield from ((act, each) for each in targets)

    def pruned(self):
        def kept(state):
            risky = {act for act, to in self.graph[state] if to in self.doomed}
            return {(act, to) for act, to in self.graph[state] if act not in risky}

        return None if self.start in self.doomed else explore(self.start, kept)

    def moves_to_a_clash(self):
        distances, pending = {self.start: 1}, deque([self.start])
        while (state := pending.popleft()) not in self.illegal:
            for act, to in self.graph[state]:
                if act[0] != "receive" and to not in distances:
                    distances[to] = distances[state] + 1
                    pending.append(to)
        return distances[state]


class Seen:
    """A graph in which only some acts are visible."""

    def __init__(self, graph, is_visible):
        def silent(state):
            return [(act, to) for act, to in graph[state] if not is_visible(act)]

        self.closure = {state: set(explore(state, silent)) for state in graph}
        self.after = {state: {} for state in graph}
        self.perhaps = {state: {} for state in graph}
        for state, closure in self.closure.items():
            for act, to in (move for each in closure for move in graph[each] if is_visible(move[0])):
                self.perhaps[state].setdefault(act, set()).add(to)
                if act[0] == "send" or all(act in dict(graph[each]) for each in closure):
                    self.after[state].setdefault(act, set()).add(to)
        settled = {s for s, closure in self.closure.items() if all(s in self.closure[each] for each in closure)}
        self.quiet = {state for state in settled if all(kind != "send" for kind, _ in self.after[state])}


def refines(inside, start, protocol, strictly=True):
    """Without `strictly`, it is de Alfaro and Henzinger's relation as they give it."""
    related = set(itertools.product(inside.after, protocol.after))

    def holds(u, v):
        ours, theirs = inside.after[u], protocol.after[v]
        asked = {act for act in ours if act[0] == "send"} | {act for act in theirs if act[0] == "receive"}
        if not all(act in ours and act in theirs for act in asked):
            return False
        duties = [(to, theirs[act]) for act in asked for to in ours[act]]
        if strictly:
            shared = inside.perhaps[u].keys() & protocol.perhaps[v].keys()
            duties += [(to, protocol.perhaps[v][act]) for act in shared for to in inside.perhaps[u][act]]
            resting, inputs = protocol.closure[v] & protocol.quiet, protocol.perhaps[v].keys() - theirs.keys()
            for state in inside.closure[u] & inside.quiet:
                if not resting and inputs - inside.perhaps[state].keys():
                    return False
                duties += [(state, resting)] if resting else []
        return all(any((to, answer) in related for answer in answers) for to, answers in duties)

    while broken := {pair for pair in related if not holds(*pair)}:
        related -= broken
    return (start, 0) in related
