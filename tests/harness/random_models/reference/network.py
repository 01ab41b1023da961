"""Links, composites' ports, and the faults on ports."""

from collections import defaultdict
from dataclasses import dataclass

from .. import description as d
from . import values

DEFAULT_QUEUE = 16
NO_FAULT = d.Fault("clear", "")


@dataclass(eq=False)
class Wire:
    link: d.Link
    source: tuple  # (part, port's name)
    target: tuple
    held: int = 0

    @property
    def far_port(self):
        return self.target[0].component.port(self.target[1])

    @property
    def is_immediate(self):
        """It leads to a composite's output, which sends on within the same step."""
        return not self.far_port.is_input and not self.link.latency_ms[1]


class Network:
    def __init__(self, world, system):
        self.world, self.faults, self.overflowed = world, {}, False
        self.held = defaultdict(list)  # When each message that a delay holds is due, by part and port.
        holders = [("", system), *((path, part.component) for path, part in world.parts.items())]
        self.wires = [
            Wire(link, self.end(path, link.source), self.end(path, link.target))
            for path, holder in holders
            for link in holder.links
        ]

    def end(self, holder, end):
        return self.world.parts[".".join(filter(None, [holder, end.part]))], end.port

    def through_faults(self, part, port, message, fields, go_on):
        """Calls `go_on` with the fields that get through, now or later."""
        fault = self.faults.get((part, port), NO_FAULT)
        if fault.verb == "drop":
            part.note(port=port, dropped=message.name)
            return
        stuck = {field.name: field.type for field in message.fields if field.name in fault.stuck}
        fields = fields | {name: values.store(type, fault.stuck[name].value, None) for name, type in stuck.items()}
        held = self.held[part, port]

        def let_go():
            held.pop(0)
            go_on(fields)

        if fault.delay_ms or held:
            held.append(max([self.world.now + fault.delay_ms, *held]))
            # What a part has sent is out of its hands, so freezing it does not stop that.
            self.world.agenda.add(held[-1], part if part.component.port(port).is_input else None, let_go)
        else:
            go_on(fields)

    def send(self, part, port, message, fields, counted=False):
        """`M` is seen once: after the faults of the last port that the message must pass in this step."""
        wires = self.wires_for(part, port, message)
        sent_on = len(wires) == 1 and wires[0].is_immediate

        def leave(fields):
            if not counted and not sent_on:
                self.world.note(message=message.name, fields=fields)
            for wire in wires:
                self.put(wire, message, fields, counted or not sent_on)

        part.note(port=port, sends=message.name, fields=fields)
        self.through_faults(part, port, message, fields, leave)

    def wires_for(self, part, port, message):
        return [wire for wire in self.wires if wire.source == (part, port) and message in wire.far_port.messages]

    def put(self, wire, message, fields, counted=True):
        receiver, port = wire.target
        if wire.is_immediate:
            self.send(receiver, port, message, fields, counted)
        elif wire.held == (wire.link.queue or DEFAULT_QUEUE):
            receiver.note(port=port, dropped=message.name)
            self.overflowed |= not wire.link.lossy
        else:
            wire.held += 1
            due = self.world.now + wire.link.latency_ms[1]
            self.world.agenda.add(due, receiver, lambda: self.take(wire, message, fields))

    def take(self, wire, message, fields):
        wire.held -= 1
        if wire.far_port.is_input:
            self.arrive(*wire.target, message, fields)
        else:
            self.send(*wire.target, message, fields, counted=True)

    def drive(self, part, port, message, fields):
        """A case's message at an input, which counts as sent."""
        self.world.note(message=message.name, fields=fields)
        self.arrive(part, port, message, fields)

    def arrive(self, part, port, message, fields):
        def deliver(fields):
            part.note(port=port, receives=message.name, fields=fields)
            for wire in self.wires_for(part, port, message):
                self.put(wire, message, fields)
            part.receive(port, message, fields)

        self.through_faults(part, port, message, fields, deliver)
