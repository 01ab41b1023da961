"""State machines. What each case expects is what UML 2.5, clause 14, says must happen."""

import pytest


def mark(digit):
    return f"log = log * 10 + {digit}"


def test_exits_the_effect_and_entries_run_in_order(u, machine):
    m = machine(
        u.state("B", u.start("B1", do=mark(5)), u.state("B1", entry=mark(6)), entry=mark(4)),
        u.state("A", u.start("A1"), u.state("A1", exit=mark(1)), exit=mark(2)),
        u.start("A"),
        u.go("A", "B", on="a b", do=mark(3)),
    )
    m.passes("expect m in A1; !b; expect m in B1 and m.log == 123456")
    assert m.warnings() == []


@pytest.mark.parametrize(("kind", "end"), [("junction", "Old"), ("choice", "New")])
def test_a_junction_decides_before_the_effect_and_a_choice_after(u, machine, kind, end):
    machine(
        u.start("A"),
        u.states("A Old New"),
        u.pseudo(kind, "P"),
        u.go("A", "P", on="a", do="x = 1"),
        u.go("P", "Old", guard="else"),
        u.go("P", "New", guard="x == 1"),
    ).passes(f"!a; expect m in {end} and m.x == 1")


def test_a_way_that_is_blocked_further_on_is_not_started_and_does_not_open_the_else(u, machine):
    m = machine(
        u.start("A"),
        u.state("A", exit=mark(1)),
        u.states("B C"),
        u.pseudo("junction", "J"),
        u.pseudo("junction", "K"),
        u.go("A", "J", on="put", do=mark(2)),
        u.go("J", "K", guard="n > 0", do=mark(3)),
        u.go("J", "C", guard="else"),
        u.go("K", "B", guard="n > 5", do=mark(4)),
    )
    m.passes("!put(3); expect m in A and m.log == 0; !put(6); expect m in B and m.log == 1234")
    m.passes("!put(0); expect m in C and m.log == 12")
    assert m.warnings() == []


def test_an_else_from_a_state_can_lead_to_more_guards(u, machine):
    m = machine(
        u.start("A"),
        u.states("A B C"),
        u.pseudo("junction", "J"),
        u.go("A", "J", on="put", guard="else"),
        u.go("A", "B", on="put", guard="n > 5"),
        u.go("J", "C", guard="n > 2"),
    )
    m.passes("!put(1); expect m in A; !put(3); expect m in C")
    m.passes("!put(6); expect m in B")


def test_a_junction_outside_a_state_leaves_and_enters_it(u, machine):
    machine(
        u.start("P"),
        u.state("P", u.start("A"), u.states("A B"), entry=mark(1), exit=mark(2)),
        u.pseudo("junction", "J"),
        u.go("A", "J", on="a", do=mark(3)),
        u.go("J", "B", do=mark(4)),
    ).passes("!a; expect m in B and m.log == 12341")


def test_a_choice_with_nothing_before_it_reads_the_fields_of_its_trigger(u, machine):
    ways = u.go("A", "P", on="put"), u.go("P", "B", guard="n > 5"), u.go("P", "C", guard="else")
    m = machine(u.start("A"), u.states("A B C"), u.pseudo("choice", "P"), *ways)
    m.passes("!put(6); expect m in B")
    m.passes("!put(5); expect m in C")


def test_a_choice_with_no_open_way_is_a_run_time_error(u, machine):
    ways = u.go("A", "P", on="a"), u.go("P", "A", guard="x > 5")
    m = machine(u.start("A"), u.state("A"), u.pseudo("choice", "P"), *ways)
    assert m.verdicts("verify", "system S { part m: M }")["runtime-error"] == "fail"


def test_a_proof_takes_each_way_whose_guard_is_in_words(u, machine):
    m = machine(
        u.start("A"),
        u.states("A B C D"),
        u.pseudo("choice", "P"),
        u.pseudo("junction", "J"),
        u.go("A", "P", on="a"),
        u.go("P", "B", guard="it rains"),
        u.go("P", "C", guard="it is dry"),
        u.go("A", "J", on="b", guard="it snows"),
        u.go("J", "D", guard="it is cold"),
    )
    claims = "".join(f"\nproperty {state}: never m in {state}" for state in "BCD")
    found = m.verdicts("verify", "system S { part m: M }" + claims)
    assert [found[id] for id in ("B", "C", "D", "runtime-error")] == ["fail", "fail", "fail", "pass"]
    assert "kept 4 guards as words" in m.warnings("kept-as-words")[0]


@pytest.mark.parametrize(("second", "conflicts"), [("n < 9", 1), ("", 1), ("n <= 5", 0), ("else", 0)])
def test_a_choice_that_uml_leaves_open_is_reported(u, machine, second, conflicts):
    ways = u.go("A", "B", on="put", guard="n > 5"), u.go("A", "C", on="put", guard=second)
    assert machine(u.start("A"), u.states("A B C"), *ways).skipped("free choice of a transition") == conflicts


@pytest.mark.parametrize(("kind", "resumed"), [("shallowHistory", "Q1"), ("deepHistory", "Q2 and m in R2")])
def test_history_is_for_the_transitions_that_ask_for_it(u, machine, kind, resumed):
    sides = [u.region(u.start(f"{s}1"), u.states(f"{s}1 {s}2"), u.go(f"{s}1", f"{s}2", on="a")) for s in "QR"]
    inside = u.start("A"), u.states("A First"), u.state("B", *sides), u.go("A", "B", on="a"), u.go("First", "A", on="a")
    m = machine(
        u.start("Out"),
        u.state("Out"),
        u.state("P", *inside, u.pseudo(kind, "H"), u.go("H", "First")),
        u.go("P", "Out", on="b"),
        u.go("Out", "H", on="b"),
        u.go("Out", "P", on="c"),
    )
    m.passes(f"!b; expect m in First; !a; !a; !a; expect m in Q2; !b; !b; expect m in {resumed}")
    m.passes("!c; !a; !a; !b; !b; !b; !c; expect m in A; !a; expect m in Q1 and m in R1")
    assert m.warnings() == []


def test_history_forgets_at_a_final_state_and_never_remembers_a_choice(u, machine):
    inside = u.start("A"), u.states("A B"), u.final("F"), u.pseudo("shallowHistory", "H"), u.pseudo("choice", "P")
    m = machine(
        u.start("In"),
        u.state("In", *inside),
        u.state("Out"),
        u.go("A", "B", on="a"),
        u.go("B", "F", on="a"),
        u.go("B", "P", on="b", do="x = 1"),
        u.go("P", "Out"),
        u.go("In", "Out"),
        u.go("Out", "H", on="c"),
    )
    m.passes("!a; !b; expect m in Out; !c; expect m in B; !a; expect m in Out; !c; expect m in A")


def test_a_state_completes_when_all_its_regions_are_final(u, machine):
    sides = [u.region(u.start(s), u.state(s), u.final(f"{s}F"), u.go(s, f"{s}F", on=s.lower())) for s in "AB"]
    m = machine(u.start("P"), u.state("P", *sides), u.state("Done"), u.go("P", "Done"))
    m.passes("!a; expect m in P; !b; expect m in Done")
    m.passes("!b; expect m in P; !a; expect m in Done")


def test_the_guard_of_a_completion_is_tested_once(u, machine):
    machine(
        u.start("A"),
        u.states("A B"),
        u.go("A", "B", guard="flag"),
        u.go("A", "A", on="a", do="flag = true", kind="internal"),
        u.go("A", "A", on="b"),
    ).passes("!a; expect m in A; !b; expect m in B")


def test_a_change_event_needs_its_condition_to_turn_true(u, machine):
    machine(
        u.start("A"),
        u.state("A", entry="x = 9"),
        u.state("B"),
        u.go("A", "A", on="put", do="x = n", kind="internal"),
        u.go("A", "B", event=u.when("x > 5")),
    ).passes("!put(8); expect m in A; !put(1); expect m in A; !put(6); expect m in B")


@pytest.mark.parametrize("text", ["20ms", "20 ms", "0.02 s", "20 milliseconds", "delay ms", "delay * 1ms"])
def test_a_time_event_counts_from_the_entry(u, machine, text):
    contents = u.start("A"), u.states("A B"), u.go("A", "B", event=u.after(text))
    m = machine(*contents, members=[u.attribute("delay", initial=20)])
    m.passes("at 19ms expect m in A; at 20ms expect m in B")


@pytest.mark.parametrize(
    "event",
    [
        lambda u: u.after("20"),
        lambda u: u.after("soon"),
        lambda u: u.after("20ms", relative=""),
        lambda u: u.when("the door is open"),
        lambda u: u.event("AnyReceiveEvent"),
        lambda u: "missing",
    ],
)
def test_a_trigger_that_cannot_be_read_may_come_at_any_time(u, machine, event):
    m = machine(u.start("A"), u.states("A B"), u.go("A", "B", event=event(u)))
    assert m.skipped("Trigger", "at any time or never") == 1
    found = m.verdicts(
        "verify", "system S { part m: M }\nproperty Never: never m in B\nproperty Must: eventually m in B"
    )
    assert (found["Never"], found["Must"]) == ("fail", "fail")


def test_a_do_activity_ends_sometime_and_is_kept_as_words(u, machine):
    busy = u.state("A", u.code("doActivity", "OpaqueBehavior", "x = 1"))
    m = machine(u.start("A"), busy, u.final("B"), u.go("A", "B"))
    m.passes("wait 5ms; expect m in A; fire m: A -> B; expect m in B")
    assert "`x = 1`" in m.warnings("kept-as-words")[0]


@pytest.mark.parametrize(("kind", "log"), [("local", 1345), ("external", 132415)])
def test_a_local_transition_stays_in_its_source(u, machine, kind, log):
    inside = u.start("A"), u.state("A", exit=mark(3)), u.state("B", entry=mark(5))
    around = u.state("P", *inside, entry=mark(1), exit=mark(2))
    machine(u.start("P"), around, u.go("P", "B", on="a", do=mark(4), kind=kind)).passes(f"!a; expect m.log == {log}")


def test_a_fork_enters_several_regions_and_a_join_waits_for_them(u, machine):
    sides = [
        u.region(u.start(f"{s}0"), u.states(f"{s}0 {s}1 {s}2"), u.go(f"{s}1", f"{s}2", on=s.lower())) for s in "AB"
    ]
    m = machine(
        u.start("Idle"),
        u.states("Idle Done"),
        u.state("P", *sides),
        u.pseudo("fork", "Fork"),
        u.pseudo("join", "Join"),
        u.go("Idle", "Fork", on="c"),
        u.go("Fork", "A1", do=mark(1)),
        u.go("Fork", "B1", do=mark(2)),
        u.go("A2", "Join"),
        u.go("B2", "Join", do=mark(3)),
        u.go("Join", "Done", do=mark(4)),
        u.go("Done", "P", on="c"),
    )
    m.passes("!c; expect m in A1 and m in B1; !a; expect m in P; !b; expect m in Done and m.log == 1234")
    m.passes("!c; !b; expect m in P; !a; !c; expect m in A0 and m in B0")
    assert m.warnings() == []


def test_each_use_of_a_submachine_has_its_own_states_and_points(u, machine):
    inner = u.machine(
        u.pseudo("entryPoint", "in"),
        u.pseudo("exitPoint", "out"),
        u.start("A"),
        u.state("A"),
        u.state("B", entry=mark(4), exit=mark(5)),
        u.go("in", "B", do=mark(3)),
        u.go("B", "out", on="b", do=mark(6)),
        name="Inner",
        tag="packagedElement",
    )
    points = [u.element("connection", "ConnectionPointReference", id=id, **to) for id, to in
              [("enter", {"entry": "in"}), ("leave", {"exit": "out"})]]  # fmt: skip
    m = machine(
        u.start("One"),
        u.state("One", submachine="Inner"),
        u.state("Two", *points, submachine="Inner", entry=mark(2), exit=mark(7)),
        u.go("One", "enter", on="a", do=mark(1)),
        u.go("leave", "One", do=mark(8)),
        beside=[inner],
    )
    m.passes("expect m in One.A; !a; expect m in Two.B; !b; expect m in One.A and m.log == 12345678")
    assert m.warnings() == []
    assert "component Inner" not in m.text


def test_what_cannot_be_run_is_skipped_with_its_reason(u, machine):
    deferring = u.state("A", u.element("deferrableTrigger", "Trigger", event=u.event("SignalEvent", signal="a")))
    m = machine(
        u.region(u.start("A"), deferring, u.state("Again", submachine="Loop"), u.go("A", "B", on="a")),
        u.region(u.state("B"), u.pseudo("junction", "J"), u.go("B", "J", on="b"), u.go("J", "J")),
        beside=[u.machine(u.start("Self"), u.state("Self", submachine="Loop"), name="Loop", tag="packagedElement")],
    )
    assert m.skipped("Transition", "side by side") == 1
    assert m.skipped("Transition", "on no way") == 2
    assert m.skipped("deferrableTrigger", "is discarded") == 1
    assert m.skipped("submachine", "would contain itself") == 1
    assert m.skipped("default entry of a region") == 1


def test_a_terminate_pseudostate_stops_the_machine(u, machine):
    inside = u.start("A"), u.state("A"), u.pseudo("terminate", "Dead"), u.go("A", "Dead", on="a")
    m = machine(u.start("P"), u.state("P", *inside), u.go("P", "P", on="b", do="x = 1"))
    m.passes("!a; !b; expect m in Dead and m.x == 0")


def test_a_trigger_can_name_its_port_or_an_operation(u, machine):
    operation = u.element("ownedOperation", "Operation", "set", u.typed("ownedParameter", "to", "Integer"))
    machine(
        u.start("A"),
        u.states("A B"),
        u.go("A", "B", on="a", port="left"),
        u.go("B", "A", event=u.event("CallEvent", operation="set"), do="x = to"),
        members=[u.port("left", "a"), u.port("right", "a"), operation],
    ).passes("do send(m.right, a); expect m in A; do send(m.left, a); expect m in B; !set(7); expect m.x == 7")


def test_a_signal_triggers_what_waits_for_the_one_that_it_specialises(u, machine):
    special = u.packaged("Signal", "urgent", u.general("put"))
    contents = u.start("A"), u.state("A"), u.go("A", "A", on="put", port="p", do="x = n")
    machine(*contents, members=[u.port("p", "put")], beside=[special]).passes(
        "do send(m.p, urgent(3)); expect m.x == 3"
    )


LOSSES = {
    "": lambda u: ([], []),
    "an action in words": lambda u: ([u.go("A", "A", on="b", do="raise the alarm")], []),
    "a skipped Transition": lambda u: ([u.go("A", "nowhere", on="b")], []),
    "the free choice": lambda u: ([u.go("A", "A", on="a")], []),
    "the submachine": lambda u: ([u.state("S", submachine="elsewhere")], []),
    "a skipped Generalization": lambda u: ([], [u.general("elsewhere")]),
    "a skipped Connector": lambda u: ([], [u.connector("here", "there")]),
    "a skipped OpaqueExpression": lambda u: ([], [u.attribute("y", initial="about ten")]),
    "the derivation": lambda u: ([], [u.attribute("y", isDerived="true")]),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_is_proved_of_a_block_that_may_do_more_than_was_loaded(u, machine, loss):
    more, members = LOSSES[loss](u)
    m = machine(u.start("A"), u.states("A B"), u.go("A", "B", on="a"), *more, members=members)
    found = m.verdicts("verify", "property Holds: M.x == 0\nproperty Breaks: never M in B")
    assert (found["Holds"], found["Breaks"]) == ("not-checkable" if loss else "pass", "fail")
    assert loss in m.results["Holds"]["message"]
