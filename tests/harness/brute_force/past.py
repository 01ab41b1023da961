"""Kleene's truth of the formulas that do not look ahead, one observation at a time.

Time is counted in half milliseconds, so that there is a moment between two instants at which `age(M) > D` turns true.
"""

import operator
from typing import NamedTuple

from .formulas import inside, message_read

FALSE, UNKNOWN, TRUE = 0, 1, 2
PER_MS = 2
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Observation(NamedTuple):
    facts: dict  # Whether a part is in a state, and its variables' values, by the start of an atom.
    events: frozenset = frozenset()
    sent: dict = {}  # By message, its first field. Only those that are new at this observation.
    elapsed: int = 0


def truth(holds):
    return TRUE if holds else FALSE


def compared(left, op, right):
    return UNKNOWN if left is None or right is None else truth(COMPARE[op](left, right))


def aged(clock, elapsed, ms):
    """A clock stops once it is past the duration that it is compared with. None is one that does not run."""
    return None if clock is None else min(clock + elapsed, ms * PER_MS + 1)


class Judge:
    """Each method takes what its formula kept, None at first, and gives its truth and what to keep."""

    def __init__(self, formulas):
        self.formulas = list(dict.fromkeys(f for formula in formulas for f in inside(formula)))
        self.blank = (None,) * len(self.formulas)

    def observe(self, memory, now):
        self.now, truths, kept = now, {}, []
        for formula, old in zip(self.formulas, memory, strict=True):
            operands = [truths[f] if isinstance(f, tuple) else f for f in formula[1:]]
            if name := message_read(formula):
                old = self.last_two(old, name)
            truths[formula], new = getattr(self, "is_" + formula[0])(old, *operands)
            kept.append(new)
        return truths, tuple(kept)

    def last_two(self, old, name):
        before, latest = old or (None, None)
        return (latest, self.now.sent[name]) if name in self.now.sent else (before, latest)

    def is_in(self, _, part, state):
        return truth(self.now.facts["in", part, state]), None

    def is_variable(self, _, part, name, op, constant):
        return compared(self.now.facts["variable", part, name], op, constant), None

    def is_field(self, values, _, op, constant):
        return compared(values[1], op, constant), (None, values[1])

    def is_copy(self, values, part, name, op, _):
        return compared(self.now.facts["variable", part, name], op, values[1]), (None, values[1])

    def is_grew(self, values, _, op):
        return compared(values[1], op, values[0]), values

    def is_changes(self, values, message):
        changed = message in self.now.sent and values[0] not in (None, values[1])
        return UNKNOWN if values[1] is None else truth(changed), (None, values[1])

    def is_step(self, _):
        return truth(("step",) in self.now.events), None

    def is_sent(self, _, message):
        return truth(("sent", message) in self.now.events), None

    def is_sends(self, _, part, message):
        return truth(("sends", part, message) in self.now.events), None

    def is_receives(self, _, part, message):
        return truth(("receives", part, message) in self.now.events), None

    def is_time(self, clock, op, ms):
        clock = aged(clock or 0, self.now.elapsed, ms)
        return compared(clock, op, ms * PER_MS), clock

    def is_age(self, old, message, op, ms):
        """Before the first message, its age is at least the run's."""
        came, clock = (True, 0) if message in self.now.sent else old or (False, 0)
        clock = 0 if message in self.now.sent else aged(clock, self.now.elapsed, ms)
        least, most = compared(clock, op, ms * PER_MS), compared(ms * PER_MS + 1, op, ms * PER_MS)
        return least if came or least == most else UNKNOWN, (came, clock)

    def is_interval(self, old, message, op, ms):
        gap, clock = old or (None, None)
        clock = aged(clock, self.now.elapsed, ms)
        gap, clock = (clock, 0) if message in self.now.sent else (gap, clock)
        return compared(gap, op, ms * PER_MS), (gap, clock)

    def is_not(self, _, a):
        return TRUE - a, None

    def is_surely(self, _, a):
        return truth(a == TRUE), None

    def is_and(self, _, *operands):
        return min(operands), None

    def is_or(self, _, *operands):
        return max(operands), None

    def is_implies(self, _, a, b):
        return max(TRUE - a, b), None

    def is_rises(self, last_known, a):
        return TRUE - (last_known or FALSE) if a == TRUE else a, last_known if a == UNKNOWN else a

    def is_falls(self, last_known, a):
        return (last_known or FALSE) if a == FALSE else TRUE - a, last_known if a == UNKNOWN else a

    def is_previous(self, before, a):
        return before or FALSE, a

    def is_once(self, before, a):
        return (max(before or FALSE, a),) * 2

    def is_since(self, before, a, b):
        return (max(b, min(a, before or FALSE)),) * 2

    def is_for(self, old, a, ms):
        """It keeps for how long the condition has not been false, and for how long true."""
        old = old or (ms * PER_MS if a == UNKNOWN else None, None)
        pairs = zip(old, (UNKNOWN, TRUE), strict=True)
        clocks = tuple((aged(clock, self.now.elapsed, ms) or 0) if a >= level else None for clock, level in pairs)
        return sum(clock is not None and clock >= ms * PER_MS for clock in clocks), clocks

    def is_once_within(self, old, a, ms):
        """Of an event. It keeps how long ago that may have come, and how long ago it surely did."""
        pairs = zip(old or (None, None), (UNKNOWN, TRUE), strict=True)
        clocks = tuple(0 if a >= level else aged(clock, self.now.elapsed, ms) for clock, level in pairs)
        return sum(clock is not None and clock <= ms * PER_MS for clock in clocks), clocks
