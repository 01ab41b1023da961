"""A running system: its start, the passing of time, and the lines of a case."""

from .. import description as d
from .agenda import Agenda
from .evaluation import Frame
from .network import Network
from .part import Part


class World:
    def __init__(self, model):
        self.now, self.lines, self.has_error, self.frozen_at = 0, [], False, {}
        self.fired, self.restored = [], []  # Transitions, and states whose history was used: what a run exercised.
        self.agenda = Agenda()
        self.parts = {path: Part(self, path, part) for path, part in model.system.all_parts()}
        self.network = Network(self, model.system)
        for part in self.parts.values():
            part.step(part.start)

    def note(self, **line):
        self.lines.append({"t": self.now, **line})

    def is_open(self, part, port):
        return all(wire.target != (part, port.name) for wire in self.network.wires)

    def run_through(self, ms):
        while not self.has_error and (entry := self.agenda.take_next(ms)):
            self.now = max(self.now, entry.due)
            entry.action()
        self.now = max(self.now, ms)

    def play(self, line):
        if self.has_error:
            return
        match line:
            case d.At(ms):
                self.run_through(ms - 1)
                self.now = ms
            case d.DoSend(path, send):
                self.send(self.parts[path], send)
            case d.Fire(path, transition):
                self.fire(self.parts[path], transition)
            case d.Expect(path, state):
                self.run_through(self.now)
                assert self.has_error or state in self.parts[path].machine.active
            case d.Fault():
                self.inject(line)

    def send(self, part, send):
        way = self.network.drive if part.component.port(send.port).is_input else self.network.send
        way(part, send.port, send.message, Frame(part).fields_of(send))

    def fire(self, part, transition):
        part.step(lambda: part.machine.offer(lambda offered: offered is transition, {}))

    def inject(self, fault):
        where = self.parts[fault.part], fault.port
        within = [part for path, part in self.parts.items() if f"{path}.".startswith(f"{fault.part}.")]
        match fault.verb:
            case "drop" | "delay" | "stuck":
                self.network.faults[where] = fault
            case "up" | "clear":
                del self.network.faults[where]
            case "freeze":
                self.frozen_at[fault.part] = self.now
            case "thaw":
                self.agenda.thaw(within, self.frozen_at.pop(fault.part), self.now)
        if fault.verb in ("freeze", "thaw"):
            for part in within:
                part.frozen = fault.verb == "freeze"
