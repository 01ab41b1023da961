"""A running part, and its steps."""

from collections import Counter
from contextlib import contextmanager, suppress

from .. import description as d
from . import values
from .evaluation import Cell, Frame, Returned
from .machine import Machine

MAX_MOVES, MAX_EVENTS = 100, 16


def matches(trigger, stimulus):
    if isinstance(trigger, d.OnMessage) and isinstance(stimulus, d.OnMessage):
        return trigger.port in (None, stimulus.port) and trigger.message in (None, stimulus.message)
    return trigger == stimulus


class Part:
    def __init__(self, world, path, declaration):
        self.world, self.path, self.component = world, path, declaration.component
        self.machine = Machine(self)
        self.cells = {}
        for variable in self.component.parameters + self.component.variables:
            given = declaration.arguments.get(variable.name, variable.initial)
            value = values.store(variable.type, given.value, self.error) if given else values.zero(variable.type)
            self.cells[variable.name] = Cell(variable.type, value)
        self.events, self.goto, self.cut_short = [], None, False
        self.frozen, self.counts, self.ignores_errors = False, Counter(), False
        self.shown_state, self.shown_variables = [], {}

    def note(self, **line):
        self.world.note(part=self.path, **line)

    def error(self, text):
        if not self.ignores_errors:
            self.note(error=text)
            self.world.has_error = True

    @contextmanager
    def errors_ignored(self):
        """For a look at a guard that is no part of the run."""
        self.ignores_errors = True
        yield
        self.ignores_errors = False

    def next_count(self, port, field):
        self.counts[port, field] += 1
        return (self.counts[port, field] - 1) % 2**field.type.bits

    def raise_event(self, event):
        if len(self.events) == MAX_EVENTS:
            self.error("too many events")
            self.cut_short = True
        else:
            self.events.append(event)

    # Steps

    def step(self, reaction):
        reaction()
        self.settle()
        self.machine.end_step()
        self.show_changes()

    def react(self, stimulus, fields):
        for handler in self.component.handlers:
            if matches(handler.trigger, stimulus):
                Frame(self, fields).run(handler.body)
        self.machine.offer(lambda transition: matches(transition.trigger, stimulus), fields)

    def settle(self):
        moves = 0
        while not self.cut_short and (move := self.next_move()):
            if moves == MAX_MOVES:
                self.error("the step does not settle")
                return
            move()
            moves += 1

    def next_move(self):
        if self.goto:
            target, self.goto = self.goto, None
            return lambda: self.machine.go_to(target)
        if transition := self.machine.first_without_trigger():
            return lambda: self.machine.fire(transition, {})
        if self.events:
            return lambda: self.react(d.OnEvent(self.events.pop(0)), {})
        return None

    def show_changes(self):
        state = [state.path for state in self.machine.innermost()]
        if state != self.shown_state:
            self.note(state=state)
        now = {variable.name: self.cells[variable.name].value for variable in self.component.variables}
        # By `repr`, since 0.0 to -0.0 is a change.
        if changed := {name: v for name, v in now.items() if repr(self.shown_variables.get(name)) != repr(v)}:
            self.note(vars=changed)
        self.shown_state, self.shown_variables = state, now

    def start(self):
        for function in self.component.functions:
            if function.every_ms:
                self.repeat(function)
        for port in self.component.inputs:
            self.watch_silence(port)
        Frame(self).run(self.component.init)
        self.machine.start()
        for task in self.component.tasks:
            self.resume(task, Frame(self).waits(task.body))

    def receive(self, port, message, fields):
        self.watch_silence(self.component.port(port))
        self.step(lambda: self.react(d.OnMessage(port, message), fields))

    # Timers

    def set_timer(self, key, ms, reaction, last=False):
        self.cancel(key)
        self.world.agenda.add(self.world.now + ms, self, lambda: self.step(reaction), timer=key, last=last)

    def cancel(self, key):
        self.world.agenda.cancel(self, key)

    def repeat(self, function):
        def ring():
            self.repeat(function)
            Frame(self).run(function.body)

        self.set_timer(function, function.every_ms, ring)

    def watch_silence(self, port):
        if port.stale_ms:
            self.set_timer(port, port.stale_ms, lambda: self.react(d.OnStale(port.name), {}), last=True)

    def resume(self, task, waits):
        with suppress(StopIteration, Returned):
            self.set_timer(task, next(waits), lambda: self.resume(task, waits))
