"""Draws models that are small enough to search naively."""

from dataclasses import dataclass, field

from random_models import FEATURES, TINY, Size, generate
from random_models import description as d
from random_models.expressions import op

from .past import COMPARE

COUNT, KEPT, X = d.Name("n"), d.Name("kept"), d.FieldOfTrigger("x")

BEYOND_US = {"tasks", "reals", "counters", "errors", "prints", "requirements", "cases", "faults"}
ROOMIER = Size(parts=3, messages=2, states=5, variables=2, actions=1, depth=1, bits=2, ms=3)


@dataclass
class Drawn:
    model: d.Model
    assumed: dict = field(default_factory=dict)  # By input port, a test of its message's first field.
    lengths: tuple = (1, 2, 3)  # Of its durations, for the formulas to draw from.


def has_number(message):
    return bool(message and message.fields and isinstance(message.fields[0].type, d.Int))


def draw_intricate(dice):
    """From the simulator's generator: narrow fields, but all that a machine and its actions can do."""
    features = {feature for feature in sorted(FEATURES - BEYOND_US) if dice.chance(0.6)}
    model = generate(dice.random(), features, dice.choice([TINY, ROOMIER]))
    for holder in [model.system, *(part.component for _, part in model.system.all_parts())]:
        for link in holder.links:
            link.queue = dice.randint(1, 2)
        for state in holder.states:
            state.marks = ["pseudo end"] * dice.chance(0.3) + ["progress"] * dice.chance(0.1)
    return Drawn(model)


class Drawer:
    """Draws plain machines, with what a checker takes shortcuts on: wide inputs, long waits, unrelated parts."""

    def __init__(self, dice, redundancy):
        """`redundancy` is the chance that a link has a twin, so that it takes two faults to cut it."""
        self.redundancy, self.twins = redundancy, []
        self.dice = dice
        self.drawn = Drawn(d.Model([], [], d.Component("Top")))
        self.model, self.system = self.drawn.model, self.drawn.model.system
        # Long durations let a checker jump over time, and even ones let it take a longer tick.
        self.drawn.lengths = dice.choice([[1, 2, 3]] * 4 + [[1, 2, 5, 7], [2, 4], [3, 4, 6]])
        self.timers = dice.choice([0, 1, 1, 2])

    def ms(self):
        return self.dice.choice(self.drawn.lengths)

    def draw(self):
        dice = self.dice
        parts = [d.Part(name, d.Component(name.upper() * 2)) for name in "abc"[: dice.choice([2, 2, 3])]]
        self.system.parts = parts
        self.wire(parts)
        for part in parts:
            Writer(self, part.component).write()
        if dice.chance(0.15):
            self.wrap(dice.choice(parts))
        self.add_assumptions()
        self.add_failure_modes()
        return self.drawn

    # Structure

    def message(self, prefix, type, period_ms=0):
        fields = [d.Field("x", type), *[d.Field("y", d.BOOL)] * self.dice.chance(0.1)] if type else []
        self.model.messages.append(d.Message(self.dice.name(prefix), tuple(fields), period_ms))
        return self.model.messages[-1]

    def port(self, part, is_input, messages):
        stale_ms = self.ms() if is_input and self.timers and self.dice.chance(0.25) else 0
        part.component.ports.append(d.Port(self.dice.name("i" if is_input else "o"), is_input, messages, stale_ms))
        return part.component.ports[-1]

    def add_input(self, part):
        dice = self.dice
        type = dice.choice([None, None, d.Int(4), d.Int(4), d.Int(5), d.Int(6, range=(3, 20)), d.Int(6)])
        message = self.message("I", type, self.ms() if dice.chance(0.35) else 0)
        others = [self.message("I", None)] if not message.period_ms and dice.chance(0.2) else []
        self.port(part, True, [message, *others])

    def add_output(self, part):
        dice = self.dice
        type = dice.choice([None, None, d.Int(2), d.Int(2, range=(0, 2)), d.Int(6), d.Int(6, range=(0, 12))])
        others = [self.message("M", None)] if dice.chance(0.15) else []
        return self.port(part, False, [self.message("M", type), *others])

    def join(self, sender, receiver):
        dice, outputs = self.dice, sender.component.outputs
        source = dice.choice(outputs) if outputs and dice.chance(0.4) else self.add_output(sender)
        targets = [self.port(receiver, True, source.messages) for _ in range(1 + dice.chance(self.redundancy))]
        for target in targets:
            self.system.links.append(self.link(d.End(sender.name, source.name), d.End(receiver.name, target.name)))
        if len(targets) > 1:
            self.twins = [d.Fault("drop", receiver.name, target.name) for target in targets]

    def link(self, source, target):
        dice = self.dice
        ends = dice.pick((3, lambda: (0, 0)), (1, lambda: (0, self.ms())), (2, lambda: (self.ms(), self.ms())))
        return d.Link(source, target, tuple(sorted(ends)), dice.choice([1, 1, 2]), dice.chance(0.4))

    def wire(self, parts):
        """A third part is often upstream or downstream of the others only, or apart from them."""
        dice = self.dice
        for sender in parts:
            for receiver in parts:
                usual = 0.85 if (sender.name, receiver.name) == ("a", "b") else 0.5 / (len(parts) - 1)
                if sender is not receiver and dice.chance(usual):
                    self.join(sender, receiver)
        for part in parts:
            if dice.chance(0.6 if part is parts[0] else 0.12):
                self.add_input(part)
            if dice.chance(0.2):
                self.add_output(part)

    def wrap(self, part):
        """Puts the part's behaviour inside a composite that has the same ports."""
        inner, box = part.component, d.Component("Box")
        box.parts, part.component = [d.Part("inner", inner)], box
        for port in inner.ports:
            box.ports.append(d.Port(port.name, port.is_input, port.messages))
            ends = [d.End(None, port.name), d.End("inner", port.name)]
            box.links.append(self.link(*ends if port.is_input else reversed(ends)))

    def add_assumptions(self):
        for part in self.system.parts:
            for port in part.component.inputs:
                is_open = port.messages[0].name.startswith("I")
                if is_open and len(port.messages) == 1 and has_number(port.messages[0]) and self.dice.chance(0.3):
                    self.assume(part.component, port, self.dice.choice(["<", ">=", "!="]), self.dice.randint(4, 12))

    def assume(self, component, port, sign, constant):
        component.contract.append(f"assume {port.name}.x {sign} {constant}")
        self.drawn.assumed[port] = lambda value: COMPARE[sign](value, constant)

    def possible_faults(self):
        for path, part in self.system.all_parts():
            yield d.Fault("freeze", path)
            for port in [] if part.component.parts else part.component.ports:
                yield d.Fault("drop", path, port.name)
                if has_number(port.messages[0]):
                    yield d.Fault("stuck", path, port.name, stuck={"x": d.Const(3)})

    def add_failure_modes(self):
        possible = list(self.possible_faults())
        twins = [fault for fault in possible if fault in self.twins]
        others = [fault for fault in possible if fault not in twins]
        chosen = twins + self.dice.sample(others, min(3 - len(twins), len(others)))
        self.model.failure_modes = {f"FM-{number}": fault for number, fault in enumerate(chosen, 1)}


class Writer:
    """Draws what one part does. It has a small counter `n`, and may keep a field in `kept`."""

    def __init__(self, drawer, component):
        self.drawer, self.dice, self.component = drawer, drawer.dice, component
        self.keeps = any(has_number(port.messages[0]) for port in component.inputs) and self.dice.chance(0.3)
        self.spontaneity = self.dice.choice([0, 1, 3])

    def write(self):
        dice, component = self.dice, self.component
        component.variables = [d.Variable("n", d.Int(2, range=(0, 2))), *[d.Variable("kept", d.Int(6))] * self.keeps]
        if dice.chance(0.2 * self.drawer.timers):
            component.functions.append(d.Function("beat", body=self.actions(None, 1), every_ms=self.drawer.ms()))
        for port in component.inputs:
            if dice.chance(0.4):
                trigger = d.OnMessage(port.name, port.messages[0])
                component.handlers.append(d.Handler(trigger, self.actions(trigger.message, 1)))
        if dice.chance(0.9):
            self.write_machine()

    # Expressions and actions. `message` is the trigger's, if it has one.

    def threshold(self):
        return d.Const(self.dice.choice([0, 1, 2, 3, 5, 7, 9, 12, 15]))

    def wide(self, message):
        return self.dice.choice([X] * 3 * has_number(message) + [KEPT] * self.keeps or [COUNT])

    def condition(self, message):
        dice, sign, wide = self.dice, self.dice.choice(list(COMPARE)), self.wide(message)
        is_wide = wide != COUNT
        return dice.pick(
            (3, lambda: op(dice.choice(["==", "!=", "<"]), COUNT, d.Const(dice.randint(1, 2)))),
            (5 * is_wide, lambda: op(sign, wide, self.threshold())),
            (0.5 * is_wide, lambda: op(sign, self.threshold(), wide)),
            (0.5 * is_wide, lambda: op("in", wide, d.Const(dice.randint(1, 4)), d.Const(dice.randint(4, 9)))),
            (is_wide, lambda: op("==", op("mod", wide, d.Const(dice.choice([2, 7]))), d.Const(1))),
            (is_wide, lambda: op(sign, op("+", wide, COUNT), self.threshold())),
            (is_wide, lambda: op(sign, wide, KEPT if self.keeps else COUNT)),
            (2 * bool(message and len(message.fields) == 2), lambda: d.FieldOfTrigger("y")),
            (0.7, lambda: op(dice.choice(["and", "or"]), self.condition(message), self.condition(message))),
        )

    def value(self, message, type):
        dice, wide = self.dice, self.wide(message)
        return dice.pick(
            (2, lambda: d.Const(dice.randint(0, 3))),
            (2, lambda: COUNT),
            (0.5, lambda: op("+", COUNT, d.Const(1))),
            (6 if type.bits > 2 else 0.2, lambda: wide),
            (1, lambda: op("mod", wide, d.Const(3))),
            (0.5, lambda: op("min", wide, d.Const(3))),
            (0.5 * (type.bits > 2), lambda: op("/", wide, d.Const(4))),
        )

    def send(self, message):
        port = self.dice.choice(self.component.outputs)
        sent = self.dice.choice(port.messages)
        values = {
            f.name: self.condition(message) if f.name == "y" else self.value(message, f.type) for f in sent.fields
        }
        return d.Send(port.name, sent, values)

    def action(self, message):
        dice = self.dice
        return dice.pick(
            (6 * bool(self.component.outputs), lambda: self.send(message)),
            (2, lambda: d.Assign(COUNT, op("mod", op("+", COUNT, d.Const(1)), d.Const(dice.randint(2, 3))))),
            (1, lambda: d.Assign(COUNT, d.Const(dice.randint(0, 2)))),
            (0.3, lambda: d.Assign(COUNT, d.Const(1), "+")),
            (0.3 * has_number(message), lambda: d.Assign(COUNT, dice.choice([X, op("mod", X, d.Const(3))]))),
            (6 * (self.keeps and has_number(message)), lambda: d.Assign(KEPT, X)),
            (0.2, lambda: d.Assert(self.condition(message))),
            (1.5, lambda: d.If(self.condition(message), [self.action(message)])),
        )

    def actions(self, message, probability):
        return [self.action(message) for _ in range(self.dice.choice([1, 1, 2]))] * self.dice.chance(probability)

    # The machine

    def write_machine(self):
        dice = self.dice
        root = self.component.machine = d.State("")
        blocks = dice.pick((8, lambda: [root]), (1, lambda: self.regions(root)), (1.5, lambda: self.nest(root)))
        for block in blocks:
            if not block.children:
                self.fill(block, dice.choice([2, 2, 3]) if len(blocks) == 1 else 2)
        for block in blocks:
            self.connect(block)
        if root.children and not root.has_regions and self.component.inputs and dice.chance(0.15):
            self.component.transitions.append(d.Transition(root, root.children[-1], self.stimulus(), wildcard=True))

    def regions(self, parent):
        parent.children = [d.State(self.dice.name("R"), parent, is_region=True) for _ in range(2)]
        return parent.children

    def nest(self, root):
        self.fill(root, 2)
        outer = self.dice.choice(root.children)
        outer.marks, outer.history = [], self.dice.choice(["", "", "shallow"])
        return [*(self.regions(outer) if self.dice.chance(0.4) else [outer]), root]

    def fill(self, block, count):
        dice = self.dice
        block.children = [d.State(dice.name("S"), block) for _ in range(count)]
        for state in block.children:
            state.marks = ["pseudo end"] * dice.chance(0.3) + ["progress"] * dice.chance(0.12)
            state.entry = self.actions(None, 0.12)

    def connect(self, block):
        """Mostly a ring, so that most states can be reached and left."""
        dice, states = self.dice, block.children
        for state, following in zip(states, states[1:] + states[:1], strict=True):
            targets = [following] * dice.chance(0.9) + [dice.choice([*states, None])] * dice.chance(0.45)
            for target in targets:
                self.add_transition(state, target)

    def stimulus(self):
        port = self.dice.choice(self.component.inputs)
        if port.stale_ms and self.dice.chance(0.45):
            return d.OnStale(port.name)
        return d.OnMessage(self.dice.choice([port.name, None]), self.dice.choice(port.messages))

    def trigger(self, target):
        dice = self.dice
        return dice.pick(
            (5 * bool(self.component.inputs), self.stimulus),
            (1.5 * self.drawer.timers, lambda: d.After(d.Const(self.drawer.ms()))),
            (self.spontaneity + 0.1, lambda: d.Spontaneous(dice.choice(["sometime", "sometime", "maybe"]))),
            (0.3 * self.drawer.timers * bool(target), lambda: None),
        )

    def add_transition(self, source, target):
        dice, trigger = self.dice, self.trigger(target)
        message = trigger.message if isinstance(trigger, d.OnMessage) else None
        transition = d.Transition(source, target, trigger, actions=self.actions(message, 0.65 if target else 1))
        if not trigger:
            transition.guard, transition.debounce_ms = self.condition(None), self.drawer.ms()
        elif dice.chance(0.6 if has_number(message) else 0.2):
            transition.guard = self.condition(message)
        elif not isinstance(trigger, d.Spontaneous) and dice.chance(0.05):
            transition.guard = d.IN_WORDS
        self.component.transitions.append(transition)
