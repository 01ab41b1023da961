"""What a requirement makes of one tick, from the definitions: it keeps whole windows of the past, and lists its debts.

A formula is a tuple of its operator and its operands. A move maps what is chosen to its value: a part to its state, its
inbox to a message or None, a field or a variable to a number. Durations are in ticks.
"""

import operator
from functools import cache

FALSE, UNKNOWN, TRUE = 0, 1, 2
FUTURE = {"next", "until", "eventually", "always", "as_at_trigger"}
RELATIONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
INSIDE = {"B": {"B.X", "B.Y"}}
INVALID = {"GO.x": 3}
PAID, UNPAYABLE = frozenset([frozenset()]), frozenset()


def operands(formula):
    return [f for f in formula[1:] if isinstance(f, tuple)]


@cache
def inside(formula):
    """It and all formulas in it, each after its operands."""
    return tuple(dict.fromkeys([*(g for f in operands(formula) for g in inside(f)), formula]))


@cache
def looks_ahead(formula):
    return any(f[0] in FUTURE for f in inside(formula))


def truth(holds):
    return TRUE if holds else FALSE


def passes(move, message):
    return move.get("OUT", False) if message == "OUT" else move.get("p.inbox") == message


class Present:
    """The truth at one tick of each formula that does not look ahead. `kept` is what the next tick is given."""

    def __init__(self, move, before, formula):
        self.move, self.before, self.kept, self.truths = move, dict(before), {}, {}
        for each in inside(formula):
            if each[0] == "as_at_trigger":
                self.value(each[1])  # A field is kept up to date while nothing is owed, too.
                self.value(each[2])
            elif not looks_ahead(each):
                self.truths[each] = self.judge(each)

    def value(self, name):
        if name == "p.n":
            return self.move[name]
        field = name.removeprefix("prev(").removesuffix(")")
        sent = self.before.get(name, (None, None))
        if passes(self.move, field.split(".")[0]):
            sent = (sent[1] if name != field else None, self.move[field])
        self.kept[name] = sent
        value = sent[0] if name != field else sent[1]
        return None if value == INVALID.get(field) else value

    def window(self, formula, now, length):
        """The last `length` values, fewer near the start."""
        window = (*self.before.get(formula, ()), now)[-length:]
        self.kept[formula] = window[1:] if len(window) == length else window
        return window

    def judge(self, formula):
        of = [self.truths[f] if isinstance(f, tuple) else f for f in formula[1:]]
        return getattr(self, "is_" + formula[0])(formula, *of)

    def is_in(self, _, part, state):
        return truth(self.move[part] in INSIDE.get(state, {state}))

    def is_receives(self, _, part, message):
        return truth(self.move[part + ".inbox"] == message)

    def is_sends(self, _, message):
        return truth(passes(self.move, message))

    def is_compare(self, _, left, relation, right):
        a, b = (self.value(side) if isinstance(side, str) else side for side in (left, right))
        return UNKNOWN if None in (a, b) else truth(RELATIONS[relation](a, b))

    def is_sum(self, _, left, right, total):
        a, b = self.value(left), self.value(right)
        return UNKNOWN if None in (a, b) else truth(a + b == total)

    def is_valid(self, _, field):
        return truth(self.value(field) is not None)

    def is_older(self, formula, message, ticks):
        age, has_come = self.before.get(formula, (-1, False))
        age, has_come = (0, True) if passes(self.move, message) else (min(age + 1, ticks), has_come)
        self.kept[formula] = age, has_come
        return truth(age >= ticks) if has_come or age >= ticks else UNKNOWN

    def is_changes(self, formula, name):
        now, last = self.value(name), self.before.get(formula)
        self.kept[formula] = last if now is None else now
        return UNKNOWN if now is None else truth(last is not None and last != now)

    def is_not(self, _, a):
        return TRUE - a

    def is_and(self, _, a, b):
        return min(a, b)

    def is_or(self, _, a, b):
        return max(a, b)

    def is_implies(self, _, a, b):
        return max(TRUE - a, b)

    def last_known(self, formula, a):
        last = self.before.get(formula, FALSE)
        self.kept[formula] = last if a == UNKNOWN else a
        return last

    def is_rises(self, formula, a):
        last = self.last_known(formula, a)
        return TRUE - last if a == TRUE else a

    def is_falls(self, formula, a):
        last = self.last_known(formula, a)
        return last if a == FALSE else TRUE - a

    def is_previous(self, formula, a):
        self.kept[formula] = a
        return self.before.get(formula, FALSE)

    def is_for(self, formula, a, ticks):
        self.before.setdefault(formula, (UNKNOWN if a == UNKNOWN else FALSE,) * ticks)
        return min(self.window(formula, a, ticks + 1))

    def is_once(self, formula, a, ticks):
        return self.is_since(formula, TRUE, a) if ticks is None else max(self.window(formula, a, ticks + 1))

    def is_since(self, formula, a, b):
        self.kept[formula] = max(b, min(a, self.before.get(formula, FALSE)))
        return self.kept[formula]


def either(a, b):
    """A debt is a set of ways to pay it, and each way a set of things owed from the next tick on."""
    ways = a | b
    return frozenset(way for way in ways if not any(other < way for other in ways))


def both(a, b):
    return either(frozenset(x | y for x in a for y in b), UNPAYABLE)


def owing(*what):
    return frozenset([frozenset([what])])


class Progress:
    def __init__(self, present, horizon):
        self.present, self.horizon = present, horizon

    def asks(self, formula, wanted):
        """What is left to do so that the formula is `wanted` at this tick. What is unknown breaks nothing."""
        kind, *of = formula
        if kind == "as_at_trigger":
            return self.same_value(of[0], self.present.value(of[1]), of[2])
        if not looks_ahead(formula):
            return UNPAYABLE if self.present.truths[formula] == truth(not wanted) else PAID
        if kind == "not":
            return self.asks(of[0], not wanted)
        if kind == "next":
            return owing("asks", of[0], wanted)
        if kind in ("and", "or", "implies"):
            join = both if (kind == "and") == wanted else either
            return join(self.asks(of[0], wanted != (kind == "implies")), self.asks(of[1], wanted))
        ticks = None if kind == "until" else of[1]
        waits = (kind == "always") != wanted
        return self.goes_on(formula, wanted, self.horizon if waits and ticks is None else ticks)

    def goes_on(self, formula, wanted, ticks):
        waits = (formula[0] == "always") != wanted
        if ticks == 0:
            later = UNPAYABLE if waits else PAID
        else:
            later = owing("goes_on", formula, wanted, None if ticks is None else ticks - 1)
        if formula[0] == "until":
            later = (both if waits else either)(self.asks(formula[1], wanted), later)
        return (either if waits else both)(self.asks(operands(formula)[-1], wanted), later)

    def same_value(self, name, kept, ticks):
        """`eventually name == trigger(...) within ticks`"""
        now = self.present.value(name)
        if None in (now, kept) or now == kept:
            return PAID
        return owing("same_value", name, kept, ticks - 1) if ticks > 0 else UNPAYABLE


def first_state(formula):
    return frozenset(), owing("asks", formula, True)


@cache
def step(formula, horizon, state, move):
    """The requirement's state after the move, which is given as pairs; None if that breaks it."""
    before, debt = state
    present = Present(dict(move), before, formula)
    progress = Progress(present, horizon)
    left = UNPAYABLE
    for way in debt:
        rest = PAID
        for method, *arguments in way:
            rest = both(rest, getattr(progress, method)(*arguments))
        left = either(left, rest)
    return (frozenset(present.kept.items()), left) if left else None
