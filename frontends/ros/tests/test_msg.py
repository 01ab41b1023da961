"""`import "Name.msg"`"""

import pytest
from replaying import sent

POINT = "float64 x\nfloat64 y\n"
PATH = "std_msgs/Header header\ngeometry_msgs/Point[] points\nStep step\n"


@pytest.fixture
def check(archec, write):
    def run(model, env=None):
        return archec("check", write("main.arche", model), "--json", env={"AMENT_PREFIX_PATH": ""} | (env or {}))

    return run


def places(run):
    return [(d["code"], d["file"].rsplit("/", 1)[-1], d["line"]) for d in run.diagnostics]


@pytest.mark.parametrize(
    "place",
    ["src/nav/msg", "src/geometry_msgs/msg", "geometry_msgs/msg", "opt/second/share/geometry_msgs/msg"],
)
def test_where_a_needed_type_is_found(check, write, tmp_path, place):
    write("src/nav/msg/Path.msg", PATH)
    write("src/nav/msg/Step.msg", "builtin_interfaces/Duration took")
    write(f"{place}/Point.msg", POINT)
    run = check(
        """import "src/nav/msg/Path.msg"
        metric R: (all p in Path.points: p.x > p.y) and Path.step.took < 1s and Path.header.frame_id == "map" """,
        {"AMENT_PREFIX_PATH": f"{tmp_path}/opt/first::{tmp_path}/opt/second"},
    )
    assert (run.status, run.codes) == (0, [])


def test_a_missing_type_is_one_error_at_the_line_that_needs_it(check, write):
    write("msg/Path.msg", PATH)
    write("msg/Step.msg", "int8 n")
    run = check('import "msg/Path.msg"\nmetric R: Path.step.n > 0')
    assert places(run) == [("unresolved", "Path.msg", 2)]
    assert "`geometry_msgs/Point`" in run.diagnostics[0]["message"]


def test_a_file_is_not_taken_for_the_type_that_it_wraps(check, write):
    write("msg/Point.msg", "geometry_msgs/Point point")
    assert places(check('import "msg/Point.msg"')) == [("unresolved", "Point.msg", 1)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("float64", "syntax"),
        ("float64[x] a", "syntax"),
        ("float64[3 a", "syntax"),
        ("float64 a;", "syntax"),
        ("int8 first", "syntax"),
        ("---", "syntax"),
        ("M again", "syntax"),
        ("float a", "unresolved"),
        ("uint8 A=256", "bad-constant"),
        ("int8 A=-129", "bad-constant"),
        ("bool A=maybe", "bad-constant"),
        ("float32 A=", "bad-constant"),
    ],
)
def test_a_mistake_is_an_error_at_its_line(check, write, line, code):
    write("M.msg", f"int8 first\n\n  {line}  # why\n")
    assert places(check('import "M.msg"\nmetric R: M.first > 0')) == [(code, "M.msg", 3)]


@pytest.mark.parametrize("text", ["\ufeffint8 a\r\nint8 B=2\r\n", "int8\ta\rint8 B = 2", " int8 a#c\n\nint8 B= 0x2 #d"])
def test_as_editors_save_it(replay, write, text):
    write("M.msg", text)
    assert replay('import "M.msg"\nmetric R: M.a == B', [sent(0, "M", a=2)]).verdicts == {"R": "pass"}


def test_utf16_is_named(check, write):
    write("M.msg", "int8 a".encode("utf-16"))
    assert places(check('import "M.msg"')) == [("encoding", "main.arche", 1)]


def test_constants(replay, write):
    write("Fix.msg", 'Status status\nstring frame\nstring MAP="a # map"\nfloat32 LOW=-1.5\nbool YES=True')
    write("Status.msg", "int8 NO_FIX=-128\nint8 FIX=0\nuint64 ALL=18446744073709551615\nint8 status")
    model = """import "Fix.msg"
        metric TYPED: Fix.status.status != Status.NO_FIX
        metric BARE: Fix.status.status == FIX
        metric OTHERS: Fix.frame == Fix.MAP and LOW == -1.5 and YES and ALL > 0"""
    log = [sent(ms, "Fix", status={"status": status}, frame="a # map") for ms, status in [(0, 0), (10, 1), (20, -128)]]
    assert replay(model, log).verdicts == {"TYPED": ("fail", 1, 20), "BARE": ("fail", 1, 10), "OTHERS": "pass"}


def test_a_constant_that_two_types_have_needs_its_type(check, write):
    write("A.msg", "int8 OK=0\nint8 a")
    write("B.msg", "int8 OK=1\nint8 b")
    imports = 'import "A.msg"\nimport "B.msg"\n'
    assert check(imports + "metric R: A.a == OK").codes == ["ambiguous-name"]
    assert check(imports + "metric R: A.a == A.OK").codes == []


def test_files_share_their_types_and_keep_namesakes_apart(check, write):
    write("a/msg/A.msg", "Header header\nPart part")
    write("a/msg/Part.msg", "int8 one")
    write("b/msg/B.msg", "std_msgs/Header header\nPart part")
    write("b/msg/Part.msg", "int8 other")
    imports = 'import "a/msg/A.msg"\nimport "b/msg/B.msg"\n'
    assert check(imports + "metric R: A.header == B.header and A.part.one == B.part.other").codes == []
    assert check(imports + "message Mine { header: Header }").codes == []
    assert check(imports + "message Mine { part: Part }").codes == ["ambiguous-name"]


def test_a_vast_array_is_no_error(check, write):
    write("M.msg", "uint8[1000000] data")
    assert check('import "M.msg"\nmetric R: M.data[5] == 0').codes == []
