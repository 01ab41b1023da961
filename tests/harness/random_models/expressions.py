"""Draws expressions. Unless a scope is reckless, they meet no run-time error."""

from dataclasses import dataclass, field, replace

from . import description as d
from .dice import MODE, Dice

COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


def op(name, *operands):
    return d.Op(name, operands)


@dataclass(frozen=True)
class Scope:
    """What an expression may read."""

    dice: Dice
    component: d.Component
    reckless: bool = False
    locals: dict = field(default_factory=dict)  # Types by name.
    message: d.Message | None = None

    def with_local(self, name, type):
        return replace(self, locals=self.locals | {name: type})

    def with_trigger(self, trigger):
        return replace(self, message=trigger.message if isinstance(trigger, d.OnMessage) else None)

    def risks(self):
        return self.reckless and self.dice.chance(0.01)

    def of_type(self, type, depth=None):
        """Any integer will do for an integer type; see `stored`."""
        makers = {d.Int: self.integer, d.Bool: self.condition, d.Real: self.real, d.Enum: self.label}
        return makers[type.__class__](self.dice.size.depth if depth is None else depth)

    def stored(self, type, depth=None):
        """A value that fits the type."""
        value = self.of_type(type, depth)
        if isinstance(type, d.Real):
            return op("clamp", value, d.Const(-50.0), d.Const(50.0))
        if not isinstance(type, d.Int) or (not isinstance(value, d.Const) and self.risks()):
            return value
        low, high = type.bounds
        # Values that wrap among a few small ones keep changing, and keep meeting the constants in guards.
        first, last = max(low, -2), min(high, 8)
        wrapped = op("mod", value, d.Const(last - first + 1))
        return self.dice.pick(
            (4, lambda: op("+", wrapped, d.Const(first)) if first else wrapped),
            (1, lambda: op("clamp", value, d.Const(low), d.Const(high))),
            (not type.range, lambda: d.Cast(type, value)),
            (1, lambda: self.dice.constant(type)),
        )

    def readable(self, kind):
        types = {v.name: v.type for v in self.component.variables + self.component.parameters} | self.locals
        names = [d.Name(name) for name, type in types.items() if isinstance(type, kind)]
        fields = self.message.fields if self.message else ()
        # Twice, since few places can read a field.
        return names + [d.FieldOfTrigger(f.name) for f in fields if isinstance(f.type, kind)] * 2

    def leaf(self, type):
        names = self.readable(type.__class__)
        return self.dice.choice(names) if names and self.dice.chance(0.8) else self.dice.constant(type)

    def arrays(self):
        return [variable for variable in self.component.variables if isinstance(variable.type, d.Array)]

    def item(self, array):
        index = self.dice.choice(self.readable(d.Int))
        return d.Item(array.name, index if self.risks() else op("mod", index, d.Const(array.type.length)))

    def pure_functions(self):
        return [function for function in self.component.functions if function.result]

    def call(self, function):
        return d.Call(function, tuple(self.stored(type, 0) for type in function.parameters.values()))

    def divisor(self):
        name = self.dice.choice(self.readable(d.Int))
        if self.risks():
            return name
        return self.dice.choice([d.Const(2), d.Const(3), d.Const(-3), op("+", op("abs", name), d.Const(1))])

    def integer(self, depth):
        dice = self.dice
        if depth == 0:
            return self.leaf(d.I64)

        def inner():
            return self.integer(dice.randrange(depth))

        return dice.pick(
            (2, inner),
            (4, lambda: op("+", inner(), d.Const(dice.randint(1, 3)))),
            (4, lambda: op(dice.choice(["+", "-", "*", "min", "max"]), inner(), inner())),
            (1, lambda: op(dice.choice(["&", "|", "^"]), inner(), inner())),
            (2, lambda: op(dice.choice(["/", "mod"]), inner(), self.divisor())),
            (1, lambda: op(dice.choice(["<<", ">>"]), inner(), op("mod", inner(), d.Const(4)))),
            (1, lambda: op(dice.choice(["neg", "abs"]), inner())),
            (1, lambda: op("?", self.condition(depth - 1), inner(), inner())),
            (2 * bool(self.arrays()), lambda: self.item(dice.choice(self.arrays()))),
            (2 * bool(self.pure_functions()), lambda: self.call(dice.choice(self.pure_functions()))),
            (bool(self.readable(d.Real)), lambda: d.Cast(d.Int(8, signed=True), self.real(depth - 1))),
        )

    def real(self, depth):
        dice = self.dice
        if depth == 0:
            return self.leaf(d.F64)

        def inner():
            return self.real(dice.randrange(depth))

        return dice.pick(
            (5, lambda: op(dice.choice(["+", "+", "-", "*", "min", "max"]), inner(), inner())),
            (2, lambda: op(dice.choice(["+", "*"]), inner(), self.integer(0))),
            (2, lambda: op("/", inner(), dice.constant(d.F64))),
            (1, lambda: op("sqrt", op("abs", inner()))),
        )

    def label(self, depth):
        if depth == 0 or self.dice.chance(0.5):
            return self.leaf(MODE)
        return d.Cast(MODE, op("mod", self.integer(depth - 1), d.Const(len(MODE.labels))))

    def condition(self, depth):
        dice, states = self.dice, self.component.states
        number = dice.choice(self.readable(d.Int))

        def inner():
            return self.condition(dice.randrange(depth))

        def readable(kind):
            return dice.choice(self.readable(kind))

        return dice.pick(
            (3, lambda: op(dice.choice(COMPARISONS), number, self.integer(max(depth - 1, 0)))),
            (2, lambda: op(dice.choice(["==", "!="]), op("mod", number, d.Const(2)), d.Const(0))),
            (1, lambda: op("in", number, d.Const(dice.randint(0, 1)), d.Const(dice.randint(1, 4)))),
            (2 * bool(self.readable(d.Bool)), lambda: readable(d.Bool)),
            (2 * bool(self.readable(d.Enum)), lambda: op(dice.choice(["==", "!="]), readable(d.Enum), self.label(0))),
            (bool(self.readable(d.Real)), lambda: op(dice.choice(["<", ">="]), readable(d.Real), self.real(0))),
            (bool(states), lambda: d.InState(dice.choice(states))),
            (2 * bool(depth), lambda: op(dice.choice(["and", "or", "or"]), inner(), inner())),
            (bool(depth), lambda: op("not", inner())),
        )

    def ms(self):
        """At least 1, so that time passes."""
        if self.dice.chance(0.8):
            return d.Const(self.dice.ms())
        return op("+", op("mod", self.dice.choice(self.readable(d.Int)), d.Const(self.dice.size.ms)), d.Const(1))
