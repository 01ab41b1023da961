"""What each kind of coverage counts."""

import pytest
from simulating import ECHO, kept, run_cases


def hits(folder, model, kind, *flags):
    run_cases(folder, model, "--coverage", *flags)
    return {item["name"]: item["hits"] for item in kept(folder, "coverage.json")[kind]["items"]}


def single(members, lines):
    return f"""message V {{ x: u8 }}; message M
    component P {{ in i receives V, M\n{members} }}
    system S {{ part p: P }}
    case C {{ {lines} }}
    """


def test_states_count_each_entry_at_every_depth(tmp_path):
    states = """states {
      state A { region L { state L1, L2 }; region R { state R1 } }
      state Crossed, B, Never
      A -> Crossed on M; Crossed -> B; B -> A on V
    }"""
    found = hits(tmp_path, single(states, "do send(p.i, M()); do send(p.i, V())"), "states")
    assert found == {"p.A": 2, "p.A.L.L1": 2, "p.A.L.L2": 0, "p.A.R.R1": 2, "p.Crossed": 1, "p.B": 1, "p.Never": 0}


def test_a_transition_counts_only_when_it_fires(tmp_path):
    states = """states { state A, B
      A -> A on V if x == 1
      A -> A on V if x == 2
      A -> A on V else
      A on M do print(1)
      A -> B after 1s
      * -> B on M
      A -> B sometime
    }"""
    lines = "do send(p.i, V(2)); do send(p.i, V(2)); do send(p.i, V(3)); do send(p.i, M())"
    run_cases(tmp_path, single(states, lines), "--coverage")
    items = kept(tmp_path, "coverage.json")["transitions"]["items"]
    assert {item["line"]: item["hits"] for item in items} == {4: 0, 5: 2, 6: 1, 7: 1, 8: 0, 9: 0, 10: 0}
    assert len({item["name"] for item in items}) == 7


def test_transitions_of_a_loop_count_apart(tmp_path):
    states = "states { state A; for k in 0..2 { A -> A on V if x == k } }"
    assert sorted(hits(tmp_path, single(states, "do send(p.i, V(1))"), "transitions").values()) == [0, 0, 1]


def test_goto_enters_a_state_and_takes_no_transition(tmp_path):
    model = single('on M { goto("B") }; states { state A, B; A -> B on V }', "do send(p.i, M())")
    assert hits(tmp_path, model, "states") == {"p.A": 1, "p.B": 1}
    assert hits(tmp_path, model, "transitions") == {"p: A -> B on V": 0}


def test_functions(tmp_path):
    members = """fn tick() every 4ms { helper() }; fn slow() every 1s { }; fn helper() { }; fn idle() { }
    extern fn adc() -> u8; extern fn dac() -> u8; fn tested() -> u8 { return adc() }; fn cut() -> bool { return True }
    on V { if x > 0 and cut() { idle() } }"""
    found = hits(tmp_path, single(members, "stub p.dac = 1; do send(p.i, V(0)); expect p.tested() == 0"), "functions")
    called = {"p.tick": 2, "p.helper": 2, "p.adc": 1, "p.tested": 1}
    assert found == called | {"p.slow": 0, "p.idle": 0, "p.dac": 0, "p.cut": 0}


TOP_LEVEL = "fn twice(x: i32) -> i32 { return 2 * x }\nfn half(x: i32) -> i32 { return x / 2 }\n"


@pytest.mark.parametrize(
    ("members", "lines"),
    [
        ("on V { print(twice(x)); if x > 9 { print(half(x)) } }", "do send(p.i, V(1))"),
        ("on V { print(half(x)) }", "expect twice(2) == 4"),
        ("", "expect twice(2) == 5; expect half(2) == 1"),
    ],
)
def test_top_level_functions(tmp_path, members, lines):
    assert hits(tmp_path, TOP_LEVEL + single(members, lines), "functions") == {"twice": 1, "half": 0}


@pytest.mark.parametrize(
    ("members", "more"),
    [
        pytest.param("on M { print(half(4)) }", "", id="worked out before the run"),
        pytest.param("", "property R: half(V.x) < 9\n", id="in a requirement"),
    ],
)
def test_one_that_nothing_uses_is_missed_but_not_one_that_no_case_could_reach(tmp_path, members, more):
    assert hits(tmp_path, TOP_LEVEL + more + single(members, "do send(p.i, M())"), "functions") == {"twice": 0}


def fan(lines, settings=""):
    return f"""message M; message N; message O
    component A {{ out o sends M, N }}
    component B {{ in i receives M, N, O }}
    component OnlyM {{ in i receives M }}
    system S {{ part a: A; part b: B; part c: OnlyM; link a.o -> b.i {{ {settings} }}; link a.o -> c.i }}
    case C {{ {lines} }}
    """


def test_each_message_on_each_link_that_both_ends_take(tmp_path):
    found = hits(tmp_path, fan("do send(a.o, M()); do send(a.o, M())"), "messages")
    assert found == {"M on a.o -> b.i": 2, "N on a.o -> b.i": 0, "M on a.o -> c.i": 2}


@pytest.mark.parametrize(
    ("lines", "settings"),
    [
        pytest.param("do send(b.i, N())", "", id="given to the receiver"),
        pytest.param("fault drop a.o; do send(a.o, N())", "", id="dropped by the sender"),
        pytest.param("do send(a.o, M()); do send(a.o, N())", "queue 1; lossy", id="no room"),
        pytest.param("do send(a.o, N())", "latency 1s", id="still on its way"),
        pytest.param("fault freeze b; do send(a.o, N())", "", id="a frozen receiver"),
    ],
)
def test_a_message_that_never_arrives_by_the_link(tmp_path, lines, settings):
    assert hits(tmp_path, fan(lines, settings), "messages")["N on a.o -> b.i"] == 0


def test_each_direction_of_a_link(tmp_path):
    model = """message M
    component P { inout io sends M receives M; fn go() { send(io, M()) } }
    system S { part a: P; part b: P; link a.io <-> b.io }
    case C { do a.go() }
    """
    assert hits(tmp_path, model, "messages") == {"M on a.io -> b.io": 1, "M on b.io -> a.io": 0}


def test_requirements_count_the_cases_that_ran(tmp_path):
    model = f"""{ECHO}
    property TWICE: p.n < 5; property LEFT-OUT: p.n < 6; property ONLY-MONITORED: p.n < 7
    case A1 {{ verifies TWICE }}; case A2 {{ verifies TWICE }}; case B {{ verifies LEFT-OUT }}
    """
    found = hits(tmp_path, model, "requirements", "A?")
    assert found == {"TWICE": 2, "LEFT-OUT": 0, "ONLY-MONITORED": 0}


def test_a_requirement_that_does_not_apply_is_not_counted(tmp_path):
    model = ECHO + "const FITTED = False\nproperty R: where FITTED, p shall satisfy p.n == 1\ncase C { expect true }"
    assert hits(tmp_path, model, "requirements") == {}


LAMP = """message M
component Lamp {
  param bright: bool = False
  in i receives M
  fn glow() { }
  states { state Off, Dim, Full; Off -> Full on M if bright do glow(); Off -> Dim on M else }
}
"""


def test_parts_of_one_component_are_counted_together(tmp_path):
    model = LAMP + "system S { part lamp[3]: Lamp }\ncase C { do send(lamp[2].i, M()) }"
    assert hits(tmp_path, model, "states") == {"Lamp.Off": 3, "Lamp.Dim": 1, "Lamp.Full": 0}


def test_and_so_are_those_with_other_parameters(tmp_path):
    model = LAMP + "system S { part a: Lamp; part b: Lamp(bright = True) }\n"
    model += "case A { do send(a.i, M()) }\ncase B { do send(b.i, M()) }"
    assert hits(tmp_path, model, "states") == {"Lamp.Off": 4, "Lamp.Dim": 1, "Lamp.Full": 1}
    assert list(hits(tmp_path, model, "transitions").values()) == [1, 1]
    assert list(hits(tmp_path, model, "transitions", "A").values()) == [0, 1]


def test_what_a_parameter_rules_out_is_still_missed(tmp_path):
    model = LAMP + "system S { part a: Lamp }\ncase C { do send(a.i, M()) }"
    assert list(hits(tmp_path, model, "transitions").values()) == [0, 1]
    assert hits(tmp_path, model, "functions") == {"a.glow": 0}


def test_a_derived_component_has_what_it_inherits(tmp_path):
    model = (
        LAMP + "component Fancy extends Lamp { fn glow() { }; states { state Disco; Off -> Disco on M do glow() } }\n"
    )
    model += "system S { part plain: Lamp; part fancy: Fancy }\ncase C { do send(fancy.i, M()) }"
    entered = {"plain.Off": 1, "fancy.Off": 1, "fancy.Disco": 1}
    assert hits(tmp_path, model, "states") == entered | {
        "plain.Dim": 0,
        "plain.Full": 0,
        "fancy.Dim": 0,
        "fancy.Full": 0,
    }
    assert hits(tmp_path, model, "functions") == {"plain.glow": 0, "fancy.glow": 1}
    assert sorted(hits(tmp_path, model, "transitions").values()) == [0, 0, 0, 0, 1]


def test_parts_and_links_inside_a_composite(tmp_path):
    model = LAMP + "component Box { in i receives M; in spare receives M; part lamp: Lamp\n"
    model += "link i -> lamp.i; link spare -> lamp.i }\nsystem S { part box: Box }\ncase C { do send(box.i, M()) }"
    assert hits(tmp_path, model, "states") == {"box.lamp.Off": 1, "box.lamp.Dim": 1, "box.lamp.Full": 0}
    assert hits(tmp_path, model, "messages") == {"M on box.i -> box.lamp.i": 1, "M on box.spare -> box.lamp.i": 0}


def test_a_component_with_no_part_is_not_counted(tmp_path):
    assert hits(tmp_path, LAMP + "component P\nsystem S { part p: P }\ncase C { expect true }", "states") == {}


def test_a_protocol_counts_its_actions(tmp_path):
    model = single("protocol { receive M; receive V }", "do send(p.i, M())")
    assert list(hits(tmp_path, model, "transitions").values()) == [1, 0]
