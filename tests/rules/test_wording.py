"""The figures and quotations in findings, which marked models do not see."""

import pytest


def link(fields, guarantee, assumption):
    return f"""enum Mode: u2 {{ Off, Manual, Auto }}
        message M {{ {fields} }}
        component S {{ out p sends M; contract {{ guarantee {guarantee} }} }}
        component R {{ in p receives M; contract {{ assume {assumption} }} }}
        system All {{ part s: S; part r: R; link s.p -> r.p }}"""


@pytest.mark.parametrize(
    ("fields", "guarantee", "assumption", "example"),
    [
        ("x: u16", "p.x in 0..1500N", "p.x in 0..1000N", "1001N"),
        ("x: i8", "p.x < 5", "p.x > 0", "0"),
        ("x: Mode", "p.x in 0..2", "p.x != Auto", "Auto"),
        ("x: bool", "p.x", "not p.x", "True"),
        ("x: f32", "p.x < 2", "p.x <= 1", "1.5"),
        ('x: u16 unit "ms"', "p.x <= 2s", "p.x <= 1s", "1001ms"),
        ("x: u64", "p.x > 0", "p.x < 18446744073709551615", "18446744073709551615"),
    ],
)
def test_an_unmet_contract_quotes_both_sides_and_a_value(archec, write, fields, guarantee, assumption, example):
    write("main.arche", link(fields, guarantee, assumption))
    [found] = archec("check", "--json").diagnostics
    assert (
        found["message"] == f"`assume {assumption}` does not follow from `guarantee {guarantee}`: `x` may be {example}"
    )
    assert [note["line"] for note in found["notes"]] == [3, 5]


def test_a_loaded_bus_names_its_load_and_largest_messages(archec, write):
    periods = {"A": "10ms", "B": "1ms", "C": "100ms", "D": "2ms"}
    model = "".join(f"message {name} {{ period {period}; data: u64 }}\n" for name, period in periods.items())
    routes = "".join(f"route {name} on body {{ id {id} }}\n" for id, name in enumerate(periods))
    write("main.arche", f"{model}deployment {{ bus body: can {{ bitrate 250000 }}\n{routes}}}")
    [found] = archec("check", "--json").diagnostics
    assert "to 86.9%" in found["message"]  # 1610 frames of 135 bits a second
    assert found["message"].endswith("`B` 54.0%, `D` 27.0%, `A` 5.4%")


def test_a_dbc_files_signals_are_checked_unless_they_cannot_be_read(archec, write):
    signals = {"low": "0|12", "clash": "8|8", "overlong": "0|99"}
    lines = "".join(f' SG_ {name} : {place}@1+ (1,0) [0|0] "" Ecu\n' for name, place in signals.items())
    write("car.dbc", f"BU_: Ecu\nBO_ 1 M: 8 Ecu\n{lines}BO_ 1 N: 8 Ecu\n")
    found = [(found["line"], found["code"]) for found in archec("check", "car.dbc", "--json").diagnostics]
    assert found == [(4, "overlapping-fields"), (6, "duplicate-id")]
