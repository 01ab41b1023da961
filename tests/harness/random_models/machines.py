"""Draws a component's states and transitions."""

from . import description as d
from .actions import BURN, HAS_FUEL
from .expressions import op

MAX_NESTING = 4


def draw_states(dice):
    """The tree alone, since actions may name any state in it."""
    root = d.State("")
    fill(dice, root, dice.randint(2, dice.size.states))
    return root


def fill(dice, state, budget):
    if budget >= 3 and not state.is_region and dice.chance(0.45 if state.parent else 0.25, "regions"):
        count = 3 if budget >= 6 and dice.chance(0.3) else 2
        state.children = [d.State(dice.name("R"), state, is_region=True) for _ in range(count)]
        for region in state.children:
            fill(dice, region, max(2, budget // count))
    else:
        fill_with_states(dice, state, budget)
    if state.parent and dice.chance(0.5, "history"):
        state.history = dice.choice(["shallow", "deep"])


def fill_with_states(dice, state, budget):
    nests = dice.has("hierarchy") and len(state.ancestors) < MAX_NESTING
    count = dice.randint(2, min(3, budget)) if nests else budget
    state.children = [d.State(dice.name("S"), state) for _ in range(count)]
    dice.choice(state.children).marked_initial = dice.chance(0.3)
    left = budget - count
    for child in dice.sample(state.children, count):
        if left >= 2:
            share = dice.choice([left, dice.randint(2, left)])
            fill(dice, child, share)
            left -= share


def inner_first(state):
    return [inner for child in state.children for inner in inner_first(child)] + [state]


def joins_regions(one, other):
    around_both = next(state for state in [one, *one.ancestors] if state in [other, *other.ancestors])
    return around_both.has_regions and around_both not in (one, other)


def stimulus(dice, component):
    """A trigger that a handler may have too, or None if the component has none."""
    options = [d.OnEvent(event) for event in component.events]
    for port in component.inputs:
        options += [d.OnMessage(port.name, None)] + [d.OnStale(port.name)] * bool(port.stale_ms)
        options += [d.OnMessage(name, message) for message in port.messages for name in (None, port.name)]
    return dice.choice(options) if options else None


class MachineWriter:
    def __init__(self, writer):
        self.writer, self.dice, self.component = writer, writer.dice, writer.component
        self.root, self.transitions = self.component.machine, self.component.transitions

    def write(self):
        for state in [self.root, *self.root.descendants]:
            self.add_entry_and_exit(state)
            if state.children and not state.has_regions and self.dice.chance(0.35, "wildcards"):
                self.add(state, self.dice.choice(self.targets(state)), stimulus(self.dice, self.component), True)
        choices = [state for state in self.component.states if self.may_be_choice(state)][:1]
        for state in self.component.states:
            if state in choices:
                self.add_choice(state)
            else:
                self.add_transitions_from(state)
        blocks = inner_first(self.root)
        self.transitions.sort(key=lambda transition: blocks.index(transition.block))

    def add_entry_and_exit(self, state):
        writer = self.writer.reacting_to(None)
        state.entry = writer.announced(f"+{state.name}", 0.3)
        state.exit = writer.announced(f"-{state.name}", 0.2) if state.parent else []

    def targets(self, source):
        return [state for state in self.component.states if not joins_regions(source, state)]

    def may_be_choice(self, state):
        return not state.children and self.dice.has("eventless") and self.dice.chance(0.1, "else")

    def add_choice(self, state):
        """A state that is left at once. A machine has one at most, and it leads to a sibling, so it cannot loop."""
        siblings = [sibling for sibling in state.parent.children if sibling is not state]
        writer = self.writer.reacting_to(None)
        for guard in self.dice.sample([d.ELSE, writer.scope.condition(1)], 2):
            actions = writer.announced(self.dice.name("t"), 0.5)
            self.transitions.append(d.Transition(state, self.dice.choice(siblings), None, guard, actions))

    def add_transitions_from(self, state):
        dice, siblings = self.dice, state.parent.children
        # A ring through each block keeps every state within reach.
        next_in_ring = siblings[(siblings.index(state) + 1) % len(siblings)]
        if dice.chance(0.8, "after"):
            actions = self.writer.announced(dice.name("t"), 0.7)
            self.transitions.append(d.Transition(state, next_in_ring, self.timer(state), actions=actions))
        else:
            self.add(state, next_in_ring, stimulus(dice, self.component) or self.trigger(state))
        for _ in range(dice.randint(0, dice.size.actions)):
            target = None if dice.chance(0.6 if state.children else 0.3) else dice.choice(self.targets(state))
            self.add(state, target, self.contested(state) or self.trigger(state))

    def contested(self, state):
        """Now and then, a trigger that another transition has, so that priority matters."""
        taken = [t.trigger for t in self.transitions if isinstance(t.trigger, d.OnMessage | d.OnEvent | d.OnStale)]
        taken += [
            t.trigger for t in self.transitions if t.source is state and isinstance(t.trigger, d.After) and t.guard
        ]
        return self.dice.choice(taken[-4:]) if taken and self.dice.chance(0.4) else None

    def timer(self, state):
        """Whether a computed duration is "the same" as another is left open, so it stands alone."""
        others = [t.trigger for t in self.transitions if t.source is state and isinstance(t.trigger, d.After)]
        if others and not isinstance(others[0].ms, d.Const):
            return others[0]
        if state.children:
            # An outer state should outlast some of the timers inside it.
            return d.After(d.Const(self.dice.ms() + self.dice.ms() + self.dice.size.ms))
        return d.After(d.Const(self.dice.ms()) if others else self.writer.scope.ms())

    def trigger(self, state):
        dice, outside = self.dice, stimulus(self.dice, self.component)
        return dice.pick(
            (8 * bool(outside), lambda: outside),
            (2 * dice.has("after"), lambda: self.timer(state)),
            (1.5 * dice.has("spontaneous"), lambda: d.Spontaneous(dice.choice(["sometime", "maybe"]))),
            (2 * (dice.has("eventless") or dice.has("debounce")) or 1e-9, lambda: None),
        )

    def add(self, source, target, trigger, wildcard=False):
        dice, writer = self.dice, self.writer.reacting_to(trigger)
        transition = d.Transition(source, target, trigger, wildcard=wildcard)
        if isinstance(trigger, d.Spontaneous) and not self.can_be_named(transition):
            return
        transition.actions = writer.announced(dice.name("t"), 0.7)
        transition.preempts = not isinstance(trigger, d.After | d.Spontaneous) and dice.chance(0.15, "preempts")
        if trigger:
            self.add_guard(transition, writer.scope)
        elif dice.chance(0.5, "debounce"):
            transition.guard, transition.debounce_ms = writer.scope.condition(1), dice.ms()
        elif dice.has("eventless"):
            transition.guard = op("and", HAS_FUEL, writer.scope.condition(1))
            # An exit may have burnt the last of it since the guard.
            transition.actions.insert(0, d.If(HAS_FUEL, [BURN]))
        else:
            return
        self.transitions.append(transition)

    def can_be_named(self, new):
        """`fire` names a transition by its ends."""
        ends = [(t.source, t.target) for t in self.transitions if isinstance(t.trigger, d.Spontaneous)]
        return new.target and (new.source, new.target) not in ends

    def add_guard(self, new, scope):
        dice = self.dice
        rivals = [t for t in self.transitions if (t.source, t.trigger, t.wildcard) == (new.source, new.trigger, False)]
        may_be_else = rivals and all(t.guard != d.ELSE for t in rivals) and not isinstance(new.trigger, d.Spontaneous)
        if may_be_else and dice.chance(0.5, "else"):
            new.guard, new.preempts = d.ELSE, False
        elif dice.chance(0.03, "words"):
            new.guard = d.IN_WORDS
        elif dice.chance(0.9 if new.preempts or (new.target and new.source.children) else 0.45):
            new.guard = scope.condition(dice.size.depth)
            if isinstance(new.trigger, d.OnMessage | d.OnEvent) and dice.chance(0.25, "debounce"):
                new.debounce_ms = dice.ms()
