"""CTL, by the sets of nodes at which each subformula holds."""

from .formulas import no
from .graph import FAULT, ROOT, START, STEPS, WAIT
from .past import COMPARE
from .searching import on_cycles, reaching


class Tree:
    def __init__(self, graph):
        self.graph = graph
        self.nodes = {node for node, state in enumerate(graph.states) if state and not state.stopped}
        self.successors = {node: graph.successors(node, (*STEPS, FAULT, WAIT)) for node in self.nodes}
        waiting = [node for node in self.nodes if graph.successors(node, [WAIT])]
        self.timeless = self.nodes - reaching(self.successors, waiting)

    def next_steps(self, node):
        """Waits are skipped. Where no step can come, the run idles."""
        waits = [node]
        for waited in waits:
            waits += [target for target in self.graph.successors(waited, [WAIT]) if target not in waits]
        return [target for waited in waits for target in self.graph.successors(waited, STEPS)] or [node]

    def for_ever(self, nodes):
        """A path lets time pass, unless it cannot."""
        graph = self.graph
        edges = {
            node: [
                ({WAIT} if graph.steps[step].kind == WAIT or node in self.timeless else set(), target)
                for step, target in graph.edges[node]
                if target in nodes
            ]
            for node in nodes
        }
        return reaching(self.successors, on_cycles(edges, {WAIT}), nodes)

    def where(self, formula):
        match formula:
            case ("in", *_):
                return {node for node in self.nodes if self.graph.fact(node, *formula)}
            case ("variable", part, name, op, constant):
                return {n for n in self.nodes if COMPARE[op](self.graph.fact(n, "variable", part, name), constant)}
            case ("not", a):
                return self.nodes - self.where(a)
            case ("and", a, b):
                return self.where(a) & self.where(b)
            case ("or", a, b):
                return self.where(a) | self.where(b)
            case ("implies", a, b):
                return self.where(("or", no(a), b))
            case ("EX", a):
                goals = self.where(a)
                return {node for node in self.nodes if not goals.isdisjoint(self.next_steps(node))}
            case ("EF", a):
                return reaching(self.successors, self.where(a))
            case ("EG", a):
                return self.for_ever(self.where(a))
            case ("EU", a, b):
                return reaching(self.successors, self.where(b), self.where(a))
            case ("AU", a, b):
                return self.where(no(("or", ("EU", no(b), no(("or", a, b))), ("EG", no(b)))))
            case (operator, a):
                return self.where(no(({"AX": "EX", "AF": "EG", "AG": "EF"}[operator], no(a))))


def outsets(graph):
    """The starts, and the starts with faults that are there at once."""
    found = graph.successors(ROOT, [START])
    for node in found:
        faults = graph.states[node].faults
        found += [target for target in graph.successors(node, [FAULT]) if graph.states[target].faults > faults]
    return set(found)


def holds(graph, formula):
    return outsets(graph) <= Tree(graph).where(formula)
