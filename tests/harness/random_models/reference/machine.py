"""A running state machine: priority, what is left and entered, history, `after` and debounced guards."""

from .. import description as d
from .evaluation import Frame


def reads_fields(expression):
    match expression:
        case d.FieldOfTrigger():
            return True
        case d.Op(_, inner) | d.Call(_, inner):
            return any(map(reads_fields, inner))
        case d.Cast(_, inner) | d.Item(_, inner):
            return reads_fields(inner)
    return False


def related(one, other):
    return one is other or one in other.ancestors or other in one.ancestors


def holds(state, target):
    return target and state in [target, *target.ancestors]


class Machine:
    def __init__(self, part):
        self.part, self.root, self.transitions = part, part.component.machine, part.component.transitions
        self.active = set()
        self.last_active = {}  # The child, by its parent.
        self.crossed = set()  # What the trigger on offer has left or entered so far.
        self.debouncing = set()  # Transitions whose condition is true.
        self.debounced = set()  # Those for which it has been so for long enough.

    def start(self):
        if self.root:
            self.enter(self.root, None, False)

    def active_children(self, state):
        return [child for child in state.children if child in self.active]

    def innermost(self):
        return [state for state in self.part.component.states if state in self.active and not state.children]

    # Priority

    def written(self, source, wildcard, preempts):
        own = [t for t in self.transitions if t.source is source and (t.wildcard, t.preempts) == (wildcard, preempts)]
        return sorted(own, key=lambda transition: transition.guard == d.ELSE)

    def outermost_first(self, state):
        inside = [t for child in self.active_children(state) for t in self.outermost_first(child)]
        return self.written(state, False, True) + self.written(state, True, True) + inside

    def innermost_first(self, state):
        inside = [t for child in self.active_children(state) for t in self.innermost_first(child)]
        return inside + self.written(state, True, False) + self.written(state, False, False)

    def by_priority(self):
        return self.outermost_first(self.root) + self.innermost_first(self.root) if self.root else []

    def is_at_target(self, transition):
        return transition.wildcard and transition.target in self.active

    def is_enabled(self, transition, fields):
        if self.is_at_target(transition):
            return False
        if transition.debounce_ms and transition not in self.debounced:
            return False
        if transition.guard in (None, d.ELSE, d.IN_WORDS):
            return transition.guard != d.IN_WORDS
        return Frame(self.part, fields).value(transition.guard)

    def offer(self, takes, fields):
        """`takes` says whether the stimulus is a transition's trigger."""
        candidates, sources = [t for t in self.by_priority() if takes(t)], []
        for transition in candidates:
            if transition.debounce_ms and reads_fields(transition.guard):
                self.test_debounced(transition, fields)
        self.crossed = set()
        for transition in candidates:
            ruled_out = transition.source in self.crossed or any(related(transition.source, s) for s in sources)
            if not ruled_out and self.is_enabled(transition, fields):
                self.fire(transition, fields)
                sources.append(transition.source)

    def first_without_trigger(self):
        return next((t for t in self.by_priority() if t.trigger is None and self.is_enabled(t, {})), None)

    def spontaneous(self):
        with self.part.errors_ignored():
            return [t for t in self.by_priority() if isinstance(t.trigger, d.Spontaneous) and self.is_enabled(t, {})]

    # Firing

    def fire(self, transition, fields):
        self.part.world.fired.append(transition)
        source, target = transition.source, transition.target
        if transition.trigger is None:
            self.forget_debounced(transition)
        if not target:
            Frame(self.part, fields).run(transition.actions)
            return
        around_source = [source] * transition.wildcard + source.ancestors
        kept = next(state for state in around_source if state in target.ancestors)
        self.leave_below(kept)
        Frame(self.part, fields).run(transition.actions)
        self.enter_below(kept, target, False)

    def go_to(self, target):
        kept = next(state for state in target.ancestors if state in self.active)
        self.leave_below(kept)
        self.enter_below(kept, target, False)

    def leave_below(self, parent):
        for state in reversed(self.active_children(parent)):
            self.leave_below(state)
            Frame(self.part).run(state.exit)
            self.active.remove(state)
            self.crossed.add(state)
            self.last_active[parent] = state
            for transition in self.transitions:
                if transition.source is state:
                    self.part.cancel((state, transition.trigger))
                    self.forget_debounced(transition)

    def enter(self, state, target, deep):
        self.active.add(state)
        self.crossed.add(state)
        Frame(self.part).run(state.entry)
        self.start_timers(state)
        self.enter_below(state, target, deep or state.history == "deep")

    def enter_below(self, state, target, deep):
        if state.children:
            for child in state.children if state.has_regions else [self.child_to_enter(state, target, deep)]:
                self.enter(child, target, deep and not holds(child, target))

    def child_to_enter(self, state, target, deep):
        for child in state.children:
            if holds(child, target):
                return child
        remembers = deep or state.history or (state.is_region and state.parent.history)
        if remembers and state in self.last_active:
            self.part.world.restored.append(state)
            return self.last_active[state]
        return next((child for child in state.children if child.marked_initial), state.children[0])

    # Time

    def start_timers(self, state):
        afters = [t.trigger for t in self.transitions if t.source is state and isinstance(t.trigger, d.After)]
        for after in dict.fromkeys(afters):
            self.start_timer(state, after)

    def start_timer(self, state, after):
        def ring():
            self.offer(lambda t: t.source is state and t.trigger == after, {})

        self.part.set_timer((state, after), Frame(self.part).value(after.ms), ring)

    def end_step(self):
        for transition in self.transitions:
            if transition.debounce_ms and transition.source in self.active and not reads_fields(transition.guard):
                self.test_debounced(transition, {})

    def test_debounced(self, transition, fields):
        if self.is_at_target(transition) or not Frame(self.part, fields).value(transition.guard):
            self.forget_debounced(transition)
        elif transition not in self.debouncing:
            self.debouncing.add(transition)
            self.part.set_timer(transition, transition.debounce_ms, lambda: self.debounced.add(transition))

    def forget_debounced(self, transition):
        self.debouncing.discard(transition)
        self.debounced.discard(transition)
        self.part.cancel(transition)
