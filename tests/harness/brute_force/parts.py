"""A part's steps as a function of its state, by way of the reference interpreter."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from random_models import description as d
from random_models.reference.agenda import Agenda
from random_models.reference.machine import Machine
from random_models.reference.part import Part


class Local(NamedTuple):
    values: tuple
    active: frozenset
    history: frozenset
    debouncing: frozenset
    debounced: frozenset
    timers: frozenset  # Of (key, milliseconds left). The key of a `stale-after` is its port.


class Reaction(NamedTuple):
    local: Local
    sends: tuple  # Of (port's name, message, field values).
    has_error: bool
    fired: frozenset
    entered: frozenset
    left: frozenset


class Surroundings:
    """All that a part of the reference asks of its world. It is always time 0 here."""

    def __init__(self):
        self.now, self.agenda, self.network, self.has_error = 0, Agenda(), self, False
        self.fired, self.restored, self.sends, self.entered, self.left = [], [], [], [], []
        self.answers, self.asked = [], 0

    def note(self, **line):
        pass

    def send(self, part, port, message, fields):
        self.sends.append((port, message, tuple(fields.values())))

    def answer(self):
        """To a guard in words: as planned, and false after that."""
        self.asked += 1
        return self.asked <= len(self.answers) and self.answers[self.asked - 1]


class WatchedMachine(Machine):
    def enter(self, state, target, deep):
        self.part.world.entered.append(state)
        super().enter(state, target, deep)

    def leave_below(self, parent):
        self.part.world.left += self.active_children(parent)
        super().leave_below(parent)

    def is_enabled(self, transition, fields):
        if transition.guard == d.IN_WORDS and not self.is_at_target(transition):
            return self.part.world.answer()
        return super().is_enabled(transition, fields)


@dataclass(frozen=True)
class Receive:
    port: str
    message: d.Message
    values: tuple


@dataclass(frozen=True)
class Ring:
    key: object


class Behaviour:
    def __init__(self, path, declaration):
        self.path, self.component = path, declaration.component
        self.part = Part(Surroundings(), path, declaration)
        self.part.machine = WatchedMachine(self.part)
        self.has_history = any(state.history for state in self.component.states)
        self.timer_actions = {}
        self.reactions, self.spontaneous = cache(self.reactions), cache(self.spontaneous)
        self.unstarted = self.save()

    def value(self, local, name):
        return local.values[list(self.part.cells).index(name)]

    def save(self):
        machine, entries = self.part.machine, self.part.world.agenda.entries
        self.timer_actions |= {entry.timer: entry.action for entry in entries if entry.action}
        return Local(
            tuple(
                tuple(cell.value) if isinstance(cell.value, list) else cell.value for cell in self.part.cells.values()
            ),
            frozenset(machine.active),
            frozenset(machine.last_active.items() if self.has_history else ()),
            frozenset(machine.debouncing),
            frozenset(machine.debounced),
            frozenset((entry.timer, entry.due) for entry in entries),
        )

    def restore(self, local):
        machine, self.part.world = self.part.machine, Surroundings()
        for cell, value in zip(self.part.cells.values(), local.values, strict=True):
            cell.value = value
        machine.active, machine.last_active = set(local.active), dict(local.history)
        machine.debouncing, machine.debounced = set(local.debouncing), set(local.debounced)
        for key, left in local.timers:
            self.part.world.agenda.add(left, self.part, None, timer=key)

    def spontaneous(self, local):
        """Those that may be enabled."""
        self.restore(local)
        self.part.world.answers = [True] * len(self.component.transitions)
        return self.part.machine.spontaneous()

    def reactions(self, local, stimulus, answers=()):
        """One for each way that the guards in words can read. The stimulus None is the start."""
        self.restore(local)
        world = self.part.world
        world.answers = answers
        self.react(stimulus)
        if world.asked > len(answers):
            return [found for answer in (False, True) for found in self.reactions(local, stimulus, (*answers, answer))]
        crossed = map(frozenset, (world.fired, world.entered, world.left))
        return [Reaction(self.save(), tuple(world.sends), world.has_error, *crossed)]

    def react(self, stimulus):
        part = self.part
        match stimulus:
            case None:
                part.step(part.start)
            case Receive(port, message, values):
                part.receive(port, message, {f.name: value for f, value in zip(message.fields, values, strict=True)})
            case Ring(key):
                part.cancel(key)
                self.timer_actions[key]()
            case d.Transition():
                part.step(lambda: part.machine.offer(lambda offered: offered is stimulus, {}))


def later(local, ms):
    return local._replace(timers=frozenset((key, left - ms) for key, left in local.timers))
