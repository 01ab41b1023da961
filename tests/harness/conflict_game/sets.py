"""Random requirements, each as it is written and as the formula that it should mean. A tick is 10ms."""

from .rules import looks_ahead

INPUT_TOPICS = ["p receives", "q receives", "GO.x"]
OUTPUT_TOPICS = ["p in", "q in", "OUT", "OUT.y", "p.n"]
EVENTS = {"receives", "sends", "changes"}
FORMS = {
    "in": "{} in {}",
    "receives": "{} receives {}",
    "sends": "p sends {}",
    "compare": "{} {} {}",
    "sum": "{} + {} == {}",
    "valid": "valid({})",
    "older": "age({}) >= {}0ms",
    "changes": "changes({})",
    "rises": "rises{}",
    "falls": "falls{}",
    "for": "{} for {}0ms",
}


def text(formula):
    """In Arche, with every operand in parentheses."""
    kind, *operands = formula
    shown = [f"({text(f)})" if isinstance(f, tuple) else f for f in operands]
    if kind in ("once", "eventually", "always"):
        return f"{kind} {shown[0]}" + ("" if shown[1] is None else f" within {10 * shown[1]}ms")
    return FORMS.get(kind, f"{kind} {{}}" if len(shown) == 1 else f"{{}} {kind} {{}}").format(*shown)


def always(formula):
    return ("always", formula, None)


class Writer:
    """Each set keeps to a few topics, so that its requirements meet."""

    def __init__(self, random):
        self.random = random
        self.inputs = random.sample(INPUT_TOPICS, random.choice([1, 2]))
        self.outputs = random.sample(OUTPUT_TOPICS, random.choice([1, 1, 2]))
        self.numbers = [topic for topic in self.inputs + self.outputs if "." in topic]

    def atom(self, topics):
        pick = self.random.choice
        topic = pick(topics)
        if topic in self.numbers:
            return self.on_number(topic)
        return {
            "p receives": pick([("receives", "p", "GO"), ("receives", "p", "STOP")] * 3 + [("older", "GO", 2)]),
            "q receives": ("receives", "q", "PING"),
            "p in": ("in", "p", pick(["A", "B", "B.X", "B.Y", "C"])),
            "q in": ("in", "q", pick(["On", "Off"])),
            "OUT": pick([("sends", "OUT")] * 4 + [("older", "OUT", 2)]),
        }[topic]

    def on_number(self, name):
        pick = self.random.choice
        relation = pick(["==", "!=", "<", ">="])
        rare = [("changes", name), ("compare", name, relation, pick(self.numbers))]
        rare += [("sum", name, pick(self.numbers), 2)]
        if name == "GO.x":
            rare += [("valid", name), ("compare", "prev(GO.x)", relation, 1)]
        return pick(rare) if self.random.random() < 0.3 else ("compare", name, relation, pick([0, 1, 1]))

    def past(self, topics, depth):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.4:
            return self.atom(topics)
        kind = pick(["not", "not", "and", "or", "implies", "rises", "falls", "previous", "for", "once", "since"])
        first = self.past(topics, depth - 1)
        if kind in ("and", "or", "implies", "since"):
            return (kind, first, self.past(topics, depth - 1))
        if kind in ("for", "once"):
            return (kind, first, pick([1, 2] if kind == "for" else [1, 2, None]))
        return (kind, first)

    def future(self, depth):
        pick = self.random.choice
        if depth == 0:
            return self.past(self.outputs * 4 + self.inputs, 1)
        kind = pick(["next", "next", "eventually", "eventually", "always", "until", "not", "and", "or", "implies"])
        first = self.future(depth - 1)
        if kind in ("until", "and", "or", "implies"):
            return (kind, first, self.future(depth - 1))
        if kind in ("always", "eventually"):
            return (kind, first, None if kind == "always" else pick([0, 1, 2, None]))
        return (kind, first)

    def cause(self, depth):
        return self.past(self.inputs * 3 + self.outputs, depth)

    def sentence(self):
        pick = self.random.choice
        trigger, response, ticks = self.cause(0), self.atom(self.outputs), pick([0, 0, 1, 2, 3])
        written = f"when {text(trigger)}, "
        meant = trigger if trigger[0] in EVENTS else ("rises", trigger)
        if self.random.random() < 0.4:
            condition = self.atom(self.outputs)
            written, meant = f"while {text(condition)}, {written}", ("and", condition, meant)
        forbids = response[0] in ("in", "sends") and self.random.random() < 0.3
        shall = "shall not" if forbids else "shall"
        if response[0] == "in":
            written += f"{response[1]} {shall} be in {response[2]}"
        else:
            written += f"p {shall} send OUT" if response[0] == "sends" else f"the system shall satisfy {text(response)}"
        claim = ("always", ("not", response), ticks) if forbids else ("eventually", response, ticks)
        return written + (f" within {10 * ticks}ms" if ticks else ""), always(("implies", meant, claim))

    def response(self):
        trigger, ticks = self.cause(1), self.random.choice([0, 1, 2, 3, None])
        within = "" if ticks is None else f" within {10 * ticks}ms"
        if len(self.numbers) > 1 and ticks in (0, 1) and self.random.random() < 0.7:
            kept, name = sorted(self.random.sample(self.numbers, 2))
            claim, written = ("as_at_trigger", name, kept, ticks), f"{name} == trigger({kept})"
        else:
            answer = self.past(self.outputs, 1)
            claim, written = ("eventually", answer, ticks), text(answer)
        return f"({text(trigger)}) leads to ({written}){within}", always(("implies", trigger, claim))

    def invariant(self):
        formula = ("implies", self.past(self.outputs * 2 + self.inputs, 1), self.past(self.outputs, 2))
        return text(formula), always(formula)

    def any_formula(self):
        formula = self.future(self.random.choice([1, 1, 2]))
        if not looks_ahead(formula) or self.random.random() < 0.8:
            formula = always(("implies", self.cause(0), formula))
        return text(formula), formula

    def on_two_parts(self):
        """One part answers the other's state, or an input. Few of these conflict alone or in pairs."""
        pick = self.random.choice
        own, other = self.random.sample(["p in", "q in"], 2)
        trigger, ticks = self.atom([other, other, own, "q receives", "p receives"]), pick([0, 0, 1, 1, 2, 3])
        answer = pick([lambda f: f, lambda f: ("not", f)])(self.atom([own]))
        if trigger[0] == "in" and self.random.random() < 0.5:
            trigger = (pick(["rises", "previous"]), trigger)
        written = f"({text(trigger)}) leads to ({text(answer)}) within {10 * ticks}ms"
        return written, always(("implies", trigger, ("eventually", answer, ticks)))

    def requirement(self):
        return self.random.choice([self.sentence] * 3 + [self.response] * 2 + [self.invariant, self.any_formula])()
