"""Draws a whole model: its messages, parts and links first, and then what the parts do."""

from . import description as d
from .cases import draw_case
from .components import draw_behaviour
from .dice import DEFAULT, FEATURES, MODE, Dice
from .requirements import draw_requirements

CASES = 2


def generate(seed, features=FEATURES, size=DEFAULT):
    """The same arguments always give the same model."""
    dice = Dice(seed, frozenset(features), size)
    messages = [draw_message(dice) for _ in range(dice.randint(2, size.messages))]
    model = d.Model([MODE] if dice.has("enums") else [], messages, d.Component("Top"))
    add_parts(dice, model.system, dice.randint(min(2, size.parts), size.parts))
    Wiring(dice, messages).wire(model.system)
    reckless = dice.chance(0.2, "errors")
    for _, part in model.system.all_parts():
        draw_behaviour(dice, part, reckless)
    if dice.has("requirements"):
        model.requirements = draw_requirements(dice, model)
    if dice.has("cases"):
        model.cases = [draw_case(dice, model) for _ in range(CASES)]
    return model


def draw_message(dice):
    fields = [d.Field(dice.name("x"), dice.scalar_type()) for _ in range(dice.randint(0, min(2, dice.size.variables)))]
    if dice.chance(0.2, "counters"):
        fields.append(d.Field(dice.name("x"), d.Int(2), counter=True))
    return d.Message(dice.name("M"), tuple(fields))


def add_parts(dice, holder, budget):
    while budget:
        part = d.Part(dice.name("p"), d.Component(dice.name("C")))
        holder.parts.append(part)
        inside = dice.randint(1, budget - 1) if budget > 1 and dice.chance(0.25, "nested") else 0
        add_parts(dice, part.component, inside)
        budget -= 1 + inside


class Wiring:
    def __init__(self, dice, messages):
        self.dice, self.messages = dice, messages

    def wire(self, holder):
        """From the outside in, so that a composite has all its ports before they are led to its parts."""
        dice, parts = self.dice, holder.parts
        for port in holder.ports:
            self.lead_inside(holder, port)
        for receiver in parts:
            senders = [part for part in parts if part is not receiver]
            for sender in dice.some(senders, 2) if senders else []:
                self.join(holder, sender, receiver)
        for part in parts:
            if dice.chance(0.6 if part.component.inputs else 1, "inputs"):
                self.add_port(part.component, True)
            if not part.component.outputs:
                self.add_port(part.component, False)
            self.wire(part.component)

    def add_port(self, component, is_input, messages=None):
        dice = self.dice
        port = d.Port(dice.name("inp" if is_input else "outp"), is_input, messages or dice.some(self.messages, 2))
        port.stale_ms = dice.ms() if is_input and dice.chance(0.35, "stale") else 0
        component.ports.append(port)
        return port

    def join(self, holder, sender, receiver):
        """A port is sometimes used again, for fan-out and fan-in, and sometimes takes only some of what is sent."""
        dice, outputs = self.dice, sender.component.outputs
        source = dice.choice(outputs) if outputs and dice.chance(0.5) else self.add_port(sender.component, False)
        fitting = [port for port in receiver.component.inputs if set(port.messages) & set(source.messages)]
        if fitting and dice.chance(0.5):
            target = dice.choice(fitting)
        else:
            target = self.add_port(receiver.component, True, source.messages[: 1 if dice.chance(0.2) else None])
        # Every cycle has a link that leads backward. If that takes time, messages cannot stop the clock.
        backward = holder.parts.index(sender) > holder.parts.index(receiver)
        if dice.has("latency") or not backward:
            self.add_link(holder, d.End(sender.name, source.name), d.End(receiver.name, target.name), int(backward))
        elif not dice.has("inputs") and not self.is_linked(holder, d.End(receiver.name, target.name)):
            receiver.component.ports.remove(target)

    @staticmethod
    def is_linked(holder, end):
        return any(link.target == end for link in holder.links)

    def lead_inside(self, holder, port):
        for part in self.dice.some(holder.parts, 2) if holder.parts else []:
            own = d.End(None, port.name)
            inner = d.End(part.name, self.add_port(part.component, port.is_input, port.messages).name)
            self.add_link(holder, *((own, inner) if port.is_input else (inner, own)), 0)

    def add_link(self, holder, source, target, least_ms):
        dice, link = self.dice, d.Link(source, target)
        if least_ms or dice.chance(0.5, "latency"):
            low = dice.randint(least_ms, max(1, dice.size.ms // 3))
            link.latency_ms = (low, low + dice.choice([0, 0, 1]))
        link.queue = dice.randint(1, 3) if dice.chance(0.5, "queues") else None
        link.lossy = dice.chance(0.7 if link.queue else 0.2, "lossy")
        holder.links.append(link)
