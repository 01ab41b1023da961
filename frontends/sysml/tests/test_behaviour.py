"""Machines, actions and values, by what they do in a case."""

import pytest

GO = "item def Go; item def Stop;"
PRESS = "do send(p.Go_in, Go())"


def machine(body, members=""):
    return f"{GO} part p {{ {members} exhibit state s {{ entry; then a; state a; state b; state c; {body} }} }}"


@pytest.mark.parametrize(
    ("kind", "expression", "expected"),
    [
        ("Real", "n / 2", "3.5"),
        ("Integer", "n % 4 + 2 * -3", "-3"),
        ("Integer", "if n > 7 ? 1 else if n == 7 ? 2 else 3", "2"),
        ("Integer", "max(abs(-n), min(9, 8))", "8"),
        ("Integer", "table#(1) + table#(n - 4)", "40"),
        ("Integer", "twice(n) + twice(x = 1)", "16"),
        ("Integer", "sum((n, 1, 2))", "10"),
        ("Integer", "plusOne", "8"),
        ("Boolean", "(n > 1 xor n > 2) or not (n < 1 implies false) | false & true", "False"),
        ("Real", "36 [km/h] + 1500 [g] + 2 [kW]", "2011.5"),
        ("Real", "1100 [mm] - 1.1 [SI::m] + .5", "0.5"),
        ("ISQ::DurationValue", "2 [min] + 5 [ms] + n [s]", "127005ms"),
    ],
)
def test_an_expression_means_what_it_does_in_sysml(sysml, kind, expression, expected):
    members = f"""
        attribute n : Integer := 0; attribute plusOne = n + 1; attribute r : {kind};
        attribute table : Integer[3] = (10, 20, 30);"""
    effect = f"action {{ assign n := 7; then assign r := {expression}; }}"
    calc = "calc def twice { in x : Integer; return : Integer; 2 * x }"
    text = calc + machine(f"transition first a accept Go do {effect} then b;", members)
    sysml.passes(text, f"{PRESS}\nexpect p.r == {expected}")
    assert not [loss for loss in sysml.losses(text) if "as words" in loss]


def test_when_waits_for_its_condition(sysml):
    body = """
        transition first a accept Go do assign n := n + 1 then a;
        transition first a accept when n == 2 then b;"""
    sysml.passes(machine(body, "attribute n := 0;"), f"{PRESS}\nexpect p in a\n{PRESS}\nexpect p in b")


def test_done_is_a_final_state(sysml):
    text = machine("transition first a accept Go then done;")
    verdicts = sysml.verdicts(text, "property R: never p in done")
    assert (verdicts["R"], verdicts["deadlock"]) == ("fail", "pass")


def test_a_guarded_start_chooses(sysml):
    text = "part p { attribute n = 3; exhibit state { entry; if n < 2 then a; else b; state a; state b; } }"
    sysml.passes(text, "expect p in b")


def test_a_state_def_takes_its_parameters_from_where_it_is_exhibited(sysml):
    text = f"""{GO}
        part def Tank {{ attribute level : Integer := 0; }}
        action def Fill {{ in tank : Tank; in amount : Integer; assign tank.level := tank.level + amount; }}
        state def Filling {{
          in tank : Tank; in step : Integer;
          entry; then idle; state idle;
          transition first idle accept Go do action : Fill {{ in tank = tank; in amount = step * 2; }} then idle;
        }}
        part p : Tank {{ exhibit state : Filling {{ in tank = p; in step = 4; }} }}"""
    sysml.passes(text, f"{PRESS}\n{PRESS}\nexpect p.level == 16")


def test_states_are_inherited_and_redefined(sysml):
    text = f"""{GO}
        part def Base {{
          attribute n : Integer default 1;
          exhibit state s {{ entry; then a; state a; state b; transition t first a accept Go then b; }}
        }}
        part def Special :> Base {{
          attribute :>> n default 5;
          exhibit state :>> s {{
            state :>> b {{ entry assign n := n * 2; }}
            state c;
            transition first b accept Stop then c;
          }}
        }}
        part p : Special; part q : Base;"""
    lines = f"{PRESS}\ndo send(q.Go_in, Go())\nexpect p.n == 10 and q.n == 1 and q in b\n"
    sysml.passes(text, lines + "do send(p.Stop_in, Stop())\nexpect p in c")


def test_accept_takes_the_specialisations_of_its_type(sysml):
    text = """
        item def Command { attribute size : Integer; } item def Urgent :> Command { attribute why : Integer; }
        part p {
          port orders { in item order : Command; } attribute n : Integer := 0;
          exhibit state { entry; then a; state a; accept c : Command via orders do assign n := c.size then a; }
        }"""
    sysml.passes(text, "do send(p.orders, Urgent(size = 4, why = 9))\nexpect p.n == 4")


def test_numbers_flow_between_features_of_other_names(sysml):
    text = f"""{GO}
        part p {{
          port o {{ out speed : Real; }}
          exhibit state {{ entry; then a; state a; accept Go do send 2.5 via o then a; }}
        }}
        part q {{
          port i {{ in measured : Real; }} attribute v : Real := 0;
          exhibit state {{ entry; then a; state a; accept x : Real via i do assign v := x then a; }}
        }}
        flow p.o.speed to q.i.measured;"""
    sysml.passes(text, f"{PRESS}\nexpect q.v == 2.5")


def test_a_send_to_a_part_is_linked_to_it(sysml):
    text = f"""{GO} item def Echo;
        part def Waiter {{ exhibit state {{ entry; then a; state a; accept Stop then b; state b; }} }}
        part def Caller {{
          ref part peer : Waiter;
          exhibit state {{
            entry; then a; state a;
            accept Go do action {{ send new Stop() to peer; then send new Echo() to this; }} then b;
            state b; accept Echo then c; state c;
          }}
        }}
        part def Whole {{ part p : Caller {{ ref part :>> peer = q; }} part q : Waiter; part r : Waiter; }}"""
    sysml.passes(text, f"{PRESS}\nexpect p in c and q in b and r in a")


def test_a_message_passes_through_composites_to_each_part_of_an_array(sysml):
    text = f"""{GO} port def In {{ in item go : Go; }} port def Pair {{ port inner : In; }}
        part def Leaf {{
          port i : Pair;
          exhibit state {{ entry; then a; state a; accept Go via i.inner then b; state b; }}
        }}
        part def Box {{ port i : Pair; part leaf : Leaf[2]; part idle : Leaf[2];
          bind i = leaf.i; connect idle#(2).i to i; }}
        part p {{
          port o : ~Pair;
          exhibit state {{ entry; then a; state a; accept Stop do send new Go() via o.inner then a; }}
        }}
        part box : Box;
        connect box.i to p.o;"""
    there = "box.leaf[0] in b and box.leaf[1] in b and box.idle[0] in a and box.idle[1] in b"
    sysml.passes(text, f"do send(p.Stop_in, Stop())\nexpect {there}")


def test_a_structured_attribute_starts_with_its_nested_values(sysml):
    text = """
        attribute def Point { attribute x : Integer default 1; attribute y : Integer default 2; }
        alias Spot for Point; alias Weight for ISQ::MassValue;
        part p { attribute place : Spot { attribute :>> y = 5; } attribute w : Weight = 2 [kg]; }"""
    sysml.passes(text, "expect p.place.x == 1 and p.place.y == 5 and p.w == 2.0")


def test_a_performed_action_runs_step_by_step(sysml):
    text = """
        item def Ask { attribute n : Integer; } item def Answer { attribute n : Integer; } item def Go;
        part p {
          port io { in item ask : Ask; out item answer : Answer; }
          perform action serve {
            accept Go;
            then loop { action got accept a : Ask via io; then send new Answer(got.a.n + 1) via io; }
          }
        }"""
    ask = "do send(p.io, Ask({}))\n".format
    lines = f'{ask(1)}expect sent("Answer") == 0\n{PRESS}\n{ask(2)}{ask(6)}expect sent("Answer") == 2 and Answer.n == 7'
    sysml.passes(text, lines)


def test_arche_text_stands_where_sysml_has_no_word(sysml):
    text = machine(
        'transition first a accept Go do action { language "arche" /* n = triple(2) */ } then b;',
        'attribute n : Integer := 0; language "arche" /* fn tick() every 10ms { n += 1 } */',
    )
    text += 'rep language "arche" /* fn triple(x: i64) -> i64 { return 3 * x } */'
    sysml.passes(text, f"{PRESS}\nexpect p.n == 6\nexpect at 10ms: p.n == 7")
