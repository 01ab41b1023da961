"""Blocks, ports, connectors and requirements."""

import pytest


def flow(u, name, type, direction):
    return u.attribute(name, type, stereotypes={"FlowProperty": {"direction": direction}})


def flow_port(u, name, type, direction, **features):
    return u.port(name, type, stereotypes={"FlowPort": {"direction": direction}}, **features)


def reacting(u, *transitions, name="S"):
    return u.machine(u.start(name), u.state(name), *(u.go(name, name, **each) for each in transitions))


def test_values_have_their_types_and_defaults(u, load):
    literals = [u.element("ownedLiteral", "EnumerationLiteral", name, id=name[0]) for name in ("Low", "Very high")]
    three = u.element("lowerValue", "LiteralInteger", value=3), u.element("upperValue", "LiteralInteger", value=3)
    m = load(
        u.packaged("Enumeration", "Level", *literals),
        u.packaged("DataType", "Mass", stereotypes={"ValueType": {}}),
        u.packaged("DataType", "Point", u.attribute("x", "Real"), u.attribute("label", "String")),
        u.block(
            "M",
            u.attribute("level", "Level", u.element("defaultValue", "InstanceValue", instance="V")),
            u.attribute("mass", "Mass", u.element("defaultValue", "LiteralReal", value="1.5")),
            u.attribute("on", "Boolean", u.element("defaultValue", "LiteralBoolean")),
            u.attribute("where", "Point"),
            u.attribute("row", "Integer", *three),
            u.attribute("limit", initial=-9, isReadOnly="true"),
            u.attribute("odd", initial="about ten"),
        ),
    )
    m.passes('expect m.level == "Very high" and m.mass == 1.5 and not m.on and m.where.x == 0 and m.row[2] == 0')
    assert {"var row: i64[3]", "param limit: i64 = -9", "var odd: i64"} <= set(m.lines)
    assert m.skipped("defaultValue", "starts at zero") == 1
    assert m.skipped("Property", "no values of its type") == 1


def test_a_port_faces_the_way_that_its_type_and_its_conjugation_say(u, load):
    result = u.typed("ownedParameter", "", "Real", direction="return")
    m = load(
        u.packaged("Signal", "Ping"),
        u.block(
            "Bus", flow(u, "asked", "Ping", "in"), flow(u, "speed", "Real", "out"), stereotypes={"InterfaceBlock": {}}
        ),
        u.block("Feed", flow(u, "rate", "Real", "out"), stereotypes={"InterfaceBlock": {}}),
        u.packaged("Interface", "Gauge", u.element("ownedOperation", "Operation", "read", result)),
        u.packaged("Interface", "Alarm", u.element("ownedReception", "Reception", signal="Ping")),
        u.block("Socket", u.element("interfaceRealization", "InterfaceRealization", contract="Gauge")),
        u.packaged("Usage", "", client="Socket", supplier="Alarm"),
        u.block("Water"),
        u.block(
            "M",
            u.port("proxy", "Bus", stereotypes={"ProxyPort": {}}),
            u.port("source", "Feed"),
            u.port("sink", "Feed", isConjugated="true"),
            u.port("full", "Socket", stereotypes={"FullPort": {}}),
            flow_port(u, "drain", "Water", "out"),
            flow_port(u, "level", "Real", "in"),
            flow_port(u, "plain", "", ""),
        ),
    )
    assert {
        "inout proxy provides Bus",
        "out source provides Feed",
        "in sink requires Feed",
        "inout full provides Socket",
        "out drain sends Water",
        "in level receives Real",
        "inout plain",
    } <= set(m.lines)
    text = m.without_blanks(m.text)
    assert "interface Bus { request Ping reply speed }" in text
    assert "interface Socket { request read reply Ping, read_reply }" in text
    assert m.warnings() == []


def test_messages_follow_connectors_into_arrays_and_nested_parts(u, load):
    m = load(
        u.packaged("Signal", "Ping"),
        u.block(
            "Wheel", flow_port(u, "cmd", "Ping", "in"), u.attribute("got"), reacting(u, {"on": "Ping", "do": "got++"})
        ),
        u.block("Axle", u.part("wheel", "Wheel", 2, 2)),
        u.block(
            "Relay",
            flow_port(u, "rx", "Ping", "in"),
            flow_port(u, "tx", "Ping", "out"),
            reacting(u, {"on": "Ping", "do": "send(tx, Ping)"}, name="T"),
        ),
        u.block(
            "M",
            flow_port(u, "pedal", "Ping", "in"),
            u.part("relay", "Relay", 2, 2),
            u.part("front", "Axle"),
            u.part("spare", "Wheel", 0, "*"),
            u.connector("relay.rx", "pedal"),
            u.connector("front.wheel.cmd", "relay.tx"),
            u.connector("relay.tx", "spare.cmd"),
            u.connector("relay.rx", "spare.cmd"),
            u.connector("spare.cmd", "relay.tx"),
        ),
    )
    m.passes(
        "do send(m.pedal, Ping); expect m.front.wheel[0].got == 1 and m.front.wheel[1].got == 1 and m.spare.got == 2"
    )
    assert m.skipped("Connector", "none of its ends sends") == 1
    assert m.skipped("Connector", "joins the same ports") == 1
    assert m.skipped("range of a multiplicity") == 1


def test_a_call_at_a_port_runs_the_method_and_is_answered(u, load):
    def operation(id, **features):
        parameters = u.typed("ownedParameter", "v", "Integer", id=id + "v")
        result = u.typed("ownedParameter", "", "Integer", direction="return")
        return u.element("ownedOperation", "Operation", "twice", parameters, result, id=id, **features)

    body = u.element("ownedBehavior", "OpaqueBehavior", "body", "<body>return 2 * v;</body>")
    m = load(
        u.packaged("Interface", "I", operation("a")),
        u.block("M", u.port("p", "I"), operation("b", method="body"), body),
    )
    m.passes("do send(m.p, twice(4)); expect twice_reply.value == 8")


def test_a_block_that_only_adds_extends_and_any_other_has_copies(u, load):
    m = load(
        u.packaged("Signal", "a"),
        u.block("Adds", u.general("Base"), u.attribute("more")),
        u.block("Base", u.attribute("x", initial=1), reacting(u, {"on": "a", "do": "x += 1"})),
        u.block("Other", u.attribute("y", initial=5)),
        u.block("Both", u.general("Base"), u.general("Other")),
        u.block("Redefines", u.general("Base"), u.attribute("x", id="x2", initial=10, redefinedProperty="x")),
        u.block("Replaces", u.general("Base"), reacting(u, {"on": "a", "guard": "x > 5", "do": "x = 0"}, name="T")),
    )
    assert [line for line in m.lines if "extends" in line] == ["component Adds extends Base {"]
    sends = "; ".join(f"do send({part}.signals, a)" for part in "pqrs")
    m.passes(
        f"{sends}; expect p.x == 2 and q.x == 2 and q.y == 5 and r.x == 11 and s.x == 1",
        parts="part p: Adds; part q: Both; part r: Redefines; part s: Replaces",
    )


def test_circles_are_cut(u, load):
    m = load(
        u.block("A", u.general("B"), u.attribute("x")),
        u.block("B", u.general("A"), u.part("inner", "A")),
        u.packaged("DataType", "List", u.attribute("head"), u.attribute("tail", "List")),
    )
    assert m.skipped("Property", "would contain itself") == 1
    assert m.skipped("Property", "no values of its type") == 1
    assert m.lines.count("var x: i64") == 2


def test_parts_with_no_ports_or_no_type_are_linked(u, load):
    m = load(u.block("A"), u.block("M", u.part("a", "A"), u.part("b", ""), u.connector("a", "b")))
    assert "link a.direct <-> b.direct" in m.lines


def test_an_association_can_own_the_end_that_is_a_part(u, load):
    ends = u.typed("ownedEnd", "whole", "M"), u.typed("ownedEnd", "engine", "E", aggregation="composite")
    m = load(u.block("M"), u.block("E"), u.packaged("Association", "", *ends, memberEnd="whole engine"))
    assert "component M { part engine: E }" in m.without_blanks(m.text)
    assert m.warnings() == []


@pytest.mark.parametrize(
    "name", ["state", "a.b", "two words", "`x`", "if", "1st", "Größe", 'q"\\', "a\nb", "u8", "x[0]"]
)
def test_any_name_survives(u, load, name):
    m = load(
        u.packaged("Signal", name, u.attribute(name, id="field"), id="signal"),
        u.packaged("Enumeration", name, u.element("ownedLiteral", "EnumerationLiteral", name, id="literal"), id="enum"),
        u.block(
            name,
            u.port(name, "signal", id="port"),
            u.attribute(name, "enum", id="value"),
            u.machine(u.start("s"), u.state(name, id="s"), u.go("s", "s", on="signal")),
            id="block",
        ),
        u.block(
            name,
            u.attribute(name, "block", id="part", aggregation="composite"),
            u.connector("part.port", "part.port"),
            id="twin",
        ),
        u.block(name, id="need", stereotypes={"Requirement": {"id": name, "text": name}}),
    )
    assert m.warnings() == []


def test_an_element_of_an_unknown_kind_is_reported(u, load):
    m = load(
        u.packaged("Gizmo", "g", u.port("p")),
        u.block("M", u.element("ownedWidget", "Widget", "w"), stereotypes={"Odd": {}}),
    )
    assert [m.skipped(kind) for kind in ("Gizmo", "Widget", "Port", "stereotype")] == [1, 1, 1, 1]


def requirement(u, name, text, *children, tag="packagedElement"):
    return u.element(tag, "Class", name, *children, stereotypes={"Requirement": {"id": name, "text": text}})


def trace(u, stereotype, client, supplier):
    return u.packaged("Abstraction", "", client=client, supplier=supplier, stereotypes={stereotype: {}})


def test_requirements_keep_their_containment_and_traces(u, load):
    m = load(
        requirement(u, "R1", "Be safe.", requirement(u, "R1.1", "Be very safe.", tag="nestedClassifier")),
        requirement(u, "R2", "Brake."),
        u.block("M", u.port("p"), u.machine(u.start("A"), u.state("A"))),
        u.packaged("Activity", "Stopping"),
        u.packaged("Activity", "Trial", stereotypes={"TestCase": {}}),
        trace(u, "DeriveReqt", "R2", "R1.1"),
        *(trace(u, "Satisfy", client, "R2") for client in ("M", "p", "A", "Stopping", "elsewhere")),
        trace(u, "Verify", "Trial", "R1"),
    )
    text = m.without_blanks(m.text.replace("/// «Requirement»", ""))
    assert 'requirement R1 "R1" { text "Be safe." requirement R1.1 "R1.1" { text "Be very safe." } }' in text
    assert 'text "Brake." derived-from R1.1' in text
    assert "test-plan Trial { verifies R1 }" in text
    assert text.count("satisfies R2") == 4
    assert m.skipped("Satisfy") == 1


def test_a_text_that_is_a_sentence_is_proved_and_one_that_only_looks_so_is_not(u, load):
    m = load(
        u.packaged("Signal", "a"),
        u.block("M", u.machine(u.start("A"), u.states("A B"), u.go("A", "B", on="a"))),
        requirement(u, "Holds", "When M receives a, M shall be in B."),
        requirement(u, "Breaks", "M shall not be in B."),
        requirement(u, "Looks", "When pressed, the system shall send greetings within 2 s."),
    )
    found = m.verdicts("verify", "")
    assert [found[id] for id in ("Holds", "Breaks", "Looks")] == ["pass", "fail", "not-checkable"]
