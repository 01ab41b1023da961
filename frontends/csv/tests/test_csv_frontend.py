import csv
import io

import pytest

DBC = """BO_ 288 MOTION: 2 Drive
 SG_ Speed : 0|8@1+ (1,0) [0|0] "" Lights
 SG_ Mode : 8|8@1+ (1,0) [0|0] "" Lights
VAL_ 288 Mode 0 "Eco" 1 "Sport";
"""
LOG = "(1.000000) can0 120#0A00\n(1.100000) can0 120#1901\n(1.200000) can0 120#0500\n"
ROWS = [
    ["id", "title", "text", "property"],
    ["R-1", "Höchstens 20, immer", "", "MOTION.Speed <= 20"],
    ["R-2", "", "While MOTION.Mode == Eco, the system shall satisfy MOTION.Speed < 11.", ""],
    ["R 3", "", "", 'while MOTION.Mode == "Sport"\nthe system SHALL satisfy MOTION.Speed < 11'],
    ["4", "", "It feels quick; it’s fun.", ""],
]
VERDICTS = {"R-1": "fail", "R-2": "pass", "R 3": "fail", "4": "not-checkable"}


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def judge(archec, write):
    def run(sheet, more=""):
        write("car.dbc", DBC)
        write("sheet.csv", sheet)
        write("main.arche", f'import "car.dbc"\nimport "sheet.csv"\n{more}')
        done = archec("replay", write("drive.log", LOG), "--json")
        done.verdicts = {id: result["verdict"] for id, result in done.results.items()}
        done.places = [(d["severity"], d.get("line"), d.get("column")) for d in done.diagnostics]
        return done

    return run


FORMS = {
    "plain": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "BOM": "\ufeff" + saved(),
    "CRLF": saved().replace("\n", "\r\n"),
    "CR": saved().replace("\n", "\r"),
    "no last ending": saved().rstrip(),
    "Windows-1252": saved(delimiter=";").encode("cp1252"),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "title rows": 'Scooter, "draft;;;\n\n;;;\n' + saved(delimiter=";"),
    "empty rows": saved([*ROWS[:2], [], ["", " ", "", ""], *ROWS[2:], [""] * 4]),
    "repeated header": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "spellings": saved([[" Req. ID", "NAME", "Requirement\nText", "Formula\u00a0"], *ROWS[1:]]),
    "requirement as text": saved([["No.", "Summary", "Requirement", "Properties"], *ROWS[1:]]),
    "order and extras": saved([["", "owner", *row[::-1], ""] for row in ROWS]),
    "short rows": saved().replace(",\n", "\n"),
    "no-break spaces": saved().replace(" <= ", "\u00a0<=\u00a0").replace("R-1,", "R-1\u00a0,"),
    "spaces after commas": saved().replace(',"', ', "'),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same_verdicts(judge, form):
    run = judge(FORMS[form])
    assert (run.verdicts, run.diagnostics) == (VERDICTS, [])


def test_windows_1252_is_shown_as_what_it_means(judge):
    assert "`größe`" in judge("id;property\nR;größe > 1\n".encode("cp1252")).diagnostics[0]["message"]


def test_the_spreadsheet_as_the_model(archec, write):
    write("specs/car.dbc", DBC)
    sheet = write("specs/sheet.csv", "Import,car.dbc,,\n" + saved())
    run = archec("replay", sheet, write("drive.log", LOG), "--json")
    assert {id: result["verdict"] for id, result in run.results.items()} == VERDICTS


def test_every_property_column_is_judged(judge):
    run = judge("id,property,formula\nA,MOTION.Speed < 99,MOTION.Speed < 9\nB,MOTION.Speed < 9,MOTION.Speed < 99\n")
    assert run.verdicts == {"A": "fail", "B": "fail"}


def test_a_row_with_only_an_id_is_not_checkable(judge):
    assert judge("id,property\nBraking,\n").verdicts == {"Braking": "not-checkable"}


@pytest.mark.parametrize(
    ("rows", "culprit", "words"),
    [
        ("R,,,MOTION.Sped < 1", "Sped", "Sped"),
        ('R,ü,,"MOTION.Mode == ""Eco"" and nobody"', "nobody", "nobody"),
        ('R,"a\nb",,"MOTION.Mode == ""Eco""\r\n\r\n  or ""Eco"" == MOTION.Mode or nobody"', "nobody", "nobody"),
        ('R,,"When MOTION.Mode == ""Eco"",\nthe system shall satisfy MOTION.Sped < 1.",', "Sped", "Sped"),
        ("R,,,MOTION.Mode == “Eco”", "“", "typographic"),
        ("R,,While MOTION.Mode == “Eco” the system shall satisfy MOTION.Speed < 1.,", "“", "typographic"),
        ("R,,The system shall satisfy MOTION.Speed ≤ 1.,", "≤", "≤"),
        ("R,,,MOTION.Speed > –1", "–", "–"),
        ('R,,,"MOTION.Speed < 1,5"', ",5", "`,`"),
        ("R,,,the system shall fly", "fly", "`satisfy`"),
        ("R,,,the system shall send MOTION; so there", "; so", "end of the cell"),
        ("R,,,#NAME?", "#", "calculate"),
        ("R,,,MOTION.Speed < 1,5", "5", "5 cells"),
        ('R,"open,,MOTION.Speed < 1\nS,,,MOTION.Speed < 2', '"', "never closed"),
        ('R,"open,,MOTION.Speed < 1\nS,"shut",,MOTION.Speed < 2', '"open', "line 3, column 3"),
        (",Nameless,,MOTION.Speed < 1", ",Nameless", "no id"),
        ("R,,,MOTION.Speed < 1\nR,x,,MOTION.Speed < 2", "R,x", "twice"),
        pytest.param("R,,,~" + "1+" * 30_000, "~", "50000", id="long"),
    ],
)
def test_an_error_points_into_its_cell(judge, rows, culprit, words):
    sheet = f"id,title,text,property\n{rows}\n"
    before = sheet[: sheet.index(culprit)].replace("\r", "").split("\n")
    run = judge(sheet)
    assert (run.status, run.places) == (1, [("error", len(before), len(before[-1]) + 1)])
    assert words in run.diagnostics[0]["message"]
    assert run.diagnostics[0]["file"] == "sheet.csv"


@pytest.mark.parametrize(
    ("sheet", "place", "words"),
    [
        ("A,MOTION.Speed < 9\nid,property\nB,MOTION.Speed < 99\n", (1, 1), "above the header"),
        ("id,title,property\n,Braking,\nB,,MOTION.Speed < 99\n", (2, 2), "no requirement"),
        ("id,text,propery\nB,The system shall satisfy MOTION.Speed < 99,MOTION.Speed < 9\n", (1, 9), "not read"),
        ("id,property,Property 2\nB,MOTION.Speed < 99,MOTION.Speed < 9\n", (1, 13), "not read"),
        ("id,property\n,\n", (1, 0), "no requirement"),
    ],
)
def test_what_is_not_read_gets_a_warning(judge, sheet, place, words):
    run = judge(sheet, "property ALSO: MOTION.Speed < 99")
    assert run.places == [("warning", *place)]
    assert words in run.diagnostics[0]["message"]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("", "no row names the columns"),
        ("R,,,MOTION.Speed < 1\n", "no row names the columns"),
        ("id,title\nR,Quick\n", "no row names the columns"),
        ("id,text,Text\nR,a,b\n", "two columns"),
        (saved().encode("utf-16"), "UTF-16"),
        (b"PK\x03\x04\x14\x00", "workbook"),
    ],
)
def test_a_file_that_is_no_table_of_requirements(judge, sheet, words):
    run = judge(sheet)
    assert (run.status, len(run.diagnostics)) == (1, 1)
    assert words in run.diagnostics[0]["message"]


@pytest.mark.parametrize("column", ["Formula (Arche)", "Description", ""])
@pytest.mark.parametrize("demand", ["MOTION.Speed < 1", "The system shall satisfy MOTION.Speed < 1."])
def test_a_demand_in_a_column_that_is_not_read_gets_one_warning(judge, column, demand):
    rows = [["ID", "Requirement", "Property", column], *([id, "", "MOTION.Speed < 99", demand] for id in "AB")]
    assert [(d["code"], d["line"]) for d in judge(saved(rows)).diagnostics] == [("no-effect", 2)]


@pytest.mark.parametrize("note", ["2024-01-02", "JIRA-12", "Anna", "ask Bo if it is > 5", "see 1..3 in the spec"])
def test_notes_are_no_demands(judge, note):
    assert judge(saved([["ID", "Property", "Note"], ["A", "MOTION.Speed < 99", note]])).codes == []


def test_a_title_block_that_looks_like_a_header_is_an_error(judge):
    run = judge(saved([["Name", "Description", "", ""], ["Scooter", "Version 2", "", ""], *ROWS]))
    assert (run.status, run.places[0]) == (1, ("error", 3, 1))


@pytest.mark.parametrize(("cell", "mend"), [("MOTION.Speed < 10 km/h", "`10km/h`"), ("1 < 2 MOTION.Speed < 1", None)])
def test_the_mend_for_a_word_after_a_number(judge, cell, mend):
    [error] = judge(saved([["id", "property"], ["A", cell]])).diagnostics
    assert mend in error["mend"] if mend else "unit" not in error["mend"]
