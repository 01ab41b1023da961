"""What `archec sysml` writes for a piece of Arche. tests/pilot has a SysML tool read it, and tests/sysml archec."""

import re

import pytest


@pytest.fixture
def export(archec, write, tmp_path):
    """The model's own package, with single spaces for its layout."""

    def run(model, *options):
        write("car.arche", model)
        done = archec("sysml", "car.arche", *options)
        assert done.status == 0, done.stdout + done.stderr
        text = (tmp_path / "generated" / "sysml" / "car.sysml").read_text()
        return " ".join(text[: text.index("\nlibrary package Archec")].split())

    return run


@pytest.mark.parametrize(
    ("arche", "sysml"),
    [
        ("n - (n - 1) - 2", "n - (n - 1) - 2"),
        ("(n + 1) * -(-n)", "(n + 1) * -(-n)"),
        ("n / 2", "quotient(n, 2)"),
        ("r / 2", "r / 2"),
        ("n / 2.0", "n / 2.0"),
        ("f64(n) / n", "(cast(n) as f64) / n"),
        ("n mod 3", "mod(n, 3)"),
        ("n ^ 1 | ~n & 0x10", "bitOr(bitXor(n, 1), bitAnd(bitNot(n), 16))"),
        ("not n == 1", "not (n == 1)"),
        ("b implies b implies b", "b implies (b implies b)"),
        ("(b ? 1 : 2) + 1", "(if b ? 1 else 2) + 1"),
        ("n in 1..2", "inRange(n, 1, 2)"),
        ("list[0] + list[n]", "list#(1) + list#(n + 1)"),
        ("mode == Auto", "mode == Mode::Auto"),
        ("mode == Off and lamp == Off", "mode == Mode::Off and lamp == Lamp::Off"),
        ("1500us", "0.0015 [s]"),
        ("2min + 1ns", "120 [s] + 0.000000001 [s]"),
        ("130km/h", "130 ['km/h']"),
        ("2147483647 + 2147483648", '2147483647 + arche("2147483648")'),
        ("min(n, 1, 2)", 'arche("min(n, 1, 2)")'),
    ],
)
def test_an_expression_keeps_its_meaning(export, arche, sysml):
    text = export(f"""
        enum Mode {{ Off, Auto }}
        enum Lamp {{ Off, On }}
        component C {{
          var n: i32; var r: f32; var b: bool; var list: u8[2]; var mode: Mode; var lamp: Lamp
          init {{ let x = {arche} }}
        }}""")
    assert f"assign x := {sysml};" in text


def test_a_contract_is_a_requirement_of_constraints(export):
    text = export("""
        message CMD { force: u16 }
        message ACK { ok: bool }
        component Ecu {
          in cmd receives CMD
          out ack sends ACK
          contract { assume cmd.force <= 9; guarantee ack.ok within 5ms after cmd }
        }""")
    assert (
        "satisfy requirement ecuContract { @Contract; assume constraint { cmd.cmd.force <= 9 } "
        'require constraint { @Response { within = "5ms"; trigger = "cmd"; } ack.ack.ok } }'
    ) in text


def test_a_field_of_several_messages_is_not_narrowed_to_one(export):
    text = export("""
        message A { level: u8 }
        message B { level: u8 }
        component Ecu { in p receives A, B; contract { assume p.level < 9; assume p.B.level > 1 } }""")
    assert 'assume constraint { arche("p.level") < 9 } assume constraint { p.b.level > 1 }' in text


def guards_in(text):
    return re.findall(r"if n == (\d)", text)


def test_transitions_keep_their_order_across_blocks(export):
    """It is their priority. `On` twice keeps any from moving to another block."""
    text = export("""
        component C {
          var n: u8
          states {
            A.On -> B if n == 1
            state A { state On, Off; On -> Off if n == 2; Off -> B if n == 3 }
            A.On -> B if n == 4
            state B { state On }
          }
        }""")
    assert guards_in(text) == list("1234")
    assert 'language "arche" /* Off -> B if n == 3 */' in text


def test_a_transition_that_leaves_its_block_moves_out_with_those_after_it(export):
    text = export("""
        component C {
          var n: u8
          states {
            state A { state On, Off; On -> Off if n == 1; On -> B if n == 2; On -> On if n == 3 }
            state B
          }
        }""")
    assert guards_in(text) == list("123")
    assert "first On if n == 1 then Off; }" in text
    assert "first A.On if n == 2 then B; transition first A.On if n == 3 then A.On;" in text


def test_a_derived_component_keeps_the_initial_state_that_it_inherits(export):
    text = export("""
        component Base { states { state Idle } }
        component Derived extends Base { states { state Extra { state Inner }; Idle -> Extra after 1s } }""")
    assert "exhibit state :>> behaviour { state Extra { entry; then Inner; state Inner; }" in text


def test_a_name_is_not_pinned_if_a_derived_component_gives_it_another_meaning(export):
    text = export("""
        message A { level: u8; rate: u8 }
        message B { rate: u8 }
        component Base {
          in p receives A
          in q receives A
          var n: u8
          fn set(x: u8, y: u8) { n = x }
          on p { n = level }
          on q { n = rate; set(1, 2) }
        }
        component Derived extends Base { in q receives B; var level: u8; fn set(y: u8, x: u8) { n = x } }""")
    assert 'accept Anything via p; then assign n := arche("level");' in text
    assert 'via q; then assign n := arche("rate"); then action { language "arche" /* set(1, 2) */ }' in text


def test_traces_stand_where_sysml_has_them(export):
    text = export("""
        component Ecu { fn check() { } }
        system Car { part ecu: Ecu }
        requirement R1 { satisfied-by Ecu.check, ecu; requirement R2 { verified-by T1; derived-from R3 } }
        requirement R3
        case T1 { verifies R3 }""")
    assert "satisfy R1 by check; }" in text
    assert "satisfy R1 by Car.ecu;" in text
    assert "end #original ::> R3; end #derive ::> R1.R2;" in text
    assert "verification T1 { objective { verify R3; verify R1.R2; } }" in text


def test_all_systems_are_written_with_no_choice_among_them(export):
    text = export("""
        component Ecu
        system Car { part ecu: Ecu }
        system Bench { part ecu: Ecu }
        requirement R1 { satisfied-by ecu }""")
    assert "part Car { part ecu : Ecu; }" in text
    assert "part Bench { part ecu : Ecu; }" in text
    assert "trace satisfies ecu -> R1" in text


def test_a_defined_constant_has_its_new_value(export):
    assert "attribute N = 7;" in export("const N = 5", "--define", "N=7")


def test_a_name_that_is_taken_is_kept_as_metadata(export):
    text = export("message Car\ncomponent Car { var start: u8; var `part`: u8; init { start = `part` } }")
    assert 'part def Car_2 { @Named { name = "Car"; }' in text
    assert "assign start_2 := 'part';" in text


def test_text_cannot_end_its_comment(export):
    text = export(r'requirement R "It' + "'" + r's" { text "a */ b *\\/ c" }')
    assert r"requirement <R> 'It\'s' { doc /* a *\/ b *\\/ c */ }" in text


def test_a_file_is_a_package_for_each_prefix(export, write):
    write("bus.dbc", 'BU_: Ecu\nBO_ 1 SPEED: 1 Ecu\n SG_ Raw : 0|8@1+ (1,0) [0|0] "" Ecu\n')
    text = export("""
        import "bus.dbc" as front
        import "bus.dbc" as rear
        component C { in p receives rear.SPEED }""")
    assert 'package FrontBus { @Source { prefix = "front"; foreign = true; }' in text
    assert "in item speed : RearBus::SPEED;" in text


def test_an_allow_comment_stays_at_its_element(archec, write, tmp_path):
    write("car.arche", "component C { states {\nstate A\nstate B // archec: allow unreachable-state\n} }")
    archec("sysml", "car.arche")
    lines = (tmp_path / "generated" / "sysml" / "car.sysml").read_text().splitlines()
    assert [line.strip() for line in lines if "allow" in line] == ["state B; // archec: allow unreachable-state"]


def test_a_model_with_errors_is_not_written(archec, write, tmp_path):
    write("car.arche", "system Car { part ecu: Missing }")
    assert archec("sysml", "car.arche", "--json").codes == ["unresolved"]
    assert not (tmp_path / "generated").exists()
