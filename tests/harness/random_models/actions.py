"""Draws blocks of actions.

A step must settle. So wherever code can run as part of a move, it pays for each `raise` and `goto` from the variable
FUEL, as does a transition with no trigger, and only the reaction to a stimulus fills that up.
"""

from dataclasses import dataclass, replace

from . import description as d
from .expressions import Scope, op

FUEL = d.Name("fuel")
HAS_FUEL = op(">", FUEL, d.Const(0))
BURN = d.Assign(FUEL, d.Const(1), "-")


def has_fuel(component):
    return any(variable.name == FUEL.name for variable in component.variables)


@dataclass(frozen=True)
class Writer:
    scope: Scope
    in_move: bool = False
    in_task: bool = False

    @property
    def dice(self):
        return self.scope.dice

    @property
    def component(self):
        return self.scope.component

    def reacting_to(self, trigger):
        in_move = trigger is None or isinstance(trigger, d.OnEvent)
        return replace(self, scope=self.scope.with_trigger(trigger), in_move=in_move)

    def with_local(self, name, type):
        return replace(self, scope=self.scope.with_local(name, type))

    def announced(self, label, probability=1.0):
        """A print that shows that this place ran, and then with that probability a block."""
        shown = [d.Print(label)] if self.dice.has("prints") else []
        return shown + (self.block(self.dice.size.depth) if self.dice.chance(probability) else [])

    def block(self, depth):
        writer, actions = self, []
        if self.dice.chance(0.2):
            name, type = self.dice.name("l"), self.dice.scalar_type()
            actions.append(d.Let(name, type, self.scope.stored(type)))
            writer = self.with_local(name, type)
        return actions + [writer.action(depth) for _ in range(self.dice.randint(1, self.dice.size.actions))]

    def action(self, depth):
        dice, component = self.dice, self.component
        procedures = [function for function in component.functions if not function.result and not function.every_ms]
        return dice.pick(
            (8, self.assignment),
            (3 * bool(component.outputs), lambda: self.send(dice.choice(component.outputs))),
            (2 * dice.has("prints"), self.print),
            (2 * bool(depth), lambda: self.branch(depth - 1)),
            (0.5 * bool(depth), lambda: self.loop(depth - 1)),
            (2 * bool(component.events), lambda: self.paid(d.Raise(dice.choice(component.events)))),
            (0.5 * (dice.has("goto") and bool(component.states)), lambda: self.paid(self.goto())),
            (2 * (has_fuel(component) and not self.in_move), lambda: d.Assign(FUEL, d.Const(dice.randint(1, 3)))),
            (bool(procedures), lambda: self.scope.call(dice.choice(procedures))),
            (3 * self.in_task, lambda: d.Await(self.scope.ms())),
            (0.05 * self.scope.reckless, lambda: d.Assert(op("or", self.scope.condition(1), self.scope.condition(1)))),
        )

    def paid(self, action):
        return d.If(HAS_FUEL, [BURN, action]) if self.in_move else action

    def goto(self):
        return d.Goto(self.dice.choice(self.component.states))

    def assignment(self):
        types = {v.name: v.type for v in self.component.variables if v.name != FUEL.name}
        types |= {name: type for name, type in self.scope.locals.items() if name.startswith("l")}
        name, type = self.dice.choice(list(types.items()))
        if isinstance(type, d.Array):
            return d.Assign(self.scope.item(d.Variable(name, type)), self.scope.stored(type.item))
        if isinstance(type, d.Int) and self.dice.chance(0.3):
            return self.count_up(d.Name(name), *type.bounds)
        return d.Assign(d.Name(name), self.scope.stored(type))

    def count_up(self, name, low, high):
        step = d.Assign(name, d.Const(1), "+")
        wrapping = d.If(op("<", name, d.Const(min(high, 6))), [step], [d.Assign(name, d.Const(max(low, -1)))])
        return step if self.scope.risks() else wrapping

    def send(self, port):
        message = self.dice.choice(port.messages)
        given = [field for field in message.fields if not field.counter and self.dice.chance(0.9)]
        return d.Send(port.name, message, {field.name: self.scope.stored(field.type, 1) for field in given})

    def print(self):
        # No reals: how they are spelt is left open, and they show in variables and fields.
        types = [self.dice.scalar_type() for _ in range(2)]
        return d.Print(self.dice.name("say"), tuple(self.scope.of_type(t) for t in types if not isinstance(t, d.Real)))

    def branch(self, depth):
        return d.If(self.scope.condition(1), self.block(depth), self.block(depth) if self.dice.chance(0.4) else [])

    def loop(self, depth):
        name, low = self.dice.name("k"), self.dice.randint(0, 1)
        return d.For(name, low, low + self.dice.randint(0, 2), self.with_local(name, d.I64).block(depth))

    def task(self, name):
        """Most go round for ever; some end with their condition, or by `return`."""
        dice, local, type = self.dice, self.dice.name("l"), self.dice.int_type()
        writer = replace(self, in_task=True).with_local(local, type)
        each_pass = writer.announced(name)
        each_pass.insert(dice.choice([0, len(each_pass)]), d.Await(writer.scope.ms()))
        each_pass += [d.If(writer.scope.condition(1), [d.Return()])] if dice.chance(0.15) else []
        condition = d.Const(True) if dice.chance(0.8) else writer.scope.condition(1)
        start = d.Let(local, type, self.scope.stored(type))
        ending = [] if isinstance(condition, d.Const) else writer.announced(f"{name} ends")
        return d.Function(name, body=[start, d.While(condition, each_pass), *ending])

    def function(self, name):
        """One with a result has no effects, so that a guard may call it."""
        dice, parameter, type = self.dice, self.dice.name("a"), self.dice.int_type()
        writer = replace(self, in_move=True).with_local(parameter, type)
        if dice.chance(0.5):
            return d.Function(name, {parameter: type}, body=writer.announced(name))
        scope, result = writer.scope, dice.int_type()
        early = d.If(scope.condition(1), [d.Return(scope.stored(result))])
        return d.Function(name, {parameter: type}, result, [early, d.Return(scope.stored(result))])
