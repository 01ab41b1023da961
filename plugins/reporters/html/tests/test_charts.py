"""Sequence charts of failed cases and counterexamples, and coverage on the state diagrams."""

import json

import pytest
from browsing import FLAWS, assert_sound, cells, texts
from random_models import generate, to_arche

LAMP = """
message PRESS: u8
message LIT
component Switch { out press sends PRESS; in lit receives LIT }
component Lamp {
  in press receives PRESS
  out lit sends LIT
  states {
    state Off
    state On { entry { send(lit, LIT()) } }
    state Blown
    Off -> On on PRESS if value > 0
    On -> Off after 30ms
    On -> Blown on PRESS if value > 200
  }
}
system Room {
  part switch: Switch
  part lamp: Lamp
  link switch.press -> lamp.press { latency 2ms }
  link lamp.lit -> switch.lit
}
"""

# Each arrow as [from, to, label], going by the lifelines that its ends touch; and each lane's states, from the top.
READ = """(svg) => {
  const all = (query) => [...svg.querySelectorAll(query)];
  const x = (e) => Number(e.getAttribute('x'));
  const heads = all('text.name:not(.faint)');
  const nearest = (at) => heads.reduce((a, b) => (Math.abs(x(a) - at) < Math.abs(x(b) - at) ? a : b)).textContent;
  const arrows = all('path.edge').map((e) => [
    nearest(e.getPointAtLength(0).x), nearest(e.getPointAtLength(e.getTotalLength()).x),
    e.previousElementSibling.textContent]);
  const lanes = all('text.name.faint').map((head) => [
    head.textContent, all('rect.band + text').filter((e) => x(e) === x(head)).map((e) => e.textContent)]);
  const failure = all('.banner.bad ~ text').map((e) => e.textContent).join(' ');
  return { arrows, lanes: Object.fromEntries(lanes), failure };
}"""


def chart_in(page):
    assert_sound(page)
    return page.locator(".account svg").first.evaluate(READ)


def test_a_failed_case_has_its_messages_and_its_states(report):
    page = report(
        LAMP
        + "case T { do send(switch.press, PRESS(1)); wait 40ms; expect lamp in On }\ncase U { expect lamp in Off }",
        "test",
    )
    chart = chart_in(page)
    assert chart["arrows"] == [["switch", "lamp", "PRESS(value = 1), sent at 0ms"], ["lamp", "switch", "LIT"]]
    assert chart["lanes"] == {"lamp": ["Off", "On", "Off"]}
    assert "expected `lamp in On`" in chart["failure"]
    assert page.locator(".account").count() == 1


def test_what_a_fault_drops_and_what_has_not_arrived_are_shown_as_such(report):
    steps = "fault drop switch.press; do send(switch.press, PRESS(1)); fault clear; do send(switch.press, PRESS(2))"
    chart = chart_in(report(LAMP + f"case T {{ {steps}; expect lamp in On }}", "test"))
    assert [label for *_, label in chart["arrows"]] == [
        "PRESS(value = 1), lost: drop switch.press",
        "PRESS(value = 2), on its way since 0ms",
    ]


POST = """
message M: u8
component Source { out o sends M }
component Sink { in i receives M }
system S { part a: Source; part b: Sink; link a.o -> b.i { latency 2ms; queue QUEUE } }
"""
SENDS = "; ".join(f"at {10 * i}ms do send(a.o, M({i}))" for i in (1, 2))


@pytest.mark.parametrize("port", ["a.o", "b.i"])
@pytest.mark.parametrize(
    "fault",
    ["delay {} 15ms", "stuck {} value = 7", "duplicate {}", "reorder {}", "corrupt {}", "drop {}", "babble {} 30ms"],
)
def test_under_any_fault_the_arrows_are_the_traces_and_come_from_their_sender(report, tmp_path, fault, port):
    case = f"case T {{ fault {fault.format(port)}; {SENDS}; at 55ms expect False }}"
    arrows = chart_in(report(POST.replace("QUEUE", "9") + case, "test", "--trace", "t.jsonl"))["arrows"]
    trace = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    ends = [f"M(value = {line['fields']['value']})" for line in trace if "receives" in line or "dropped" in line]
    assert ends and [(start, end, label.split(",")[0]) for start, end, label in arrows] == [
        ("a", "b", end) for end in ends
    ]


def test_a_held_message_keeps_the_time_at_which_it_was_sent(report):
    case = f"case T {{ fault delay b.i 15ms; {SENDS}; at 30ms expect False }}"
    assert [label for *_, label in chart_in(report(POST.replace("QUEUE", "9") + case, "test"))["arrows"]] == [
        "M(value = 1), sent at 10ms",
        "M(value = 2), on its way since 20ms",
    ]


def test_a_full_link_loses_the_later_message_between_its_own_ends(report):
    case = "case T { do send(a.o, M(1)); do send(a.o, M(2)); at 9ms expect False }"
    arrows = chart_in(report(POST.replace("QUEUE", "1") + case, "test"))["arrows"]
    assert [(start, end, label[:24]) for start, end, label in arrows] == [
        ("a", "b", "M(value = 2), lost: queu"),
        ("a", "b", "M(value = 1), sent at 0m"),
    ]


def test_among_many_parts_the_one_that_fails_is_shown_and_the_rest_are_counted(report):
    model = "message M\ncomponent W { in i receives M; states { state Idle } }\nsystem S { part w[8]: W }\n"
    page = report(model + "case T { do send(w[0].i, M()); expect not w[5] in Idle }", "test")
    assert list(chart_in(page)["lanes"]) == ["w[0]", "w[5]"]
    assert "leaves out the states of 6 parts" in page.locator("figcaption").inner_text()


def test_a_chart_ends_where_a_requirement_broke_though_the_case_went_on(report):
    case = "case T { verifies R; do send(switch.press, PRESS(1)); at 100ms do send(switch.press, PRESS(7)); wait 50ms }"
    chart = chart_in(report(LAMP + "property R: never lamp in On\n" + case, "test"))
    assert chart["lanes"] == {"lamp": ["Off", "On"]}
    assert "it breaks R" in chart["failure"]


def test_a_long_case_keeps_its_turning_points_and_counts_the_rest(report):
    steps = "do send(switch.press, PRESS(1)); at 5ms do send(switch.press, PRESS(255)); "
    steps += "every 1ms do send(switch.press, PRESS(0))"
    page = report(LAMP + f"case T {{ {steps}; wait 10s; expect lamp in Off }}", "test")
    chart = chart_in(page)
    assert chart["lanes"] == {"lamp": ["Off", "On", "Blown"]}
    assert len(chart["arrows"]) < 30
    left_out = [
        int(text.split()[0].replace(",", "")) for text in texts(page.locator("svg text")) if "more event" in text
    ]
    assert 9_950 < sum(left_out) < 10_010


def test_a_counterexample_has_its_inputs_from_outside(report):
    model = LAMP.split("system")[0] + "system Alone { part lamp: Lamp }\nproperty R: never lamp in Blown"
    chart = chart_in(report(model, "verify", "R"))
    assert [ends for *ends, _ in chart["arrows"]] == [
        ["(outside)", "lamp"],
        ["lamp", "(outside)"],
        ["(outside)", "lamp"],
    ]
    assert chart["lanes"] == {"lamp": ["Off", "On", "Blown"]}


def test_an_endless_counterexample_has_its_loop(report):
    model = "component C { states { state A, B, Goal; A -> B after 1ms; B -> A after 1ms; B -> Goal maybe } }\n"
    page = report(model + "system S { part c: C }\nproperty R: eventually c in Goal", "verify", "R")
    assert "Goal" not in chart_in(page)["lanes"]["c"]
    assert "for ever" in texts(page.locator("svg text"))


def test_each_cut_set_has_a_chart(report):
    model = LAMP.replace("in lit receives LIT", "in lit receives LIT; fn push() every 50ms { send(press, PRESS(1)) }")
    model += """
    failure-mode WIRE { inject "drop switch.press" }
    failure-mode DEAD { inject "freeze lamp" }
    property R: switch sends PRESS leads to lamp in On within 5ms
    """
    page = report(model, "verify", "R", "--faults")
    assert sorted(texts(page.locator("figcaption"))) == [
        f"A run that breaks it, under {mode}" for mode in ("DEAD", "WIRE")
    ]


def test_a_clash_of_protocols_has_a_chart(report):
    model = """
    message A
    message B
    component P { out o sends A, B; protocol { send A; send A } }
    component Q { in i receives A, B; protocol { receive A; receive B } }
    system S { part p: P; part q: Q; link p.o -> q.i }
    """
    chart = chart_in(report(model, "verify", "--interfaces"))
    assert chart["arrows"] == [["p", "q", "A"], ["p", "q", "A"]]
    assert "which `q` cannot take" in chart["failure"]


def test_a_free_run_is_drawn_up_to_each_violation(report):
    model = "component C { states { state A, B, D; A -> B after 1s; B -> D after 1s } }\nsystem S { part c: C }\n"
    page = report(model + "property R1: never c in B\nproperty R2: never c in D", "simulate", "--for", "1min")
    assert [svg.evaluate(READ)["lanes"]["c"] for svg in page.locator("svg").all()] == [["A", "B"], ["A", "B", "D"]]


@pytest.mark.parametrize("command", [["test"], ["gen", "--target", "c-tests"]], ids=["simulator", "C"])
def test_coverage_is_marked_on_the_state_diagram(report, command):
    page = report(
        LAMP + "case T { do send(switch.press, PRESS(1)); wait 40ms; expect lamp in Off }", *command, "--coverage"
    )
    assert_sound(page)
    assert texts(page.locator("rect.reached + text")) == ["Off", "On"]
    assert texts(page.locator("rect.missed + text")) == ["Blown"]
    assert texts(page.locator("text.missed")) == ["never entered", "on PRESS", "[value > 200]", "(never taken)"]
    assert [text for text in texts(page.locator("text.reached")) if "×" in text] == [
        "entered 2×",
        "entered 1×",
        "(taken 1×)",
        "(taken 1×)",
    ]
    assert cells(page.locator("table.coverage"))[0][:3] == ["states", "2 of 3", "66.6%"]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_overlaps_in_the_diagrams_of_a_random_model(report, seed):
    page = report(to_arche(generate(seed)) + "\ncase LAYOUT { wait 20ms; expect False }\n", "test", "--coverage")
    assert page.locator("svg").count() > 0
    assert_sound(page)


@pytest.mark.parametrize(
    ("shapes", "flaw"),
    [
        ('<text x="5" y="20">one</text><text x="9" y="22">two</text>', "two overlaps one"),
        ('<text x="95" y="20">three</text>', "cut off: three"),
        (
            '<rect class="node" width="20" height="20"/><rect class="node" x="9" width="20" height="20"/>',
            "boxes overlap",
        ),
        ('<rect class="node" width="50" height="50"/><path class="edge" d="M0 25H99"/>', "line in a box"),
    ],
)
def test_a_flawed_figure_would_be_noticed(browse, write, shapes, flaw):
    page = browse(write("flawed.html", f'<svg class="figure" viewBox="0 0 100 100" width="100">{shapes}</svg>'))
    assert flaw in page.evaluate(FLAWS)[0]
