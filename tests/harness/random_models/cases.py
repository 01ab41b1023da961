"""Draws test cases. The reference runs alongside, so that what is fired is enabled and what is expected is true."""

from . import description as d
from .reference import World

UNDO = {"drop": "up", "delay": "clear", "stuck": "clear", "freeze": "thaw"}


def draw_case(dice, model):
    writer = CaseWriter(dice, World(model))
    for _ in range(dice.size.case_lines):
        if not writer.world.has_error:
            writer.add_line()
    return d.Case(dice.name("TC-"), writer.lines)


class CaseWriter:
    def __init__(self, dice, world):
        self.dice, self.world, self.lines, self.faults = dice, world, [], []

    def add(self, line):
        self.lines.append(line)
        self.world.play(line)

    def add_line(self):
        dice, world = self.dice, self.world
        awake = [part for part in world.parts.values() if not part.frozen]
        ports = [(part, port) for part in awake for port in part.component.ports]
        inputs = [(part, port) for part, port in ports if port.is_input and world.is_open(part, port)]
        enabled = [d.Fire(part.path, transition) for part in awake for transition in part.machine.spontaneous()]
        machines = [part for part in world.parts.values() if part.component.machine]
        dice.pick(
            (6, lambda: self.add(d.At(world.now + dice.ms()))),
            (5 * bool(inputs), lambda: self.send(*dice.choice(inputs))),
            (bool(ports), lambda: self.send(*dice.choice(ports))),
            (4 * bool(enabled), lambda: self.add(dice.choice(enabled))),
            (bool(machines), lambda: self.expect(dice.choice(machines))),
            (2 * (dice.has("faults") and bool(ports)), lambda: self.start_fault(*dice.choice(ports))),
            (len(self.faults), self.end_fault),
        )

    def send(self, part, port):
        message = self.dice.choice(port.messages)
        fields = {field.name: self.dice.constant(field.type) for field in message.fields if not field.counter}
        self.add(d.DoSend(part.path, d.Send(port.name, message, fields)))

    def expect(self, part):
        self.world.run_through(self.world.now)
        self.add(d.Expect(part.path, self.dice.choice(part.machine.innermost())))

    def start_fault(self, part, port):
        dice, fields = self.dice, [field for message in port.messages for field in message.fields]

        def stuck(field):
            return d.Fault("stuck", part.path, port.name, stuck={field.name: dice.constant(field.type)})

        fault = dice.pick(
            (1, lambda: d.Fault("drop", part.path, port.name)),
            (1, lambda: d.Fault("delay", part.path, port.name, delay_ms=dice.ms())),
            (bool(fields), lambda: stuck(dice.choice(fields))),
            (1, lambda: d.Fault("freeze", part.path)),
        )
        if not any(overlap(fault, other) for other in self.faults):
            self.faults.append(fault)
            self.add(fault)

    def end_fault(self):
        fault = self.faults.pop(self.dice.randrange(len(self.faults)))
        self.add(d.Fault(UNDO[fault.verb], fault.part, fault.port))


def overlap(one, other):
    """How two faults on one port add up, or a freeze inside a frozen part, is left open."""
    if one.verb == other.verb == "freeze":
        shorter, longer = sorted([one.part + ".", other.part + "."], key=len)
        return longer.startswith(shorter)
    return (one.part, one.port) == (other.part, other.port)
