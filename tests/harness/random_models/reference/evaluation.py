"""Works out expressions and runs actions, for one part."""

from dataclasses import dataclass, field

from .. import description as d
from . import values


@dataclass
class Cell:
    type: object
    value: object


class Returned(Exception):
    pass


@dataclass
class Frame:
    """One run of a handler, guard, function or task. Names are unique, so its blocks need no scopes."""

    part: object
    fields: dict = field(default_factory=dict)
    locals: dict = field(default_factory=dict)

    def cell(self, name):
        return self.locals.get(name) or self.part.cells[name]

    def new_cell(self, type, value):
        return Cell(type, values.store(type, value, self.part.error))

    def index(self, item):
        return values.within(self.value(item.index), (0, self.cell(item.array).type.length - 1), self.part.error)

    def value(self, expression):
        match expression:
            case d.Const(value, enum):
                return values.Label(value, enum) if enum else value
            case d.Name(name):
                return self.cell(name).value
            case d.FieldOfTrigger(name):
                return self.fields[name]
            case d.Item(array):
                return self.cell(array).value[self.index(expression)]
            case d.Op("and", (left, right)):
                return self.value(left) and self.value(right)
            case d.Op("or", (left, right)):
                return self.value(left) or self.value(right)
            case d.Op("?", (condition, then, otherwise)):
                return self.value(then if self.value(condition) else otherwise)
            case d.Op(op, operands):
                return values.apply(op, [self.value(operand) for operand in operands], self.part.error)
            case d.Cast(type, operand):
                return values.cast(type, self.value(operand))
            case d.InState(state):
                return state in self.part.machine.active
            case d.Call(function, arguments):
                return self.call(function, arguments)

    def call(self, function, arguments):
        pairs = zip(function.parameters.items(), arguments, strict=True)
        frame = Frame(self.part, locals={name: self.new_cell(type, self.value(given)) for (name, type), given in pairs})
        return values.store(function.result, frame.run(function.body), self.part.error)

    def run(self, actions):
        """Runs actions that do not await, and gives what they return."""
        try:
            assert not list(self.waits(actions))
        except Returned as returned:
            return returned.args[0]

    def waits(self, actions):
        """Runs actions, and yields the milliseconds of each `await`."""
        for action in actions:
            match action:
                case d.If(condition, then, otherwise):
                    yield from self.waits(then if self.value(condition) else otherwise)
                case d.For(name, low, high, body):
                    for number in range(low, high + 1):
                        self.locals[name] = Cell(d.I64, number)
                        yield from self.waits(body)
                case d.While(condition, body):
                    while self.value(condition):
                        yield from self.waits(body)
                case d.Await(ms):
                    yield self.value(ms)
                case _:
                    self.do(action)

    def do(self, action):
        part = self.part
        match action:
            case d.Assign(target, value, op):
                self.assign(target, self.value(d.Op(op, (target, value)) if op else value))
            case d.Let(name, type, value):
                self.locals[name] = self.new_cell(type, self.value(value))
            case d.Send(port, message):
                part.world.network.send(part, port, message, self.fields_of(action))
            case d.Raise(event):
                part.raise_event(event)
            case d.Goto(state):
                part.goto = state
            case d.Print(label, arguments):
                part.note(print=" ".join([label, *(str(self.value(argument)) for argument in arguments)]))
            case d.Assert(condition):
                if not self.value(condition):
                    part.error("a failed assert")
            case d.Return(value):
                raise Returned(value and self.value(value))
            case d.Call():
                self.value(action)

    def assign(self, target, value):
        if isinstance(target, d.Item):
            cell = self.cell(target.array)
            items = list(cell.value)
            items[self.index(target)] = values.store(cell.type.item, value, self.part.error)
            cell.value = items
        else:
            cell = self.cell(target.name)
            cell.value = values.store(cell.type, value, self.part.error)

    def fields_of(self, send):
        return {field.name: self.field_value(send, field) for field in send.message.fields}

    def field_value(self, send, field):
        if field.counter:
            return self.part.next_count(send.port, field)
        given = send.fields.get(field.name, d.Const(False if field.type == d.BOOL else 0))
        return values.store_in_field(field.type, self.value(given), self.part.error)
