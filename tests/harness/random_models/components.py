"""Draws the data and the behaviour of a component that already has its ports."""

from . import description as d
from .actions import FUEL, Writer
from .expressions import Scope
from .machines import MachineWriter, draw_states, stimulus


def draw_behaviour(dice, part, reckless):
    component = part.component
    draw_data(dice, part)
    if dice.chance(0.4 if component.parts else 0.9):
        component.machine = draw_states(dice)
    writer = Writer(Scope(dice, component, reckless))
    draw_routines(dice, component, writer)
    if component.machine:
        MachineWriter(writer).write()


def draw_variable(dice, prefix, type):
    return d.Variable(dice.name(prefix), type, dice.constant(type) if dice.chance(0.6) else None)


def draw_data(dice, part):
    component = part.component
    # Expressions count on one integer.
    types = [dice.int_type()] + [dice.scalar_type() for _ in range(dice.randrange(dice.size.variables))]
    component.variables = [draw_variable(dice, "v", type) for type in types]
    if dice.chance(0.4, "arrays"):
        component.variables.append(d.Variable(dice.name("v"), d.Array(dice.int_type(ranged=False), dice.randint(2, 3))))
    if dice.has("events") or dice.has("goto") or dice.has("eventless"):
        component.variables.append(d.Variable(FUEL.name, d.Int(2), d.Const(2)))
    if dice.chance(0.3, "parameters"):
        type = dice.int_type()
        component.parameters = [d.Variable(dice.name("c"), type, dice.constant(type))]
        part.arguments = {component.parameters[0].name: dice.constant(type)} if dice.chance(0.7) else {}
    if dice.chance(0.6, "events"):
        component.events = [dice.name("e") for _ in range(dice.randint(1, 2))]


def draw_routines(dice, component, writer):
    # A function sees only those before it, which rules out recursion.
    while len(component.functions) < dice.size.actions and dice.chance(0.5, "functions"):
        component.functions.append(writer.function(dice.name("fun")))
    if dice.chance(0.4):
        component.init = writer.announced("init")
    for probability in (0.85, 0.2):
        if dice.chance(probability, "every"):
            component.functions.append(draw_periodic(dice, component, writer))
    for probability in (0.4, 0.1):
        if dice.chance(probability, "tasks"):
            component.tasks.append(writer.task(dice.name("job")))
    for _ in range(dice.size.actions):
        trigger = stimulus(dice, component)
        if trigger and dice.chance(0.4 if component.machine else 0.8, "handlers"):
            component.handlers.append(d.Handler(trigger, writer.reacting_to(trigger).announced(dice.name("h"))))


def draw_periodic(dice, component, writer):
    """It sends, to keep the other parts busy."""
    name = dice.name("tick")
    sends = [writer.send(port) for port in component.outputs if dice.chance(0.8)]
    return d.Function(name, body=writer.announced(name) + sends, every_ms=max(dice.ms(), dice.ms()))
