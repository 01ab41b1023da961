"""The checks that every model gets. Each gives a Breach, or None."""

from .graph import DUE, ROOT, STEPS, WAIT
from .linear import TIME_PASSES, Breach
from .searching import fewest_steps, on_cycles, reaching


def first_reached(graph, is_bad_node=lambda node: False, is_bad_step=lambda step: False):
    def moves(node):
        for number, target in graph.edges[node]:
            step = graph.steps[number]
            yield step.kind in STEPS, None if is_bad_step(step) else target

    steps = fewest_steps(ROOT, moves, lambda node: node is None or (node != ROOT and is_bad_node(node)))
    return None if steps is None else Breach(steps)


def mishap(graph, id):
    return first_reached(graph, is_bad_step=lambda step: id in step.mishaps)


def out_of_range(graph, message, field):
    (low, high), index = field.type.range, message.fields.index(field)

    def is_outside(step):
        return any(name == message.name and not low <= values[index] <= high for name, values in step.messages)

    return first_reached(graph, is_bad_step=is_outside)


def is_at_rest(component, block, active):
    """Each innermost active state of the block is final, an end or safe, or lies in one that is."""
    safe = {transition.target for transition in component.transitions if transition.wildcard}
    leaves = [state for state in block.descendants if state in active and not state.children]
    return all(
        any(state in safe or {"pseudo final", "pseudo end"} & {*state.marks} for state in [leaf, *leaf.ancestors])
        for leaf in leaves
    )


def is_deadlocked(system, state):
    machines = [
        (p.component, local) for p, local in zip(system.parts, state.locals, strict=True) if p.component.machine
    ]
    if system.is_scheduled(state) or all(is_at_rest(c, c.machine, local.active) for c, local in machines):
        return False
    inputs = [move for index in range(len(state.windows)) for move in system.inputs_at(state, index)]
    return not any(
        (move.state.locals, move.state.queues) != (state.locals, state.queues)
        or any(event[0] == "sends" for event in move.step.events)
        for move in [*system.spontaneous(state), *inputs]
    )


def deadlock(graph):
    return first_reached(graph, lambda node: is_deadlocked(graph.system, graph.states[node]))


def stuck_nodes(graph, number, block):
    component = graph.system.parts[number].component
    own = {t for t in component.transitions if block in [t.source, *t.source.ancestors]}
    # A `goto` is as good as a transition.
    moving = [bool(step.fired & own or step.left & {block, *block.descendants}) for step in graph.steps]
    successors = {node: [target for _, target in edges] for node, edges in enumerate(graph.edges)}
    alive = reaching(successors, [node for node, edges in enumerate(graph.edges) if any(moving[s] for s, _ in edges)])
    return {
        node
        for node, state in enumerate(graph.states)
        if own
        and state
        and not state.stopped
        and node not in alive
        and not is_at_rest(component, block, state.locals[number].active)
    }


def stuck_machine(graph):
    stuck = set()
    for number, part in enumerate(graph.system.parts):
        if root := part.component.machine:
            for block in [root, *(state for state in root.descendants if state.is_region)]:
                stuck |= stuck_nodes(graph, number, block)
    return first_reached(graph, stuck.__contains__)


def time_can_stop(graph):
    edges = {node: [((), target) for target in graph.successors(node, [DUE])] for node in range(len(graph.states))}
    return bool(on_cycles(edges, set()))


def can_starve(graph):
    marked = {s for part in graph.system.parts for s in part.component.states if "progress" in s.marks}
    marks = {WAIT: {TIME_PASSES}} | {kind: {"goes on"} for kind in STEPS}
    edges = {
        node: [
            (marks[graph.steps[step].kind] | graph.served(node, step), target)
            for step, target in edges
            if graph.steps[step].kind in marks and not graph.steps[step].entered & marked
        ]
        for node, edges in enumerate(graph.edges)
    }
    return bool(marked and on_cycles(edges, {TIME_PASSES, "goes on"} | graph.sometimes))


def livelock(graph):
    return Breach(None) if time_can_stop(graph) or can_starve(graph) else None
