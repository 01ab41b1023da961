"""Reads back what `archec verify --meaning` draws, as a person would: from the characters alone."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

UNITS = {"": 0, "ns": 1, "us": 10**3, "ms": 10**6, "s": 10**9}


def nanoseconds(text: str) -> int:
    number = text.rstrip("nums")
    return int(Fraction(number) * UNITS[text.removeprefix(number)])


@dataclass
class Timeline:
    heading: str
    steps: list[tuple[int, set[str]]] = field(default_factory=list)  # The time, and the texts of the atoms that hold.
    brackets: list[tuple[int, int | None]] = field(default_factory=list)
    loop: int | None = None  # The step that the last one is a repeat of.
    broken_at: int | None = None

    def times_of(self, atom: str) -> list[int]:
        return [time for time, holding in self.steps if atom in holding]


def legend(details: list[str]) -> dict[str, tuple[str, str]]:
    """By letter: whether the atom is an event or a condition, and its text."""
    rows = (re.fullmatch(r"([A-Z]+) +(event|condition) +(.*)", line) for line in details)
    return {row[1]: (row[2], row[3]) for row in rows if row}


def read(lines: list[str], atoms: dict[str, tuple[str, str]]) -> Timeline:
    """Where it shows no times, each step takes 1 ns."""
    at = next(i for i, line in enumerate(lines) if "┼" in line)
    ticks = [cell for cell, mark in enumerate(lines[at]) if mark == "┼"]
    labels = lines[at + 1] if lines[at + 1 :] and lines[at + 1].startswith("   0") else ""
    times = {found.start(): nanoseconds(found[0]) for found in re.finditer(r"\S+", labels)}
    times = times or {cell: step for step, cell in enumerate(ticks)}

    timeline = Timeline(lines[0])
    rows = {atoms[line[0]][1]: line for line in lines[1:at] if line[0] in atoms}
    timeline.steps = [(times[cell], {atom for atom, row in rows.items() if row[cell] in "▲█"}) for cell in ticks]
    for line in lines[1:at]:
        if "[" in line:
            start = times[line.index("[")]
            timeline.brackets.append((start, start if "[]" in line else times.get(line.find("]"))))
        elif "╰" in line:
            timeline.loop = ticks.index(line.index("╰"))
        elif "✗" in line and "for ever" not in timeline.heading:
            cell = line.index("✗")
            timeline.broken_at = times[cell - 1] + 1 if "just after" in timeline.heading else times[cell]
    return timeline


def timelines(details: list[str]) -> tuple[Timeline | None, Timeline | None]:
    """The one that holds and the one that fails."""

    def headed(word: str) -> Timeline | None:
        start = next((i for i, line in enumerate(details) if line.startswith(word)), None)
        return None if start is None else read(details[start : [*details, ""].index("", start)], legend(details))

    return headed("Holds"), headed("Fails")
