"""Where the nearest thing in Arche means something else than SysML does."""

import pytest

COUNTER = """
    item def Go;
    part t {{
      attribute x : Integer := 0; attribute y : Integer := 0;
      action def Bump {{ in before : Integer; assign x := x + 1; then assign y := before; }}
      action def Put {{ in v : Integer; assign x := v; then assign y := x; }}
      action def Spoil {{ in v : Integer; assign v := 1; then assign y := 1; }}
      exhibit state sm {{ entry; then a; state a; transition first a accept Go do {effect} then b; state b {inside} }}
      assert constraint ok {{ {claim} }}
    }}"""

RELAY = """
    item def M { attribute v : Integer; }
    part def S {
      port i { in item m : M; } port o { out item m : M; } attribute last : Integer := 0;
      exhibit state sm {
        entry; then a; state a;
        accept m : M via i do action { assign last := m.v; then send new M(m.v) via o; } then a;
      }
    }
    part sys { part s : S; }
    requirement Low { subject x : S; assume constraint { x.i.m.v <= 3 } require constraint { x.o.m.v <= 3 } }
"""

PAIR = """
    item def Go; port def P { out item g : Go; }
    part def S {
      port p : P;
      exhibit state sm { entry; then a; state a; accept after 1 [s] do send new Go() via p then done; }
    }
    part def R {
      port p : ~P; attribute got : Boolean := false;
      exhibit state sm { entry; then a; state a; accept Go via p do assign got := true then done; }
    }
"""


def counter(effect, claim="y == x", inside=";"):
    return COUNTER.format(effect=effect, claim=claim, inside=inside)


@pytest.mark.parametrize(
    "effect",
    [
        "action { attribute old : Integer := x; assign x := 9; then assign y := old; }",
        "action { attribute old : Integer := x; attribute c = old; assign x := 9; then assign y := c; }",
        "action i : Bump { in before = x; }",
        "action i : Bump { in before = x + 0; }",
        "action i : Spoil { in v = x; }",
    ],
)
def test_a_value_that_an_action_keeps_is_no_alias(sysml, effect):
    assert sysml.verdicts(counter(effect))["ok"] == "not-checkable"


def test_an_argument_that_is_read_before_the_change_is_exact(sysml):
    assert sysml.verdicts(counter("action i : Put { in v = x + 1; }"))["ok"] == "pass"


def test_a_state_takes_a_value_when_it_is_entered(sysml):
    text = counter("assign x := 9", "y == 0", "{ attribute old : Integer := x; entry assign y := old; }")
    assert sysml.verdicts(text)["ok"] != "pass"


@pytest.mark.parametrize("kind", ["attribute", "in attribute"])
def test_a_value_that_a_requirement_keeps_is_no_alias(sysml, kind):
    rest = f"requirement R {{ {kind} was : Integer := t.x; require constraint {{ t.x == was }} }}"
    result = sysml.run("verify", counter("assign x := 9") + rest).results["R"]
    assert result["verdict"] == "not-checkable" and "no text" not in result["message"]


@pytest.mark.parametrize(
    "other",
    [
        "assume constraint { x.i.m.v <= 10 } require constraint { x.o.m.v <= 4 }",
        "require constraint { x.o.m.v <= 3 }",
        "require constraint { x.last <= 3 }",
    ],
)
def test_an_assumption_does_not_help_another_requirement(sysml, other):
    text = RELAY + f"requirement Other {{ subject x : S; {other} }}"
    made = sysml.as_arche(text)
    assert "assume" not in made and made.count("guarantee") == 1 + ("x.o.m" in other)
    assert any("assumption of a requirement" in loss for loss in sysml.losses(text))


def test_an_assumption_that_all_make_is_kept(sysml):
    text = RELAY + "requirement Other :> Low { require constraint { x.o.m.v <= 4 } }"
    assert "assume" in sysml.as_arche(text) and "became a contract" in sysml.as_arche(text)


@pytest.mark.parametrize(("a", "b", "rest"), [(7, 3, 1), (-7, 3, -1), (7, -3, 1), (-7, -3, -1)])
def test_a_remainder_has_the_sign_of_the_dividend(sysml, a, b, rest):
    text = counter(f"assign x := (y + {a}) % ({b})", f"x == 0 or x == {rest}")
    assert sysml.verdicts(text)["ok"] == "pass"


@pytest.mark.parametrize(
    ("rest", "kind"),
    [
        ("part r : R { port :>> p = s.p; }", "binding of a port"),
        ("part r : R { port :>> p ::> s.p; }", "binding of a port"),
        ("part r : R; part twin : S = s;", "value of a part"),
        ("part r : R; connect s to r;", "connection"),
    ],
)
def test_what_makes_no_link_withholds_proofs(sysml, rest, kind):
    text = PAIR + f"part sys {{ part s : S; {rest} }}"
    assert sysml.verdicts(text)["runtime-error"] == "not-checkable"
    assert any(f"`{kind}`" in loss for loss in sysml.losses(text))


def test_an_assembly_with_a_message_keeps_its_name(sysml):
    text = (
        PAIR
        + """
        part sys { part s : S; part r : R; connect s.p to r.p; message of Go from s.p to r.p; }
        requirement Q { require constraint { not sys.r.got } }"""
    )
    assert sysml.verdicts(text, None, "--system", "sys")["Q"] == "fail"
    assert "system sys_sequence" in sysml.as_arche(text)


def test_parts_with_behaviour_are_a_system_also_with_only_messages_between_them(sysml):
    text = PAIR + "part sys { part s : S; part r : R; message of Go from s.p to r.p; }"
    text += "requirement Q { require constraint { not sys.r.got } }"
    assert sysml.verdicts(text, None, "--system", "sys")["Q"] == "fail"


@pytest.mark.parametrize(("trigger", "verdict"), [("Go", "not-checkable"), ("Stop", "pass")])
def test_regions_that_race_prove_nothing(sysml, trigger, verdict):
    text = f"""
        item def Go; item def Stop;
        part t {{
          attribute x : Integer := 0;
          exhibit state sm parallel {{
            state one {{ entry; then a; state a; accept Go then b; state b {{ entry assign x := 1; }} }}
            state two {{ entry; then a; state a; accept {trigger} if x == 0 then b; state b; }}
          }}
          assert constraint ok {{ x < 2 }}
        }}"""
    assert sysml.verdicts(text)["ok"] == verdict


def test_what_is_denied_is_no_subject(sysml):
    text = """
        part def D { attribute n : Integer default 2; } part d : D; part e : D { attribute :>> n = 3; }
        requirement R { subject x : D; require constraint { x.n >= 2 } } not satisfy R by d;
        requirement S { subject x : D; require constraint { x.n == 2 } } not satisfy S by e; satisfy S by d;"""
    verdicts = sysml.verdicts(text)
    assert (verdicts["R"], verdicts["S"]) == ("not-checkable", "pass")
