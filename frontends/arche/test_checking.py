"""Names, types and limits through `archec check`. The models in tests/ have every error, by its code and line."""

import pytest


@pytest.fixture
def check(archec, write):
    """Checks a model, with the rules' findings left out."""

    def run(text, *options):
        write("main.arche", text)
        done = archec("check", "--json", *options)
        done.errors = [found for found in done.diagnostics if found["severity"] == "error"]
        return done

    return run


def test_every_form_gives_no_warning_of_reading(archec, repository, write):
    log = write("a.log", "(1.0) can0 100#0000000000000000\n")
    run = archec("decode", repository / "frontends/arche/tests/every_form.arche", log, "--system", "Car")
    assert run.status == 0
    assert "every_form.arche" not in run.stderr


PRELUDE = """\
enum Mode { Off, Auto }
message CMD { force: u16; mode: Mode }
component Ecu { param limit = 1; in rx receives CMD; out tx sends CMD; var applied: bool; states { state Idle } }
system Car { part brakes: Ecu }
"""


@pytest.mark.parametrize(
    ("line", "name", "message", "mend"),
    [
        ("property R: CMD.forse > 0", "forse", "`CMD` has no field `forse`", "`force`"),
        ("extend message CMD { forse counter }", "forse", "`CMD` has no field `forse`", "`force`"),
        ("case T { do send(brakes.rx, CMD(forse = 1)) }", "forse", "`CMD` has no field `forse`", "`force`"),
        ("case T { fault stuck brakes.rx CMD.forse = 1 }", "CMD.forse", "`CMD` has no field `forse`", "`force`"),
        ("property R: CMD.mode == Atuo", "Atuo", "unknown name `Atuo`", "`Auto`"),
        ("const M = Mdoe.Auto", "Mdoe", "unknown name `Mdoe`", "`Mode`"),
        ("const M = Auto", "Auto", "unknown name `Auto`", "`Mode.Auto`"),
        ("property R: brakes.aplied", "aplied", "unknown variable `aplied`", "`applied`"),
        ("property R: breaks.applied", "breaks", "unknown name `breaks`", "`brakes`"),
        ('requirement R { text "brakes shall be in Ilde" }', "Ilde", "unknown state `Ilde`", "`Idle`"),
        ("component D extends Ecu { on rx.CDM { } }", "CDM", "unknown message `CDM`", "`CMD`"),
        ("component D extends Ecu { init { applied = Idle } }", "Idle", "no value called `Idle`", "`in STATE`"),
        ("component D { part p: Ecu(limt = 2) }", "limt", "unknown parameter `limt`", "`limit`"),
        ("component D { var v: Mdoe }", "Mdoe", "unknown type `Mdoe`", "`Mode`"),
    ],
)
def test_an_unknown_name_is_pointed_at_with_a_suggestion(check, archec, line, name, message, mend):
    [error] = check(PRELUDE + line).errors
    assert (error["code"], error["line"], error["column"]) == ("unresolved", 5, line.index(name) + 1)
    assert message in error["message"]
    assert mend in archec("check").stdout.split(line)[-1]


DEFINED = "enum Mode { Off, Auto }\nconst N = 2\nconst MODE = Mode.Off\nconst T: u8 = 1\nconst A = [1, 2, 3][N]\n"


@pytest.mark.parametrize(
    ("define", "status", "codes"),
    [
        ("N=1", 0, []),
        ("MODE=Auto", 0, []),
        ("N=3", 1, ["bad-constant"]),
        ("N=True", 2, ["type-mismatch"]),
        ("N=A", 1, ["recursion"]),
        ("T=256", 2, ["out-of-range"]),
        ("N=1 +", 2, ["syntax"]),
        ("M=1", 2, ["unresolved"]),
    ],
)
def test_a_define_replaces_a_value_and_keeps_its_type(check, define, status, codes):
    run = check(DEFINED, "--define", define)
    assert (run.status, [error["code"] for error in run.errors]) == (status, codes)


def test_every_system_is_checked_unless_one_is_chosen(check):
    model = (
        "component A { states { state Up } }\ncomponent B { states { state Down } }\n"
        "system One { part p: A }\nsystem Two { part p: B }\nproperty R: p in Up\n"
    )
    assert [error["line"] for error in check(model).errors] == [5]
    assert check(model, "--system", "One").errors == []
    assert check(model, "--system", "Three").status == 2


@pytest.mark.parametrize("option", [("--define", "N=1"), ("--system", "Car")])
def test_an_option_does_not_hide_the_syntax_error_that_lost_its_name(check, option):
    run = check("5 const N = 2\n5 system Car\n", *option)
    assert [error["code"] for error in run.errors] == ["syntax", "syntax"]


def test_a_mistake_in_a_file_imported_twice_is_one_error(check, write):
    write("lib.arche", "message M { a: u8 }\nproperty R: M.b > 0\n")
    assert len(check('import "lib.arche"\nimport "lib.arche" as other\n').errors) == 1


def chain(first, step, length, backward=False):
    lines = [first] + [step.replace("@", str(i)).replace("#", str(i - 1)) for i in range(1, length)]
    return "\n".join(reversed(lines) if backward else lines) + "\n"


CHAINS = {
    "constants": ("const C0 = 1", "const C@ = C# + 1"),
    "aliases": ("type T0 = u8", "type T@ = T#"),
    "structs": ("struct S0 { a: u8 }", "struct S@ { a: S# }"),
    "sequences": ("type T0 = u8", "type T@ = T#[]"),
    "literals": ("const C0 = 1", "const C@ = [C#]"),
    "functions": ("fn f0(x: u8) -> u8 { return x }", "fn f@(x: u8) -> u8 { return f#(x) }"),
    "definitions": ("define d0 = True", "define d@ = d#"),
    "messages": ("message M0", "message M@ = M#"),
    "bases": ("component C0", "component C@ extends C#"),
    "parts": ("component C0", "component C@ { part p: C# }"),
}


@pytest.mark.parametrize("kind", CHAINS)
def test_a_long_chain_is_read_or_refused_as_too_large(check, kind):
    assert check(chain(*CHAINS[kind], 40)).errors == []
    assert {error["code"] for error in check(chain(*CHAINS[kind], 3000, backward=True)).errors} == {"too-large"}
    assert {error["code"] for error in check(chain(*CHAINS[kind], 2000)).errors} <= {"too-large"}


@pytest.mark.parametrize(
    ("declaration", "use"),
    [
        ("fn limit() -> u8 { return 1 }", "const C = limit()"),
        ("fn crc(id: u32, length: u8, bytes: u8[8]) -> u8 { return 0 }", "message M { c: u8 checksum crc }"),
        ("define hot = True", "property R: hot"),
        ("define hot = True", "property R: always (1 == (hot ? 1 : 0))"),
        ("port-type Bus { }", "component C { in bus: Bus }"),
        ("message M: u8", "component C { in any; contract { assume any.M.value < 3 } }"),
    ],
)
def test_a_name_that_a_foreign_file_has_too_is_an_error_where_it_is_used(check, write, declaration, use):
    write("theirs.arche", f"foreign\n{declaration}")
    model = f'import "theirs.arche"\n{declaration}\n'
    assert check(model).errors == []
    assert [(found["code"], found["line"]) for found in check(model + use).errors] == [("ambiguous-name", 3)]


def test_one_of_two_systems_with_one_name_is_not_passed_over(check, write):
    write("theirs.arche", "foreign\nsystem S")
    assert [found["code"] for found in check('import "theirs.arche"\nsystem S').errors] == ["ambiguous-name"]


@pytest.mark.parametrize(
    ("functions", "condition"),
    [
        ("fn print(x: u8) { n = x }; init { print(7) }", "c.n == 7"),
        ("", "rises(False)"),
        ("", "falls(False)"),
        ("", "changes(False)"),
    ],
)
def test_a_declared_function_hides_the_built_in_one(archec, write, functions, condition):
    opposites = "".join(f"fn {name}(x: bool) -> bool {{ return not x }}\n" for name in ("rises", "falls", "changes"))
    system = f"component C {{ var n: u8; {functions} }}\nsystem S {{ part c: C }}\n"
    write("main.arche", f"{opposites}{system}case T {{ expect {condition} }}")
    assert archec("test", "--json").results["T"]["verdict"] == "pass"


def test_an_enum_keeps_the_range_of_its_type(archec, write):
    model = "type Low = u8 in 0..1\nenum Gear: Low { Park, Drive }\nmessage M { gear: Gear }\n"
    write("main.arche", model + "deployment { bus b: can; route M on b { id 0x100 } }")
    write("a.log", "(1.0) can0 100#01\n(1.1) can0 100#02\n")
    result = archec("replay", "main.arche", "a.log", "--json").results["range M.gear"]
    assert (result["verdict"], result["violations"]) == ("fail", 1)
