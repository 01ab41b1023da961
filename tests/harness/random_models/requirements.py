"""Draws requirements, as text. Some hold and some do not."""

from . import description as d
from .printing import text

COUNT = 6


def draw_requirements(dice, model):
    conditions, events = list(conditions_of(dice, model)), list(events_of(model))

    def condition():
        return dice.choice(conditions)

    def event():
        return dice.choice(events) if dice.chance(0.7) else f"rises({condition()})"

    shapes = [
        lambda: f"never {condition()}",
        lambda: f"never ({condition()} and {condition()})",
        lambda: f"never ({condition()} for {dice.ms()}ms)",
        lambda: f"{event()} implies {condition()}",
        lambda: f"{event()} leads to {event()} within {dice.ms()}ms",
        lambda: f"{event()} leads to {condition()} within {2 * dice.ms()}ms",
        lambda: f"{event()} leads to {event()}",
        lambda: f"{event()} precedes {event()}",
    ]
    return {dice.name("REQ-"): dice.choice(shapes)() for _ in range(COUNT)}


def comparisons(dice, prefix, members):
    for member in members:
        if not isinstance(member.type, d.Array):
            op = "==" if isinstance(member.type, d.Bool | d.Enum) else dice.choice(["<", ">", ">="])
            yield f"({prefix}.{member.name} {op} {text(dice.constant(member.type))})"


def conditions_of(dice, model):
    for path, part in model.system.all_parts():
        yield from (f"({path} in {state.name})" for state in part.component.states)
        yield from comparisons(dice, path, part.component.variables)
    for message in model.messages:
        yield from comparisons(dice, message.name, message.fields)


def events_of(model):
    for path, part in model.system.all_parts():
        for port in part.component.ports:
            for message in port.messages:
                yield f"({path} {'receives' if port.is_input else 'sends'} {message.name})"
                yield message.name
