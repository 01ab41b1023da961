"""Draws formulas about a model.

The naive checker looks at every tick, and a monitor only when one of its own durations runs out. So the formulas that
speak of time are those for which it does not matter when exactly the looks come, except for `heartbeat`.
"""

from random_models import description as d

from .formulas import SCOPES, no, whenever
from .models import has_number
from .past import COMPARE


class Formulas:
    def __init__(self, dice, model, lengths):
        self.dice, self.lengths = dice, lengths
        self.parts = parts = [(path, part.component) for path, part in model.system.all_parts()]
        self.states = [("in", path, state.name) for path, c in parts for state in c.states]
        self.variables = [
            (path, variable.name) for path, c in parts for variable in c.variables if isinstance(variable.type, d.Int)
        ]
        self.messages = [message.name for message in model.messages]
        self.numbers = [message.name for message in model.messages if has_number(message)]
        self.passages = [
            ("receives" if port.is_input else "sends", path, message.name)
            for path, c in parts
            for port in c.ports
            for message in port.messages
        ]

    def one_of(self, *makers):
        return self.dice.choice(makers)()

    def ms(self):
        return self.dice.choice(self.lengths) * self.dice.choice([1, 1, 2])

    def sign(self):
        return self.dice.choice(list(COMPARE))

    def order(self):
        return self.dice.choice(["<", "<=", ">", ">="])

    def variable(self):
        path, name = self.dice.choice(self.variables)
        if name != "kept":
            return ("variable", path, name, self.dice.choice(["==", "!=", "<"]), self.dice.randint(1, 2))
        return ("variable", path, name, self.sign(), self.dice.randint(1, 14))

    def fact(self):
        return self.dice.pick((2 * bool(self.states), lambda: self.dice.choice(self.states)), (1, self.variable))

    def field(self):
        dice, message = self.dice, self.dice.choice(self.numbers)
        return dice.pick(
            (5, lambda: ("field", message, self.sign(), dice.choice([0, 1, 2, 3, 6, 11, 13]))),
            (1, lambda: ("copy", *dice.choice(self.variables), self.sign(), message)),
            (0.7, lambda: ("grew", message, self.sign())),
        )

    def condition(self):
        """It keeps its value between steps."""
        return self.dice.pick(
            (6, self.fact),
            (1.5 * bool(self.numbers), self.field),
            (1, lambda: no(self.condition())),
            (1.5, lambda: (self.dice.choice(["and", "or", "or"]), self.condition(), self.condition())),
        )

    def event(self):
        dice = self.dice
        return dice.pick(
            (4 * bool(self.passages), lambda: dice.choice(self.passages)),
            (2 * bool(self.messages), lambda: ("sent", dice.choice(self.messages))),
            (2, lambda: (dice.choice(["rises", "falls"]), self.condition())),
            (0.3 * bool(self.numbers), lambda: ("changes", dice.choice(self.numbers))),
            (1, lambda: ("and", self.event(), self.condition())),
        )

    def atom(self):
        return self.one_of(self.condition, self.event)

    def past(self):
        return self.one_of(
            self.atom,
            lambda: ("previous", self.atom()),
            lambda: ("once", self.atom()),
            lambda: ("since", self.one_of(self.condition, lambda: no(self.event())), self.atom()),
            lambda: no(self.past()),
        )

    def lasting(self):
        """A condition that time alone can turn."""
        dice = self.dice
        return dice.pick(
            (4, lambda: ("for", self.condition(), self.ms())),
            (2, lambda: ("once_within", self.event(), self.ms())),
            (2 * bool(self.messages), lambda: ("age", dice.choice(self.messages), self.order(), self.ms())),
            (bool(self.messages), lambda: ("interval", dice.choice(self.messages), self.order(), self.ms())),
            (1, lambda: ("time", self.order(), self.ms())),
        )

    def invariant(self):
        return self.one_of(
            lambda: ("never", ("and", self.atom(), self.condition())),
            lambda: ("never", ("and", self.condition(), self.condition())),
            lambda: ("implies", self.atom(), self.condition()),
            lambda: ("implies", self.event(), self.past()),
            lambda: ("precedes", self.atom(), self.atom()),
            lambda: ("never", self.lasting()),
            lambda: ("implies", self.atom(), self.lasting()),
            lambda: ("implies", self.lasting(), self.condition()),
        )

    def answer(self):
        dice = self.dice
        captured = bool(self.numbers) * 0.7, lambda: ("as_at_trigger", dice.choice(self.numbers), self.sign())
        return dice.pick((8, self.atom), captured)

    def deadline(self):
        return self.one_of(
            lambda: ("leads_to_within", self.event(), self.answer(), self.ms()),
            lambda: ("leads_to_within", self.event(), self.atom(), self.dice.choice([0, self.ms()])),
            lambda: ("leads_to_within", self.condition(), self.condition(), self.ms()),
            lambda: ("leads_to_within", self.event(), self.lasting(), self.ms()),
            lambda: ("leads_to_within", ("rises", self.lasting()), self.atom(), self.ms()),
            lambda: whenever(self.event(), no(("eventually_within", self.atom(), self.ms()))),
            lambda: ("eventually_within", self.atom(), self.ms()),
        )

    def heartbeat(self):
        """A response is owed from every step at which the condition holds, even from one of an unrelated part."""
        return ("leads_to_within", self.condition(), self.event(), self.ms())

    def delivery(self):
        """What a fault on a link is likely to break."""
        sent = [passage for passage in self.passages if passage[0] == "sends"]
        pairs = [
            (one, other) for one in sent for other in self.passages if other[0] == "receives" and other[2] == one[2]
        ]
        if not pairs:
            return self.deadline()
        pair = self.dice.choice(pairs)
        return self.one_of(lambda: ("leads_to", *pair), lambda: ("leads_to_within", *pair, self.ms()))

    def timed_unbounded(self):
        def deadline():
            return ("eventually_within", self.atom(), self.ms())

        return self.one_of(
            lambda: ("leads_to", self.atom(), self.lasting()),
            lambda: ("leads_to", self.lasting(), self.condition()),
            lambda: ("always", ("eventually", self.lasting())),
            lambda: ("eventually", ("always", self.lasting())),
            lambda: whenever(self.event(), ("until", self.lasting(), self.atom())),
            lambda: whenever(self.event(), ("or", deadline(), ("until", self.condition(), self.atom()))),
            lambda: whenever(self.event(), (self.dice.choice(["and", "or"]), deadline(), deadline())),
            lambda: whenever(self.event(), ("always", ("implies", self.event(), deadline()))),
            lambda: whenever(self.event(), ("eventually_within", ("and", self.event(), deadline()), self.ms())),
            lambda: ("always", ("eventually", ("and", self.event(), deadline()))),
        )

    def future(self, depth):
        if depth == 0:
            return self.dice.pick((5, self.atom), (1, self.past))

        def inner():
            return self.future(self.dice.randrange(depth))

        return self.one_of(
            lambda: (self.dice.choice(["always", "eventually", "eventually", "next"]), inner()),
            lambda: (self.dice.choice(["until", "until", "or", "and", "implies"]), inner(), inner()),
            lambda: no(self.future(depth)),
        )

    def scoped(self):
        scope = self.dice.choice(list(SCOPES))
        return (scope, *(self.atom() for _ in range(SCOPES[scope] + 1)))

    def unbounded(self):
        return self.one_of(
            lambda: ("leads_to", self.atom(), self.atom()),
            lambda: ("leads_to", self.event(), self.answer()),
            lambda: ("always", ("eventually", self.atom())),
            lambda: ("eventually", self.one_of(self.atom, lambda: ("always", self.condition()))),
            lambda: ("implies", *(("always", ("eventually", self.atom())) for _ in range(2))),
            lambda: whenever(self.atom(), self.future(2)),
            lambda: self.future(3),
            self.scoped,
        )

    def branching(self, depth):
        dice = self.dice
        if depth == 0:
            return self.fact() if dice.chance(0.7) else no(self.fact())

        def inner():
            return self.branching(dice.randrange(depth))

        return dice.pick(
            (6, lambda: (dice.choice(["AX", "EX", "AF", "EF", "AG", "EG"]), inner())),
            (2, lambda: (dice.choice(["AU", "EU"]), inner(), inner())),
            (2 * (depth > 1), lambda: ("AG", ("implies", self.fact(), self.branching(depth - 1)))),
            (depth > 1, lambda: (dice.choice(["and", "or"]), self.branching(depth - 1), inner())),
        )

    def ctl(self):
        return ("ctl", self.branching(self.dice.randint(1, 3)))

    def requirements(self, times):
        """By id, which starts with the kind of formula."""
        kinds = {
            "INV": (self.invariant, 4),
            "DUE": (self.deadline, 3),
            "LINK": (self.delivery, 1),
            "BEAT": (self.heartbeat, 1),
            "LTL": (self.unbounded, 4),
            "MIX": (self.timed_unbounded, 2),
            "CTL": (self.ctl, 3),
        }
        return {f"{kind}-{n + 1}": draw() for kind, (draw, count) in kinds.items() for n in range(count * times)}

    def add_guarantees(self):
        """Gives their formulas, by id."""
        formulas = {}
        for path, component in self.parts:
            for port in [port for port in component.outputs if self.is_only_source(component, port)][:1]:
                clause, formula = self.guarantee(path, component, port)
                component.contract.append(clause)
                formulas[f"contract {path} #{len(component.contract)}"] = formula
        return formulas

    def is_only_source(self, component, port):
        """Then what `M.x` says is what the contract speaks of."""
        message = port.messages[0]
        ports = [other for _, c in self.parts for other in c.outputs if message in other.messages]
        return has_number(message) and ports == [port] and not any(message in p.messages for p in component.inputs)

    def guarantee(self, path, component, port):
        message, sign, constant = port.messages[0].name, self.sign(), self.dice.randint(1, 3)
        clause = f"guarantee {port.name}.{port.messages[0].name}.x {sign} {constant}"
        sends, fits = ("sends", path, message), ("field", message, sign, constant)
        if len(component.inputs) != 1 or len(component.inputs[0].messages) != 1 or self.dice.chance(0.4):
            return clause, ("implies", sends, fits)
        asked, ms = component.inputs[0], self.ms()
        formula = ("leads_to_within", ("receives", path, asked.messages[0].name), ("and", sends, fits), ms)
        return f"{clause} within {ms}ms after {asked.name}", formula
