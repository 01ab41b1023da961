"""What is due, and in which order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count


@dataclass(eq=False)
class Entry:
    due: int
    last: bool  # After everything else in its instant.
    order: int
    part: object  # Whose freezing stops it, if any.
    action: Callable
    timer: object  # Its key, or None for a message.

    def rank(self):
        return self.due, self.last, self.order


class Agenda:
    def __init__(self):
        self.entries, self.orders = [], count()

    def add(self, due, part, action, timer=None, last=False):
        self.entries.append(Entry(due, last, next(self.orders), part, action, timer))

    def cancel(self, part, timer):
        self.entries = [entry for entry in self.entries if (entry.part, entry.timer) != (part, timer)]

    def take_next(self, latest):
        entries = [entry for entry in self.entries if entry.due <= latest and not (entry.part and entry.part.frozen)]
        entry = min(entries, key=Entry.rank, default=None)
        if entry:
            self.entries.remove(entry)
        return entry

    def thaw(self, parts, frozen_at, now):
        """Timers keep their remaining time. Messages that waited are overdue, and so come first."""
        for entry in self.entries:
            if entry.part in parts and entry.timer:
                entry.due += now - frozen_at
