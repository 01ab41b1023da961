"""Definitions, references and the outline."""

import pytest

DEFINITIONS = [
    ("stale-after WATCH|DOG", "data.arche: const «WATCHDOG» = 2 * 30ms"),
    ("MOTION.Spe|ed", 'body.dbc: SG_ «Speed» : 0|16@1+ (0.01,0) [0|45] "km/h" Lights'),
    ("= |MOTION.Speed", "body.dbc: BO_ 288 «MOTION»: 4 Drive"),
    ("!= U|p", 'body.dbc: VAL_ 784 Stand 0 "Down" 1 «"Up"» 3 "Not available";'),
    ("When re|ar receives", "main.arche: part «rear»: Brake"),
    ("shall be in Act|ive", "main.arche: state «Active» {"),
    ("satisfy lo|ad", "main.arche: var «load»: i32 = 0"),
    ('\\"Par|ked\\"', "main.arche: state «Parked»"),
    (
        'goto("Active.La|mp.On")',
        "main.arche: region «Lamp» { state On, Dark; On -> Dark after 500ms; Dark -> On after 500ms }",
    ),
    ("Pump.O|n", "main.arche: region Pump { state Slow; state «On»; Slow -> Pump.On if load > 20 }"),
    ('sent("STA|TUS")', "data.arche: message «STATUS» { applied: bool; größe: u8; `odd name`: u8; pose: Vec }"),
    ("rear.cmd for|ce=0", "data.arche: «force»: Force"),
    ("rear.ga|in", "main.arche: param «gain» = 3"),
    ("Brake(ga|in", "main.arche: param «gain» = 3"),
    ("siren: li|b.Siren", 'main.arche: import "library.arche" as «lib»'),
    ("lib.Level.Lo|w", "library.arche: enum Level { «Low», High }"),
    (
        "wheel[ea|ch]",
        "main.arche: property REQ-4: all «each» in 0..1: front.wheel[each].load <= rear.gain * lib.RETRIES",
    ),
    ("TP-1/TC|-1", "main.arche: case «TC-1» {"),
    (
        "REQ-1.1, CSV|-1",
        'sheet.csv: «CSV-1»,Settles,"When rear receives BRAKE_CMD, rear shall be in Active within 30ms.",',
    ),
    ('import "da|ta.arche"', "data.arche: «»/// How long a command stays fresh."),
]


def test_definitions(rich):
    assert [(caret, rich.definitions("main.arche", caret)) for caret, _ in DEFINITIONS] == [
        (caret, [place]) for caret, place in DEFINITIONS
    ]


def test_a_definition_from_a_spreadsheet_cell(rich):
    assert rich.definitions("sheet.csv", "> LIM|IT") == ["data.arche: const «LIMIT» = 1000"]
    assert rich.definitions("sheet.csv", '""Bro|ken""') == ["main.arche: state «Broken»"]


def test_a_keyword_and_a_comment_have_no_definition(rich):
    assert rich.definitions("main.arche", "sys|tem Car") == []
    assert rich.definitions("data.arche", "a com|mand") == []


def test_a_name_in_inherited_code_leads_to_each_member_that_it_can_mean(rich):
    assert rich.definitions("main.arche", "input * ga|in") == [
        "main.arche: param «gain»: u8 = 2",
        "main.arche: param «gain» = 3",
    ]


@pytest.mark.parametrize(("name", "caret"), [("body.dbc", "SG_ Spe|ed"), ("main.arche", "MOTION.Speed|")])
def test_references_of_a_signal_from_either_side(rich, name, caret):
    uses = [
        "data.arche: extend message MOTION { «Speed» invalid 655.35 }",
        "main.arche: define moving = MOTION.«Speed» > 1",
    ]
    assert rich.references(name, caret, declarations=False) == uses
    assert rich.references(name, caret) == ['body.dbc: SG_ «Speed» : 0|16@1+ (0.01,0) [0|45] "km/h" Lights', *uses]


def test_references_of_a_merged_state(rich):
    assert rich.references("main.arche", "-> Bro|ken") == [
        "main.arche: state «Broken»",
        "main.arche: * -> «Broken» on stale cmd",
        "main.arche: state «Broken» { entry { load = 0 } }",
        "main.arche: «Broken» -> Parked sometime",
        'sheet.csv: CSV-2,Limit,,"never (rear.state == ""«Broken»"" and BRAKE_CMD.force > LIMIT)"',
    ]


def test_things_of_one_name_are_told_apart(editor):
    editor.open(
        "main.arche",
        "message M { x: u8 }\n"
        "component A {\n  out M2 sends M\n  var x = 1\n  init { send(M2, M(x)) }\n  states { state a }\n}\n"
        "system S { part a: A }\n"
        "property R1: the system shall be in a\n"
        "property R2: a shall satisfy x == M.x\n",
    )
    assert editor.references("main.arche", "{ |x: u8", False) == ["main.arche: property R2: a shall satisfy x == M.«x»"]
    assert editor.references("main.arche", "part |a", False) == ["main.arche: property R2: «a» shall satisfy x == M.x"]


def test_references_come_from_every_model_that_shares_the_file(editor, write):
    write("one/main.arche", 'import "../shared.arche"\nconst A = N\n')
    write("two/other.arche", 'import "../shared.arche" as s\nconst B = s.N\n')
    editor.open("shared.arche", "const N = 1\n")
    assert editor.references("shared.arche", "|N", False) == [
        "one/main.arche: const A = «N»",
        "two/other.arche: const B = s.«N»",
    ]


def test_names_resolve_while_the_model_has_errors(rich):
    rich.replace("main.arche", "var load", "var oops: = (\n  var load")
    rich.replace("main.arche", "part table: Table", "part table: Tabel")
    assert "syntax" in rich.codes("main.arche")
    assert rich.definitions("main.arche", "shall be in Act|ive") == ["main.arche: state «Active» {"]


def test_highlights_stay_in_the_file(rich):
    found = rich.ask("textDocument/documentHighlight", **rich.at("data.arche", "const LIM|IT"))
    assert [rich.covered("data.arche", one.range) for one in found] == ["LIMIT", "LIMIT"]


def tree(headings):
    return {f"{one.detail} {one.name}": tree(one.children) for one in headings}


def test_the_outline(rich):
    outline = rich.outline("library.arche")
    assert tree(outline) == {
        "constant RETRIES": {},
        "enum Level": {"value Low": {}, "value High": {}},
        "message ALARM": {"field level": {}},
        "component Siren": {"port wail": {}, "state Quiet": {}, "state Loud": {}},
        "test plan TP-LIB": {"case TC-LIB": {}},
    }
    text = rich.text("library.arche")
    assert (
        rich.covered("library.arche", outline[3].range) == text[text.index("component") : text.index("\n\ntest-plan")]
    )
    assert rich.covered("library.arche", outline[2].children[0].range) == "level: Level"
    assert rich.covered("library.arche", outline[3].selection_range) == "Siren"


def test_the_outline_of_a_database(rich):
    assert tree(rich.outline("body.dbc"))["message MOTION"] == {"field Speed": {}, "field Slope": {}}


def test_an_editor_with_no_trees_gets_a_flat_outline(start):
    editor = start(capabilities={})
    editor.open("main.arche", "component A { var x = 1 }\n")
    assert [(one.name, one.container_name) for one in editor.outline("main.arche")] == [("A", None), ("x", "A")]


def test_a_search_by_letters(rich):
    assert [one.name for one in rich.ask("workspace/symbol", query="brklgt")] == ["BrakeLight"]
