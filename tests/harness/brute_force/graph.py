"""All runs of a system, as a graph of its whole states."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from random_models import description as d
from random_models.reference.network import DEFAULT_QUEUE

from .parts import Behaviour, Receive, Ring, later

START, DUE, INPUT, SPONTANEOUS, FAULT, WAIT, REST = "start", "due", "input", "spontaneous", "fault", "wait", "rest"
STEPS = (DUE, INPUT, SPONTANEOUS)  # A fault that starts, or loses a message on arrival, is not observed.
ROOT = 0  # The node before the start.


class TooLarge(Exception):
    pass


class State(NamedTuple):
    locals: tuple
    queues: tuple  # For each link, a tuple of (milliseconds left, message, values).
    windows: tuple  # For each open input, the least and the most milliseconds until its next message.
    faults: frozenset = frozenset()
    stale_fired: bool = False
    stopped: bool = False


class Step(NamedTuple):
    """What can be seen of a move, beside the state that it leads to."""

    kind: str
    events: frozenset = frozenset()  # Of ("sends" or "receives", part's path, message's name).
    messages: tuple = ()  # Of (name, values), in the order sent.
    mishaps: frozenset = frozenset()  # "runtime-error" and "queue-overflow".
    fired: frozenset = frozenset()
    entered: frozenset = frozenset()
    left: frozenset = frozenset()


class Wire(NamedTuple):
    link: d.Link
    source: tuple  # (part's number, port)
    target: tuple


class Move(NamedTuple):
    """A step while it is being made."""

    state: State
    step: Step

    def having(self, **changes):
        return Move(self.state._replace(**changes), self.step)

    def showing(self, **more):
        joined = {
            name: old + tuple(new) if isinstance(old := getattr(self.step, name), tuple) else old | frozenset(new)
            for name, new in more.items()
        }
        return Move(self.state, self.step._replace(**joined))


def with_item(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


def values_of(type):
    match type:
        case d.Bool():
            return (False, True)
        case d.Enum():
            return range(len(type.labels))
        case d.Int(bounds=(low, high)):
            return range(low, high + 1)


class System:
    """The moves of a model. `assumed` has a test of the first field for each input port that assumes something."""

    def __init__(self, model, assumed, tick_ms, most_faults=0):
        self.model, self.assumed, self.tick_ms, self.most_faults = model, assumed, tick_ms, most_faults
        self.parts = [Behaviour(path, part) for path, part in model.system.all_parts()]
        self.numbers = {part.path: number for number, part in enumerate(self.parts)}
        holders = [("", model.system), *((part.path, part.component) for part in self.parts)]
        self.wires = [
            Wire(link, self.end(path, link.source), self.end(path, link.target))
            for path, holder in holders
            for link in holder.links
        ]
        ports = [(number, port) for number, part in enumerate(self.parts) for port in part.component.inputs]
        self.open_inputs = [end for end in ports if all(wire.target != end for wire in self.wires)]

    def end(self, holder, end):
        number = self.numbers[".".join(filter(None, [holder, end.part]))]
        return number, self.parts[number].component.port(end.port)

    # Faults

    def active_faults(self, state, verb):
        return [fault for id in state.faults if (fault := self.model.failure_modes[id]).verb == verb]

    def is_frozen(self, state, number):
        path = self.parts[number].path
        return any(f"{path}.".startswith(f"{fault.part}.") for fault in self.active_faults(state, "freeze"))

    def drops(self, state, number, port):
        return any((f.part, f.port) == (self.parts[number].path, port.name) for f in self.active_faults(state, "drop"))

    def past_stuck(self, state, number, port, values):
        here = [
            f for f in self.active_faults(state, "stuck") if (f.part, f.port) == (self.parts[number].path, port.name)
        ]
        return (here[0].stuck["x"].value, *values[1:]) if here and values else values

    def running(self, state):
        return [(number, local) for number, local in enumerate(state.locals) if not self.is_frozen(state, number)]

    def faults_from_the_start(self):
        at_ports = [id for id, fault in self.model.failure_modes.items() if fault.port]
        return [frozenset(ids) for size in range(self.most_faults + 1) for ids in combinations(at_ports, size)]

    def fault_moves(self, state):
        for id in self.model.failure_modes if len(state.faults) < self.most_faults else ():
            if id not in state.faults:
                yield Move(state._replace(faults=state.faults | {id}), Step(FAULT))

    # Inside a step. Each takes a move, and gives the ways in which it can go on.

    def react(self, move, number, stimulus):
        for reaction in self.parts[number].reactions(move.state.locals[number], stimulus):
            mishaps = ["runtime-error"] * reaction.has_error
            begun = move.having(locals=with_item(move.state.locals, number, reaction.local))
            moves = [begun.showing(mishaps=mishaps, fired=reaction.fired, entered=reaction.entered, left=reaction.left)]
            for name, message, values in reaction.sends:
                port = self.parts[number].component.port(name)
                moves = [sent for move in moves for sent in self.send(move, number, port, message, values)]
            yield from moves

    def send(self, move, number, port, message, values, is_new=True):
        move = move.showing(events=[("sends", self.parts[number].path, message.name)])
        if self.drops(move.state, number, port):
            return [move]
        values = self.past_stuck(move.state, number, port, values)
        return self.onto_links(move.showing(messages=[(message.name, values)] * is_new), number, port, message, values)

    def onto_links(self, move, number, port, message, values):
        moves = [move]
        for index, wire in enumerate(self.wires):
            if wire.source == (number, port) and message in wire.target[1].messages:
                moves = [put for move in moves for put in self.put(move, index, message, values)]
        return moves

    def put(self, move, index, message, values):
        (link, _, (number, port)), queue = self.wires[index], move.state.queues[index]
        low, high = link.latency_ms
        if not port.is_input and not high:
            return self.send(move, number, port, message, values, is_new=False)
        if len(queue) == (link.queue or DEFAULT_QUEUE):
            return [move.showing(mishaps=["queue-overflow"] * (not link.lossy))]
        dues = {max(ms, queue[-1][0] if queue else 0) for ms in range(low, high + 1, self.tick_ms)}
        return [move.having(queues=with_item(move.state.queues, index, (*queue, (ms, message, values)))) for ms in dues]

    def arrive(self, move, number, port, message, values):
        if not port.is_input:
            return self.send(move, number, port, message, values, is_new=False)
        if self.drops(move.state, number, port) or self.is_frozen(move.state, number):
            return [move]
        move = move.showing(events=[("receives", self.parts[number].path, message.name)])
        values = self.past_stuck(move.state, number, port, values)
        passed_on = self.onto_links(move, number, port, message, values)
        return [done for move in passed_on for done in self.react(move, number, Receive(port.name, message, values))]

    # Moves

    def starts(self):
        periods = [port.messages[0].period_ms for _, port in self.open_inputs]
        windows = tuple((0, period or None) for period in periods)
        state = State(tuple(part.unstarted for part in self.parts), ((),) * len(self.wires), windows)
        moves = [Move(state._replace(faults=faults), Step(START)) for faults in self.faults_from_the_start()]
        for number in range(len(self.parts)):
            moves = [started for move in moves for started in self.react(move, number, None)]
        return moves

    def deliveries(self, state):
        for index, (wire, queue) in enumerate(zip(self.wires, state.queues, strict=True)):
            if queue and queue[0][0] == 0 and not self.is_frozen(state, wire.target[0]):
                taken = state._replace(queues=with_item(state.queues, index, queue[1:]))
                kind = FAULT if self.drops(state, *wire.target) else DUE
                yield from self.arrive(Move(taken, Step(kind)), *wire.target, *queue[0][1:])

    def rings(self, state, stale):
        for number, local in self.running(state):
            for key, left in local.timers:
                if left == 0 and isinstance(key, d.Port) == stale:
                    move = Move(state._replace(stale_fired=state.stale_fired or stale), Step(DUE))
                    yield from self.react(move, number, Ring(key))

    def inputs_at(self, state, index):
        number, port = self.open_inputs[index]
        for message in port.messages:
            window = (message.period_ms or self.tick_ms, message.period_ms or None)
            move = Move(state._replace(windows=with_item(state.windows, index, window)), Step(INPUT))
            for values in product(*(values_of(f.type) for f in message.fields)):
                if port not in self.assumed or self.assumed[port](values[0]):
                    sent = move.showing(messages=[(message.name, values)])
                    yield from self.arrive(sent, number, port, message, values)

    def inputs(self, state):
        for index, (least, _) in enumerate(state.windows):
            if least == 0 and not state.stale_fired:
                yield from self.inputs_at(state, index)

    def enabled(self, state):
        return [(n, t) for n, local in self.running(state) for t in self.parts[n].spontaneous(local)]

    def owed(self, state):
        """The `sometime` transitions that are enabled, however the guards in words read."""
        return frozenset(t for _, t in self.enabled(state) if t.trigger.word == "sometime" and t.guard != d.IN_WORDS)

    def spontaneous(self, state):
        for number, transition in self.enabled(state):
            moves = self.react(Move(state, Step(SPONTANEOUS)), number, transition)
            yield from (move for move in moves if transition in move.step.fired)

    def is_scheduled(self, state):
        waiting = [wire for wire, queue in zip(self.wires, state.queues, strict=True) if queue]
        has_timer = any(local.timers for _, local in self.running(state))
        return has_timer or any(not self.is_frozen(state, wire.target[0]) for wire in waiting)

    def may_stop(self, state):
        return not self.is_scheduled(state) and not self.owed(state) and all(most is None for _, most in state.windows)

    def after_a_tick(self, state):
        def less(ms):
            return ms and max(0, ms - self.tick_ms)

        running = dict(self.running(state))
        return State(
            tuple(later(local, self.tick_ms) if n in running else local for n, local in enumerate(state.locals)),
            tuple(tuple((less(ms), *rest) for ms, *rest in queue) for queue in state.queues),
            tuple((less(least), less(most)) for least, most in state.windows),
            state.faults,
        )

    def moves(self, state):
        rest = [Move(state._replace(stopped=True), Step(REST))] * self.may_stop(state)
        if state.stopped:
            return rest
        due = [*self.deliveries(state), *self.rings(state, stale=False)]
        if not due and all(most != 0 for _, most in state.windows):
            due = list(self.rings(state, stale=True)) or [Move(self.after_a_tick(state), Step(WAIT))]
        return [*due, *self.inputs(state), *self.spontaneous(state), *self.fault_moves(state), *rest]


@dataclass
class Graph:
    system: System
    states: list = field(default_factory=lambda: [None])
    steps: list = field(default_factory=list)
    edges: list = field(default_factory=list)  # For each node, a list of (step's number, node).
    owed: list = field(default_factory=list)  # For each node, the `sometime` transitions that are enabled.

    def successors(self, node, kinds):
        return [target for step, target in self.edges[node] if self.steps[step].kind in kinds]

    def fact(self, node, kind, path, name):
        """Whether a part is in a state, or the value of its variable."""
        number = self.system.numbers[path]
        local = self.states[node].locals[number]
        if kind == "in":
            return any(state.name == name for state in local.active)
        return self.system.parts[number].value(local, name)

    @cached_property
    def sometimes(self):
        transitions = [t for part in self.system.parts for t in part.component.transitions]
        return frozenset(t for t in transitions if t.trigger == d.Spontaneous("sometime"))

    def served(self, node, step):
        """The `sometime` transitions to which an edge is fair: it takes them, or they are not enabled."""
        return self.sometimes - self.owed[node] | self.steps[step].fired & self.sometimes

    def under(self, faults):
        """The runs in which no other failure modes start."""
        allowed = [state is None or state.faults <= faults for state in self.states]
        return replace(self, edges=[[edge for edge in edges if allowed[edge[1]]] for edges in self.edges])


def explore(system, most_edges):
    graph, nodes, steps = Graph(system), {None: ROOT}, {}
    for state in graph.states:
        moves = system.moves(state) if state else system.starts()
        most_edges -= len(moves)
        if most_edges < 0:
            raise TooLarge
        edges = {
            (number_of(move.step, steps, graph.steps), number_of(move.state, nodes, graph.states)) for move in moves
        }
        graph.edges.append(sorted(edges))
        graph.owed.append(system.owed(state) if state else frozenset())
    return graph


def number_of(item, numbers, items):
    number = numbers.setdefault(item, len(items))
    if number == len(items):
        items.append(item)
    return number
