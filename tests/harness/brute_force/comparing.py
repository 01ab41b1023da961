"""Holds the results of `archec verify` against the naive checker's."""

import re
from collections import Counter
from contextlib import suppress
from itertools import combinations, count
from math import gcd

from cross_checking import shortest_length
from random_models import FEATURES, TINY, to_arche
from random_models.dice import Dice

from . import branching, machines
from . import formulas as f
from .graph import System, TooLarge, explore
from .linear import Breach, breach
from .models import Drawer, draw_intricate
from .properties import Formulas

# A model in which little happens shows little, but it is the one that deadlocks.
FEWEST_STATES = (5, 30, 60, 100)
# The naive checker takes two sends in one step as two steps, which these could tell.
OF_WHOLE_STEPS = {"next", "previous", "rises", "falls", "changes"}
# And so could these, since either send answers a trigger of that step.
LOOKING_FOR = {"until", "unless", "eventually", "eventually_within"}


class Subject:
    """A random model with its requirements, and its graph, which has at most `most_edges`."""

    def __init__(self, seed, most_edges, most_faults=0):
        self.most_faults = most_faults
        for attempt in count():
            with suppress(TooLarge):
                self.draw(f"{seed}/{attempt}", seed % 3 == 2 and not most_faults, most_edges)
                if len(self.graph.states) >= FEWEST_STATES[seed % len(FEWEST_STATES)]:
                    break
        self.formulas = {id: formula for id, formula in self.formulas.items() if self.can_judge(formula)}
        if most_faults:
            self.formulas = self.worth_breaking()

    def draw(self, seed, is_intricate, most_edges):
        dice = Dice(seed, FEATURES, TINY)
        drawn = draw_intricate(dice) if is_intricate else Drawer(dice, 0.6 if self.most_faults else 0.05).draw()
        formulas = Formulas(dice, drawn.model, drawn.lengths)
        self.model, self.formulas = drawn.model, formulas.requirements(times=2 if self.most_faults else 1)
        self.model.requirements = {id: f.text(formula) for id, formula in self.formulas.items()}
        if not self.most_faults:
            self.formulas |= formulas.add_guarantees()
        self.text = with_field_names(self.model, to_arche(self.model))
        tick_ms = gcd(*map(int, re.findall(r"(\d+)ms", self.text))) or 1
        self.graph = explore(System(self.model, drawn.assumed, tick_ms, self.most_faults), most_edges)

    def can_judge(self, formula):
        counts = [Counter(name for name, _ in step.messages) for step in self.graph.steps]
        doubled = {name for sent in counts for name in sent if sent[name] > 1}
        read = {atom[1] if atom[0] == "interval" else f.message_read(atom) for atom in f.inside(formula)}
        if doubled & read and f.contains(f.plain(formula), LOOKING_FOR):
            return False
        return not (doubled & f.messages_in(formula) and f.contains(formula, OF_WHOLE_STEPS))

    def worth_breaking(self):
        """The formulas that hold with no fault, and one that may not."""
        sound, kept = self.graph.under(frozenset()), {}
        for id, formula in self.formulas.items():
            with suppress(TooLarge):
                if not is_open_under_faults(id, formula) and not (
                    kept and (is_vacuous(sound, formula) or broken(sound, formula))
                ):
                    kept[id] = formula
        return kept

    def built_in_breaches(self):
        graph = self.graph
        ranged = [(m, x) for m in self.model.messages for x in m.fields if getattr(x.type, "range", None)]
        return {
            "deadlock": machines.deadlock(graph),
            "stuck-machine": machines.stuck_machine(graph),
            "livelock": machines.livelock(graph),
            **{id: machines.mishap(graph, id) for id in ("runtime-error", "queue-overflow")},
            **{f"range {m.name}.{x.name}": machines.out_of_range(graph, m, x) for m, x in ranged},
        }

    def cut_sets(self, formula):
        found = []
        for size in range(self.most_faults + 1):
            for faults in map(frozenset, combinations(self.model.failure_modes, size)):
                if not any(smaller <= faults for smaller in found) and broken(self.graph.under(faults), formula):
                    found.append(faults)
        return found


def with_field_names(model, text):
    """A formula calls the first field of every message `x`."""
    names = {message.name: message.fields[0].name for message in model.messages if message.fields}
    return re.sub(r"\b([IM]\d+)\.x\b", lambda found: f"{found[1]}.{names[found[1]]}", text)


def is_open_under_faults(id, formula):
    """Nothing says whether the start of a fault is a successor; a heartbeat has only bounds on its verdict."""
    return id.startswith("BEAT") or f.contains(formula, {"AX", "EX"})


def broken(graph, formula):
    if formula[0] == "ctl":
        return None if branching.holds(graph, formula[1]) else Breach(None)
    return breach(graph, formula)


def is_vacuous(graph, formula):
    trigger = f.trigger_of(formula)
    return bool(trigger) and not breach(graph, ("never", trigger))


def needs_time(formula):
    """Nothing is proved of such a formula where time can stop for good."""
    return formula[0] == "ctl" or f.durations(formula) or f.contains(f.plain(formula), f.FUTURE)


def may_be_open(graph, formula, message, found):
    """Whether the reason for an `inconclusive` is true."""
    if "nested" in message:
        return len(f.durations(formula)) > 1
    if found:
        return False
    if "time" in message and "vacuous" not in message and "limit" not in message and needs_time(formula):
        return bool(branching.Tree(graph).timeless)
    if "unknown" in message or "has not been sent" in message:
        return bool(breach(graph, formula, unknown_breaks=True))
    # A claim with conditions of its own may be vacuous for their sake.
    has_one_trigger = f.trigger_of(formula) and sum(inner[0] == "implies" for inner in f.inside(f.plain(formula))) == 1
    return "vacuous" in message and (not has_one_trigger or is_vacuous(graph, formula))


def verdict_problem(result, found, compare_lengths=True):
    wanted, length = "fail" if found else "pass", shortest_length(result)
    if result["verdict"] != wanted:
        return f"expected {wanted}, got {result['verdict']}: {result['message']}"
    if found and compare_lengths and length not in (None, found.steps):
        return f"expected a shortest run of {found.steps} steps, got {length}"
    return None


def requirement_problem(subject, id, result):
    formula = subject.formulas[id]
    graph = subject.graph
    found = broken(graph, formula)
    if id.startswith("BEAT") and found and result["verdict"] != "fail":
        # It need not fail if only a look can owe the response.
        found = broken(graph, (formula[0], ("and", formula[1], ("step",)), *formula[2:]))
    if result["verdict"] == "inconclusive" and may_be_open(graph, formula, result["message"], found):
        return None
    if result["verdict"] == "pass" and not found and is_vacuous(graph, formula):
        return "it is vacuous, and passed"
    # When a run has shown enough to break a general formula is a matter of how clever the monitor is.
    return verdict_problem(result, found, compare_lengths=id.startswith(("INV", "DUE", "LINK", "contract")))


def cut_set_problem(subject, id, result):
    formula = subject.formulas[id]
    if result["verdict"] == "inconclusive" and "nested" in result["message"] and len(f.durations(formula)) > 1:
        return None
    expected, given = (sorted(map(sorted, sets)) for sets in (subject.cut_sets(formula), result.get("cut-sets", [])))
    if given != expected or (result["verdict"] == "fail") != bool(expected):
        return f"expected the cut sets {expected}, got {given}, {result['verdict']}: {result['message']}"
    return None


def compare(subject, results):
    """For each id that the naive checker can judge, what is wrong with its result, in words, or None."""
    found = {}
    for id in subject.formulas:
        with suppress(TooLarge):
            found[id] = (cut_set_problem if subject.most_faults else requirement_problem)(subject, id, results[id])
    # A built-in check may be left out where it cannot fail.
    for id, expected in {} if subject.most_faults else subject.built_in_breaches().items():
        found[id] = verdict_problem(results.get(id, {"verdict": "pass", "message": "it is left out"}), expected)
    return found
