"""A `.scade` file as the model and as an import, its contracts, and the forms in which it is saved."""

import pytest
from scade_nodes.generator import Generator
from simulating import verdicts

COUNTER = """-- Compte jusqu'à trois
node Counter(up: bool; step: uint8) returns (n: uint8 last = 0)
let
  automaton
    initial state Counting
      activate if up then n = last 'n + step; else returns n;
      until if n >= 3 restart Full;
    state Full
  returns n;
  assume Small: step <= 1;
  guarantee Bounded: n <= 3;
tel
"""


@pytest.fixture
def verify(archec, write):
    return lambda text, *flags: archec("verify", write("n.scade", text), "--json", *flags)


def test_a_file_is_a_whole_model(archec, write):
    path = write("counter.scade", COUNTER)
    assert archec("check", path, "--deny", "hint", "--json").diagnostics == []
    proved = verdicts(archec("verify", path, "--json"))
    assert set(proved.values()) == {"pass"} and "contract Counter #2" in proved
    assert verdicts(archec("simulate", path, "--for", "50ms", "--seed", "1", "--json"))["contract Counter #2"] == "pass"
    built = archec("gen", path, "--target", "c", "--build", "--json")
    assert (built.status, built.diagnostics, verdicts(built)["build counter.c"]) == (0, [], "pass")


def test_a_guarantee_is_reported_by_its_name(verify):
    assert verify(COUNTER).results["contract Counter #2"]["title"] == "guarantee Bounded: outputs.n <= 3"


def test_a_cycle_makes_no_moves(archec, write, tmp_path):
    assert archec("gen", write("counter.scade", COUNTER), "--target", "program").status == 0
    (program,) = (path.read_text() for path in (tmp_path / "generated/program").glob("[!.]*"))
    assert "send(outputs" in program and "settle" not in program and "repeat" not in program


@pytest.mark.slow
def test_generated_c_does_what_the_simulator_does(archec, write):
    run = archec("difftest", write("nodes.scade", str(Generator(3))), "--json")
    assert (run.status, set(verdicts(run).values())) == (0, {"pass"})


def test_only_operators_that_nothing_calls_are_parts(archec, write):
    write("n.scade", COUNTER + "node Twice(c: bool) returns (n: uint8) n = Counter(c, 1) * 2;")
    model = 'import "n.scade"\nproperty A: always Twice in Counting\nproperty B: always Counter in Counting'
    run = archec("check", write("m.arche", model), "--json")
    assert [(found["code"], found["line"]) for found in run.diagnostics] == [("unresolved", 3)]


def test_an_import_may_have_a_prefix_and_several_parts(archec, write):
    write("counter.scade", COUNTER)
    model = """import "counter.scade" as lib
    component Feeder { out o sends lib.Counter_in; fn tick() every 1ms { send(o, lib.Counter_in(True, 1)) } }
    system S { part feeder: Feeder; part fed: lib.Counter; part free: lib.Counter; link feeder.o -> fed.inputs }
    property FED: eventually fed in Full
    property FREE: eventually free in Full"""
    run = archec("verify", write("m.arche", model), "FED", "FREE", "--json")
    assert verdicts(run) == {"FED": "pass", "FREE": "fail"}


def test_a_guarantee_fails_without_its_assumption(verify):
    run = verify(COUNTER.replace("step <= 1", "step <= 2"))
    assert verdicts(run)["contract Counter #2"] == "fail"


@pytest.mark.parametrize(
    ("equations", "expected"),
    [
        ("w = x; v = w < 5; assume A: v; guarantee G: y < 5;", "pass"),
        ("w = x; v = w < 6; assume A: v; guarantee G: y < 5;", "fail"),
        ("w = x; v = true; assume A: x < 5; guarantee G: y + w < 9;", "pass"),
        ("w = 0 -> pre x; v = true; assume A: x <= w; guarantee G: y = 0;", "pass"),
        ("w = 1 -> pre x; v = true; assume A: x <= w; guarantee G: y = 0;", "fail"),
        ("w = 0; v = true; assume A: true; activate if x < 5 then guarantee G: y < 5; else returns ..;", "pass"),
        ("w = 0; v = true; assume A: true; activate if x < 6 then guarantee G: y < 5; else returns ..;", "fail"),
    ],
)
def test_guarantees_are_proved_under_the_assumptions(verify, equations, expected):
    run = verify(f"node N(x: uint8) returns (y: uint8) var w: uint8; v: bool; let y = x; {equations} tel")
    assert verdicts(run)["contract N #2"] == expected


@pytest.mark.parametrize(("argument", "expected"), [("x mod 2", "pass"), ("x mod 3", "fail")])
def test_a_caller_must_meet_what_a_called_node_assumes(verify, argument, expected):
    run = verify(COUNTER + f"node N(x: uint8) returns (y: uint8) y = Counter(true, {argument});")
    assert verdicts(run)["contract N #1"] == expected


def test_a_state_that_nothing_leads_to_is_reported_at_its_line(archec, write):
    run = archec("check", write("n.scade", COUNTER.replace("state Full", "state Full\nstate Spare")), "--json")
    assert [(found["code"], found["line"]) for found in run.diagnostics] == [("unreachable-state", 9)]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("  ", "\t").rstrip().encode(),
    ],
    ids=["crlf", "cr", "bom", "windows-1252", "tabs"],
)
def test_a_file_reads_the_same_however_it_is_saved(archec, write, saved):
    run = archec("check", write("N.SCADE", saved(COUNTER.replace("state Full", "state Full state Spare"))), "--json")
    assert [(found["code"], found["line"]) for found in run.diagnostics] == [("unreachable-state", 8)]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named_as_the_cause(archec, write, encoding):
    (found,) = archec("check", write("n.scade", COUNTER.encode(encoding)), "--json").diagnostics
    assert found["code"] == "encoding" and "UTF-16" in found["message"]
