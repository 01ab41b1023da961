"""What a formula means on a whole trace, straight from its definition: no state, no timers, nothing skipped.

A formula is a tuple of its operator and its operands. For each observation, evaluation gives the time by which the
formula is known to hold there, and the time by which it is known not to. Something unknown has neither.
"""

from dataclasses import dataclass
from math import inf

AT_END = 10**9  # Settled only by the end of the trace, as `always` is.
FALSE, UNKNOWN, TRUE = 0, 1, 2
NEITHER = (inf, inf)
FUTURE = {"next", "until", "eventually", "always"}


@dataclass
class Observation:
    time: int
    message: str | None
    values: dict  # Of the fields that are known.
    sent_at: dict


def contains(formula, operators):
    return formula[0] in operators or any(contains(f, operators) for f in formula[1:] if isinstance(f, tuple))


def is_steady(formula):
    """Whether it has no event in it, but for those that a `once` has turned into a condition."""
    if formula[0] in ("event", "rises", "falls", "changes", "previous"):
        return False
    return formula[0] == "once" or all(is_steady(f) for f in formula[1:] if isinstance(f, tuple))


def truth(holds):
    return TRUE if holds else FALSE


def both(a, b):
    return max(a[0], b[0]), min(a[1], b[1])


def either(a, b):
    return min(a[0], b[0]), max(a[1], b[1])


class Trace:
    def __init__(self, observations, captured=None):
        self.at = observations
        self.captured = captured
        self.cache = {}

    def past(self, formula, i):
        """Kleene's truth of a formula that does not look ahead."""
        if (formula, i) not in self.cache:
            self.cache[formula, i] = getattr(self, "past_" + formula[0])(i, *formula[1:])
        return self.cache[formula, i]

    def past_event(self, i, message):
        return truth(self.at[i].message == message)

    def past_is(self, i, field, value):
        return truth(self.at[i].values[field] == value) if field in self.at[i].values else UNKNOWN

    def past_as_at_trigger(self, i, field):
        return self.past_is(i, field, self.captured[field]) if field in self.captured else UNKNOWN

    def past_older(self, i, message, duration):
        now = self.at[i]
        if message in now.sent_at:
            return truth(now.time - now.sent_at[message] >= duration)
        return TRUE if now.time >= duration else UNKNOWN

    def past_not(self, i, a):
        return TRUE - self.past(a, i)

    def past_and(self, i, a, b):
        return min(self.past(a, i), self.past(b, i))

    def past_or(self, i, a, b):
        return max(self.past(a, i), self.past(b, i))

    def past_implies(self, i, a, b):
        return max(TRUE - self.past(a, i), self.past(b, i))

    def past_rises(self, i, a):
        return TRUE - self.last_known(a, i) if self.past(a, i) == TRUE else self.past(a, i)

    def past_falls(self, i, a):
        return self.last_known(a, i) if self.past(a, i) == FALSE else TRUE - self.past(a, i)

    def last_known(self, a, i):
        return next((self.past(a, j) for j in reversed(range(i)) if self.past(a, j) != UNKNOWN), FALSE)

    def past_changes(self, i, field):
        if field not in self.at[i].values:
            return UNKNOWN
        earlier = [o.values[field] for o in self.at[:i] if field in o.values]
        return truth(earlier and earlier[-1] != self.at[i].values[field])

    def past_previous(self, i, a):
        return self.past(a, i - 1) if i > 0 else FALSE

    def past_for(self, i, a, duration):
        if duration == 0:
            return self.past(a, i)
        start = self.at[i].time - duration
        first = max((j for j in range(i + 1) if self.at[j].time <= start), default=None)
        before_the_trace = UNKNOWN if self.past(a, 0) == UNKNOWN else FALSE
        least = min(self.past(a, j) for j in range(first or 0, i + 1))
        return min(least, before_the_trace) if first is None else least

    def past_once(self, i, a, within):
        def held_until(j):
            return self.at[min(j + 1, i) if is_steady(a) else j].time

        return max(self.past(a, j) for j in range(i + 1) if within is None or self.at[i].time - held_until(j) <= within)

    def past_since(self, i, a, b):
        best, held = FALSE, TRUE
        for j in reversed(range(i + 1)):
            best = max(best, min(held, self.past(b, j)))
            held = min(held, self.past(a, j))
        return best

    def settled(self, formula, i):
        """When it is known to hold at observation i, and when it is known not to."""
        if not contains(formula, FUTURE):
            now = self.at[i].time
            return {TRUE: (now, inf), FALSE: (inf, now), UNKNOWN: NEITHER}[self.past(formula, i)]
        if ("future", formula, i) not in self.cache:
            self.cache["future", formula, i] = getattr(self, "future_" + formula[0])(i, *formula[1:])
        return self.cache["future", formula, i]

    def future_not(self, i, a):
        return self.settled(a, i)[::-1]

    def future_and(self, i, a, b):
        return both(self.settled(a, i), self.settled(b, i))

    def future_or(self, i, a, b):
        return either(self.settled(a, i), self.settled(b, i))

    def future_implies(self, i, a, b):
        return either(self.future_not(i, a), self.settled(b, i))

    def future_next(self, i, a):
        return self.settled(a, i + 1) if i + 1 < len(self.at) else NEITHER

    def future_until(self, i, a, b):
        result = (inf, AT_END)
        for j in reversed(range(i, len(self.at))):
            result = either(self.settled(b, j), both(self.settled(a, j), result))
        return result

    def future_eventually(self, i, a, within):
        deadline = inf if within is None else self.at[i].time + within
        result = (inf, AT_END) if within is None else (inf, deadline if deadline <= self.at[-1].time else inf)
        for j in range(i, len(self.at)):
            if self.at[j].time <= deadline:
                result = either(result, self.settled(a, j))
        return result

    def future_always(self, i, a):
        return self.future_eventually(i, ("not", a), None)[::-1]


def text(formula):
    """In Arche, with every operand in parentheses."""
    operator, *operands = formula
    shown = [f"({text(f)})" if isinstance(f, tuple) else f for f in operands]
    if operator in ("once", "eventually"):
        return f"{operator} {shown[0]}" + ("" if shown[1] is None else f" within {shown[1]}ns")
    forms = {
        "event": "{}",
        "is": "{}.v == {}",
        "as_at_trigger": "{0}.v == trigger({0}.v)",
        "older": "age({}) >= {}ns",
        "changes": "changes({}.v)",
        "rises": "rises{}",
        "falls": "falls{}",
        "for": "{} for {}ns",
    }
    default = f"{operator} {{}}" if len(shown) == 1 else f"{{}} {operator} {{}}"
    return forms.get(operator, default).format(*shown)
