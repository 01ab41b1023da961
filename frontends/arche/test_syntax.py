"""Reading models through the program. The grammar itself is tested in unit/ and in sdk/tests/syntax."""

import json

import pytest

MODEL = """\
/// Température
message HEAT { value: u8 offset -40 in -40..125°C }
deployment {
\tbus body: can
\troute HEAT on body { id 0x100 }
}"""


@pytest.fixture
def decode(archec, write, tmp_path):
    """Decodes one frame with a model, and gives the run and the lines that it wrote."""

    def run(model="main.arche"):
        write("a.log", "(1.0) can0 100#41\n")
        done = archec("decode", model, "a.log", "--output", "out.jsonl", "--json")
        out = tmp_path / "out.jsonl"
        return done, [json.loads(line) for line in out.read_text().splitlines()] if out.exists() else []

    return run


def places(run):
    return [(found["code"], found["file"], found["line"], found.get("column")) for found in run.diagnostics]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("main.arche", MODEL),
        ("main.arche", MODEL.replace("\n", "\r\n") + "\r\n\r\n"),
        ("main.arche", MODEL.replace("\n", "\r")),
        ("main.arche", "\ufeff" + MODEL),
        ("main.arche", MODEL.replace(" {", "\u00a0{")),
        ("my modèls/MAIN.ARCHE", MODEL),
    ],
    ids=["plain", "crlf", "cr", "bom", "pasted-spaces", "path"],
)
def test_a_file_as_people_save_it(decode, write, name, content):
    write(name, content)
    run, lines = decode(name)
    assert run.codes == []
    assert lines[0]["fields"] == {"value": 0x41 - 40}


@pytest.mark.parametrize(
    ("encoding", "cause"), [("utf-16", "is UTF-16"), ("utf-16-be", "is UTF-16"), ("latin-1", "is not UTF-8")]
)
def test_an_import_in_another_encoding_is_the_only_error(decode, write, encoding, cause):
    write("heat.arche", MODEL.encode(encoding))
    write("main.arche", 'import "heat.arche"\nproperty R: HEAT.value < 90')
    run, _ = decode()
    assert run.status == 1
    assert run.codes == ["encoding"]
    assert cause in run.diagnostics[0]["message"]


def test_imports_are_relative_circular_and_prefixed(decode, write):
    write("main.arche", 'import "lib/a.arche" as car\nproperty R: car.HEAT.value < 90')
    write("lib/a.arche", 'import "heat.arche"\nimport "./heat.arche"')
    write("lib/heat.arche", 'import "a.arche"\n' + MODEL)
    run, lines = decode()
    assert run.codes == []
    assert lines[0]["message"] == "car.HEAT"


def test_a_missing_import_is_the_only_error(decode, write):
    write("heat.arche", MODEL)
    write("main.arche", '\nimport "haet.arche"\nproperty R: HEAT.value < 90')
    run, _ = decode()
    assert places(run) == [("unreadable-file", "main.arche", 2, 9)]


def test_every_mistake_is_reported_once_and_none_cascades(decode, write):
    write(
        "main.arche",
        """\
mesage GO { speed: u8 }
const LIMIT = 5 +
component Motor {
  in bus recieves GO
  var on: bool = 1 < 2 < 3
  states {
    stat Idle
    state Running
    Idle -> Running on GO if speed = LIMIT
    Running -> Idle on GO if on
}
system Car { part motor: Motor }
property R: never motor in Running && motor.on
""",
    )
    run, _ = decode()
    assert run.status == 1
    assert set(run.codes) == {"syntax"}
    assert sorted(found["line"] for found in run.diagnostics) == [1, 2, 4, 5, 6, 7, 9, 13]


def test_the_text_report_shows_the_line_and_the_mend(archec, write):
    write("a.log", "(1.0) can0 100#41\n")
    write("main.arche", "const OK = True && False\n")
    run = archec("decode", "main.arche", "a.log")
    assert "main.arche:1:17" in run.stderr
    assert "const OK = True && False" in run.stderr
    assert "write `and`" in run.stderr


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("const A = 1 <> 2", "write `!=`"),
        ("const A = 2,5", "write `.` in place of `,`"),
        ("const A = (2,5)", "write `.` in place of `,`"),
        ("message M { a: u8 scale 1,5 }", "write `.` in place of `,`"),
        ("const A = 2, 5", "start a new line"),
        ("component C { var a = True; init { if a then a = False } }", "`if c { ... }`"),
        ("component C { var a = True; states { state X; X -> X if a then X } }", "`A -> B if c`"),
        ("const A = if True then 1 else 2", "`c ? a : b`"),
        ("message A; message B; property R: if A then B", "`A implies B`"),
    ],
)
def test_a_habit_from_elsewhere_is_answered_with_arches_way(archec, write, text, mend):
    write("main.arche", text)
    [found] = archec("check", "--json").diagnostics
    assert found["code"] == "syntax"
    assert mend in found["mend"]
