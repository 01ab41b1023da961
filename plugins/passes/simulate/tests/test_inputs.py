"""The values that a seed gives to open inputs."""

import math
import struct

import pytest
from simulating import simulate, verdicts
from traces import of_kind

TYPES = "enum Gear: u4 { Park, Drive = 5, Reverse = 9 }\nstruct Point { x: i8 in -2..-1; y: u8 in 7..8 }\n"


def run_with(folder, fields, contract="", top=""):
    model = f"""{TYPES}{top}
    message M {{ period 1ms; {fields} }}
    component P {{ in i receives M; contract {{ {contract} }} }}
    system S {{ part p: P }}
    """
    return simulate(folder, model, "--for", "400ms", "--seed", 1)


def drawn(folder, *model):
    """The fields of each input, in a run that breaks no range or assumption."""
    run = run_with(folder, *model)
    assert "fail" not in verdicts(run).values(), run.results
    return [line["fields"] for line in of_kind(run.trace, "receives")]


@pytest.mark.parametrize(
    ("field", "contract", "top", "values"),
    [
        ("bool", "", "", {False, True}),
        ("u2", "", "", {0, 1, 2, 3}),
        ("i2", "", "", {-2, -1, 0, 1}),
        ("i16 in -301..-299", "", "", {-301, -300, -299}),
        ("u64 in 18446744073709551614..18446744073709551615", "", "", {2**64 - 2, 2**64 - 1}),
        ("i64 in 9007199254740993..9007199254740994", "", "", {2**53 + 1, 2**53 + 2}),
        ("Gear", "", "", {0, 5, 9}),
        ("u2 scale 0.5 offset -1", "", "", {-1, -0.5, 0, 0.5}),
        ("u8 scale 0.1 in 0.1..0.3", "", "", {0.1, 0.2, 0.3}),
        ("u8 scale 2 in 3..9", "", "", {4, 6, 8}),
        ("i8 scale -0.5 in 1..2", "", "", {1, 1.5, 2}),
        ("u32", "", "bound M.x in { 0, 3000, 4095 }", {0, 3000, 4095}),
        ("u32", "", "bound M.x in 5..7", {5, 6, 7}),
        ("f64", "", "bound M.x in { -1.5, 0.1 }", {-1.5, 0.1}),
        ("f32", "", "bound M.x in { 0.5, 2 }", {0.5, 2}),
        ("u8 scale 0.1", "", "bound M.x in { 0.3, 0.7 }", {0.3, 0.7}),
        ("u8 in 0..5", "assume i.x > 1 and i.x != 3", "bound M.x in 0..4", {2, 4}),
        ("i32", "assume i.x >= -1; assume i.M.x < 1", "", {-1, 0}),
        ("bool", "assume not i.x", "", {False}),
        ("Gear", "assume i.x != Drive", "", {0, 9}),
        ("u8 scale 0.5", "assume i.x > 1 and i.x < 2.5", "", {1.5, 2}),
        ('u16 unit "ms"', "assume i.x <= 2ms", "", {0, 1, 2}),
    ],
)
def test_a_narrow_field_gets_each_allowed_value_and_no_other(tmp_path, field, contract, top, values):
    assert {fields["x"] for fields in drawn(tmp_path, f"x: {field}", contract, top)} == values


@pytest.mark.parametrize(
    ("field", "low", "high"),
    [
        ("u64", 0, 2**64 - 1),
        ("i64", -(2**63), 2**63 - 1),
        ("i33", -(2**32), 2**32 - 1),
        ("f64 in -2.5..7", -2.5, 7),
        ("f32 in 0.1..0.2", 0.1, 0.2),
        ("u16 scale 0.01 offset -40", -40, 615.35),
    ],
)
def test_a_wide_field_spreads_over_its_range(tmp_path, field, low, high):
    values = [fields["x"] for fields in drawn(tmp_path, f"x: {field}")]
    quarter = (high - low) / 4
    assert low <= min(values) < low + quarter and high - quarter < max(values) <= high
    assert len(set(values)) > 100


@pytest.mark.parametrize("field", ["f32", "f64"])
def test_a_real_with_no_range_is_finite_and_of_either_sign(tmp_path, field):
    values = [fields["x"] for fields in drawn(tmp_path, f"x: {field}")]
    assert all(map(math.isfinite, values)) and min(values) < 0 < max(values)


def test_an_f32_is_one(tmp_path):
    values = [fields["x"] for fields in drawn(tmp_path, "x: f32 in 0..1")]
    assert values == [struct.unpack("f", struct.pack("f", value))[0] for value in values]


def test_a_strict_bound_on_a_real_is_never_reached(tmp_path):
    assert all(0 < fields["x"] < 1 for fields in drawn(tmp_path, "x: f32", "assume i.x > 0 and i.x < 1"))


def test_the_items_of_an_array_are_drawn_apart(tmp_path):
    arrays = {tuple(fields["x"]) for fields in drawn(tmp_path, "x: Small[2]", "", "type Small = u8 in 1..2")}
    assert arrays == {(1, 1), (1, 2), (2, 1), (2, 2)}


def test_the_members_of_a_struct(tmp_path):
    points = {(fields["at"]["x"], fields["at"]["y"]) for fields in drawn(tmp_path, "`at`: Point", "assume i.at.y == 8")}
    assert points == {(-2, 8), (-1, 8)}


def test_a_multiplexed_field_is_drawn_only_on_its_page(tmp_path):
    inputs = drawn(tmp_path, "page: u8 in 0..2; a: u8 at 8 in 5..6 when page == 1; b: u8 at 8 in 7..7 when page == 2")
    found = {(fields["page"], fields.get("a", 0), fields.get("b", 0)) for fields in inputs}
    assert found == {(0, 0, 0), (1, 5, 0), (1, 6, 0), (2, 0, 7)}


def test_a_counter_counts(tmp_path):
    assert [fields["n"] for fields in drawn(tmp_path, "n: u4 counter 1..3")][:7] == [1, 2, 3, 1, 2, 3, 1]


def test_no_input_comes_if_no_value_is_allowed(tmp_path):
    run = run_with(tmp_path, "x: u8 in 0..5", "assume i.x > 5")
    assert (run.codes, of_kind(run.trace, "receives")) == (["doubtful-input"], [])
    assert verdicts(run)["contract p #1"] != "pass"


def test_an_assumption_that_cannot_be_drawn_gets_a_warning(tmp_path):
    assert run_with(tmp_path, "x: u8; y: u8", "assume i.x < i.y").codes == ["doubtful-input"]


def test_the_assumptions_of_an_interface_and_of_a_composite(tmp_path):
    model = """message M { period 1ms; x: u8 }
    interface Service { request M; contract { assume x < 4 } }
    component Inner { in i receives M }
    component Box { inout i provides Service; part inner: Inner; link i -> inner.i; contract { assume i.x > 1 } }
    system S { part box: Box }"""
    trace = simulate(tmp_path, model, "--for", "100ms", "--seed", 1).trace
    assert {line["fields"]["x"] for line in of_kind(trace, "receives")} == {2, 3}
