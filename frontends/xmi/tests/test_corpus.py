"""Real files, against the counts of an independent reader in SOURCES.md.

In each column, the count is what the Arche text has, plus what the warnings say was skipped, less what reshaping adds.
"""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

COLUMNS = {
    "blocks": "Block",
    "ports": "Port",
    "connectors": "Connector",
    "states": "State",
    "transitions": "Transition",
    "requirements": "Requirement",
    "specialised requirements": "specialised requirement",
    "interactions": "Interaction",
    "messages": "Message",
    "combined fragments": "CombinedFragment",
}
SPECIALISED = (
    r"«((business|functional|interface|performance|physical|usability|extended|Legal_)Requirement|designConstraint)»"
)

IN_CONSTRAINT = "what holds it was skipped"  # The parameters of constraint blocks; in the Mars rover, of an activity.
BINDS = "it binds values"
NO_END = "one of its ends is at no port or part that was loaded"
NO_SENDER = "none of its ends sends towards another"
TWICE = "another connector joins the same ports"
ASTRAY = "it is in no block, machine or diagram"

# For each file: the column, how many are skipped, and the reason that the warning gives.
SKIPPED = {
    "papyrus/SmartMold.uml": [("ports", 11, IN_CONSTRAINT), ("connectors", 14, NO_END)],  # At those same parameters.
    "papyrus/element-types-doc.uml": [],
    "papyrus/sync-design.uml": [],
    "papyrus/sequence-alt.uml": [],
    "papyrus/sequence-operands.uml": [],
    "papyrus/Arrowhead-5.0.uml": [
        ("connectors", 1, NO_SENDER),
        ("transitions", 2, "on no way from a state to a state"),  # From a fork that nothing enters.
    ],
    "cameo/CarCruiseControl.xml": [("ports", 6, IN_CONSTRAINT), ("connectors", 6, BINDS), ("connectors", 1, TWICE)],
    "cameo/SystemStartupAnalysis.xml": [("ports", 5, IN_CONSTRAINT), ("connectors", 5, BINDS)],
    "cameo/Tank_control_2.xml": [
        ("connectors", 1, NO_SENDER),
        ("connectors", 6, TWICE),  # At ports that are nested in the same two, or are in another file.
        ("combined fragments", 1, "`neg` shows what must not happen"),
        ("messages", 1, "it is in a skipped fragment"),
    ],
    "cameo/Mars-Rover-SysML.xmi": [("ports", 1, IN_CONSTRAINT), ("connectors", 6, BINDS)],
    "cameo/Blinky.xml": [],
    "cameo/Complex_Junction.xml": [],
    "ea/EA_XMI21.xmi": [
        ("connectors", 1, NO_END),  # Between the ports of two classes, neither a part of the other.
        ("connectors", 1, ASTRAY),
        ("transitions", 1, "one of its ends is not in its machine"),
        ("transitions", 1, ASTRAY),
        ("interactions", 2, "it has no lifelines"),
    ],
}

# What is carried over, and not one for one.
RESHAPED = {
    # Two regions have no initial transition, and get an initial state.
    "cameo/CarCruiseControl.xml": {"transitions": 2},
    # SystemWithCBE specialises two blocks, and so has a copy of PowerConstraint's machine.
    "cameo/SystemStartupAnalysis.xml": {"states": 3, "transitions": 6},
    # A block that redefines what it inherits has copies of three connectors.
    "cameo/Tank_control_2.xml": {"connectors": 3},
    # Seven segments through three junctions are four ways.
    "cameo/Complex_Junction.xml": {"transitions": 4 - 7},
    # Eight segments through junctions are five ways. Each of two histories has a way to each of three states, and
    # the region under the deep one has three ways to start.
    "ea/EA_XMI21.xmi": {"transitions": (5 - 8) + 2 * 3 + 3},
}


def table_of(corpus):
    text = (corpus / "xmi/SOURCES.md").read_text().split("## Counts")[1]
    head, _, *rows = [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|")
    ]
    return {
        row[0]: {column: sum(map(int, re.findall(r"\d+", row[head.index(column)]))) for column in COLUMNS}
        for row in rows
    }


def statements(lines):
    """Each line, with the comments before it and the top-level declaration that it is in."""
    doc, owner = "", ("", "")
    for line in lines:
        if line.strip().startswith("///"):
            doc += line
            continue
        if re.match(r"\w", line):
            owner = line, doc
        yield line.strip(), doc, *owner
        doc = ""


def loaded_counts(text):
    counts = Counter()
    for line, doc, owner, owner_doc in statements(text.splitlines()):
        in_lifeline = "The lifeline" in owner_doc
        is_drawn = not in_lifeline and not re.search("Added|Inherited|Passed within", doc)
        counts["blocks"] += line.startswith("component ") and "«Block»" in doc
        counts["ports"] += is_drawn and bool(re.match("(in|out|inout) ", line))
        counts["connectors"] += (
            owner.startswith("component ") and "link " in line and bool(re.match("(for .*)?link ", line))
        )
        counts["states"] += is_drawn and line.startswith("state ")
        counts["states"] -= "pseudo final" in line
        counts["transitions"] += (
            owner.startswith("component ") and " -> " in line and not re.match("(for .*)?link |extern", line)
        )
        counts["transitions"] += "pseudo initial" in line and is_drawn
        counts["requirements"] += line.startswith("requirement ") and "«Requirement»" in doc
        counts["specialised requirements"] += line.startswith("requirement ") and len(re.findall(SPECIALISED, doc))
        counts["interactions"] += line.startswith("system ")
        counts["messages"] += in_lifeline and bool(re.match(r"send |internal |receive from_outside", line))
        counts["combined fragments"] += in_lifeline and bool(re.match(r"(alt|opt|loop|par) \{", line))
    return counts


def fragments_reshaped(path):
    """A fragment is in the protocol of each lifeline that acts in it. `seq` needs no line, nor a `par` of one."""
    added = 0
    for fragment in ElementTree.parse(path).iter("fragment"):
        operator = fragment.get("interactionOperator", "seq")
        if fragment.find("operand") is None or operator == "neg":
            continue
        ends = [
            each
            for each in fragment.iter("fragment")
            if "Occurrence" in xmi(each, "type") and "Exec" not in xmi(each, "type")
        ]
        acting = {each.get("covered") or xmi(each.find("covered"), "idref") for each in ends} - {None}
        needs_a_line = operator != "seq" and (operator != "par" or len(fragment.findall("operand")) > 1)
        added += needs_a_line * len(acting) - 1
    return added


def xmi(node, name):
    return None if node is None else next(value for key, value in node.items() if key.endswith("}" + name))


def test_every_file_is_listed(corpus):
    files = {str(path.relative_to(corpus / "xmi")) for path in corpus.glob("xmi/*/*") if path.parent.name != "licenses"}
    assert files == set(table_of(corpus)) == set(SKIPPED)


@pytest.mark.parametrize("name", SKIPPED)
def test_a_file_loads_and_matches_its_counts(corpus, loaded, name):
    path = corpus / "xmi" / name
    m = loaded(path)
    found = loaded_counts(m.text)
    for column, count, reason in SKIPPED[name]:
        assert m.skipped(COLUMNS[column], reason) == count
    for column, kind in COLUMNS.items():
        assert m.skipped(kind) == sum(count for each, count, _ in SKIPPED[name] if each == column)
        found[column] += m.skipped(kind)
    found.subtract({**RESHAPED.get(name, {}), "combined fragments": fragments_reshaped(path)})
    assert dict(found) == table_of(corpus)[name]
