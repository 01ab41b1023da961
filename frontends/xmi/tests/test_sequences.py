"""Sequence diagrams, as each lifeline's protocol."""

import re

import pytest


class Diagram:
    def __init__(self, u, name="D", lifelines="ab"):
        self.u, self.name, self.messages = u, name, []
        self.lifelines = [u.element("lifeline", "Lifeline", each, id=name + each) for each in lifelines]

    def message(self, way, name="", **features):
        """`way` is two lifelines, as in "ab". A `-` is an end at none."""
        ends = {
            role: next(self.u.ids) for role, at in zip(("sendEvent", "receiveEvent"), way, strict=True) if at != "-"
        }
        self.messages.append(self.u.element("message", "Message", name, id=next(self.u.ids), **ends, **features))
        covered = [self.name + at for at in way if at != "-"]
        kind = "MessageOccurrenceSpecification"
        return "".join(
            self.u.element("fragment", kind, id=id, covered=at) for id, at in zip(ends.values(), covered, strict=True)
        )

    def combined(self, operator, *operands):
        written = [self.u.element("operand", "InteractionOperand", "", each) for each in operands]
        return self.u.element("fragment", "CombinedFragment", "", *written, interactionOperator=operator)

    def bounds(self, least, most):
        ends = self.u.element("minint", "LiteralInteger", value=least or "")
        return self.u.element(
            "guard", "InteractionConstraint", "", ends, self.u.element("maxint", "LiteralString", value=most)
        )

    def whole(self, *fragments):
        return self.u.packaged("Interaction", self.name, *self.lifelines, *fragments, *self.messages)


@pytest.fixture
def d(u):
    return Diagram(u)


def protocol(m, component):
    text = m.without_blanks(m.text.split(f"component {component} {{")[1].split("\n}")[0])
    return re.sub(r"\b(to|from)_\w+\.", "", text.split("protocol {")[1].removesuffix("}")).strip()


def test_each_lifeline_sees_its_own_part(u, load):
    d = Diagram(u, lifelines="abc")
    choice = d.combined("alt", d.message("bc", "yes"), d.message("bb", "think") + d.message("ba", "no"))
    together = d.combined("par", d.message("ca", "x"), d.combined("opt", d.message("cb", "y")))
    m = load(d.whole(d.message("-a", "found"), d.combined("loop", d.message("ab", "ask") + choice), together))
    assert protocol(m, "D_a") == "receive found loop { send ask alt { } or { receive no } } receive x"
    assert protocol(m, "D_b") == "loop { receive ask alt { send yes } or { internal think send no } } opt { receive y }"
    assert protocol(m, "D_c") == "loop { alt { receive yes } or { } } par { send x } and { opt { send y } }"
    assert len([line for line in m.lines if line.startswith("link ")]) == 5
    assert m.warnings() == []


@pytest.mark.parametrize(
    ("least", "most", "expected"),
    [(2, 2, "send x send x"), (1, 3, "send x opt { send x opt { send x } }"), (1, "*", "send x loop { send x }"),
     (0, "*", "loop { send x }"), (0, 1000, "loop { send x }")],
)  # fmt: skip
def test_a_loop_keeps_its_bounds(d, load, least, most, expected):
    m = load(d.whole(d.combined("loop", d.bounds(least, most) + d.message("ab", "x"))))
    assert protocol(m, "D_a") == expected
    assert m.skipped("bounds of a loop") == (most == 1000)


def test_the_other_operators(d, load):
    x, y, z, v, w, n = (d.message("ab", name) for name in "xyzvwn")
    m = load(d.whole(d.combined("", x, y), d.combined("neg", n), d.combined("strict", z), d.combined("break", v), w))
    assert protocol(m, "D_a") == "send x send y send z alt { send v } or { send w }"
    assert [m.skipped(kind) for kind in ("CombinedFragment", "Message", "strict")] == [1, 1, 1]


def test_a_message_goes_by_its_signature_its_name_or_its_call(u, d, load):
    m = load(
        u.packaged("Signal", "Ping"),
        u.block("B", u.element("ownedOperation", "Operation", "get")),
        d.whole(
            d.message("ab", "whatever", signature="Ping", messageSort="asynchSignal"),
            d.message("ab", signature="get"),
            d.message("ba", messageSort="reply"),
            d.message("ab", "put(1, 2)"),
            d.message("ba", messageSort="reply"),
            d.message("ab"),
        ),
    )
    assert protocol(m, "D_a") == "send Ping send get receive get_reply send put receive put_reply send message_6"


def test_a_used_interaction_is_written_out_with_its_gates(u, load):
    used = Diagram(u, "Used", "bc")
    d = Diagram(u, lifelines="abc")
    inner = used.whole(
        u.element("formalGate", "Gate", "g", id="formal"),
        used.message("-b", "inside", sendEvent="formal"),
        used.message("bc", "more"),
        u.element("fragment", "InteractionUse", refersTo="D"),
    )
    use = u.element(
        "fragment", "InteractionUse", "", u.element("actualGate", "Gate", "g", id="actual"), refersTo="Used"
    )
    m = load(inner, d.whole(d.message("a-", "go", receiveEvent="actual"), use))
    assert [protocol(m, f"D_{each}") for each in "abc"] == ["send go", "receive go send more", "receive more"]
    assert "link a.to_b -> b.from_a" in m.lines
    assert m.skipped("InteractionUse") == 2  # Each would go round for ever.


def test_the_lifelines_run_as_a_system(d, load):
    m = load(d.whole(d.message("ab", "ask"), d.combined("alt", d.message("ba", "yes"), d.message("ba", "no"))))
    found = m.verdicts(
        "verify",
        "property Order: ask precedes yes\nproperty Any: ask leads to (yes or no)\nproperty Yes: ask leads to yes",
    )
    assert [found[id] for id in ("Order", "Any", "Yes", "deadlock")] == ["pass", "pass", "fail", "pass"]


def test_nothing_is_proved_of_a_diagram_that_uses_one_in_another_file(u, d, load):
    m = load(d.whole(d.message("ab", "ask"), u.element("fragment", "InteractionUse", refersTo="elsewhere")))
    assert m.verdicts("verify", "")["deadlock"] == "not-checkable"


def test_lifelines_that_agree_are_compatible(d, load):
    m = load(
        d.whole(
            d.combined(
                "loop", d.message("ab", "ask") + d.combined("alt", d.message("ba", "yes"), d.message("ba", "no"))
            )
        )
    )
    assert m.verdicts("verify", "", "--interfaces")["compatible D"] == "pass"


def test_a_choice_that_each_side_may_make_is_incompatible(u, load):
    # Each lifeline sees an `alt` of its own, so `a` may take the first operand and `c` the second.
    d = Diagram(u, lifelines="abc")
    operands = d.message("ab", "x") + d.message("cb", "p"), d.message("ab", "y") + d.message("cb", "q")
    m = load(d.whole(d.combined("alt", *operands)))
    assert m.verdicts("verify", "", "--interfaces")["compatible D"] == "fail"


@pytest.mark.parametrize("operands", ["xp xq", "xyp xyq", "xp z xq", "xyp xz xyq", "xp xp"])
def test_operands_that_start_alike_part_where_they_differ(d, load, operands):
    written = ["".join(d.message("ab", name) for name in operand) for operand in operands.split()]
    m = load(d.whole(d.combined("alt", *written)))
    assert m.verdicts("verify", "", "--interfaces")["compatible D"] == "pass"
    assert sorted(re.findall(r"receive (\w+)", protocol(m, "D_b"))) == sorted(set(operands) - {" "})
