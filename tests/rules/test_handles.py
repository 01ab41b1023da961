"""What a rule from outside the tree sees."""

import pytest


@pytest.fixture
def survey(archec, write, test_plugins):
    def run(model):
        write("main.arche", model)
        done = archec("check", "--json", "--plugin-path", test_plugins / "survey", "--rules", "throwing=off")
        assert done.status == 0, done.stdout
        return [(found["line"], found["message"]) for found in done.diagnostics if found["code"] == "survey"]

    return run


def test_elements(survey):
    seen = survey("""message GO { speed: u8 }
        component Pump {
          in cmd receives GO; out log
          contract { assume cmd.speed < 5 }
          states { state On { region A { state Low }; region B { state Lit } }; On maybe }
        }
        system Plant { part pump: Pump }
        requirement R1 "Calm" { text "It is quiet." }""")
    assert [message for _, message in seen] == [
        "port cmd: GO ->",
        "port log any: ->",
        "assume cmd.speed < 5",
        "state On in -: Low Lit",
        "state On.A.Low in On:",
        "state On.B.Lit in On:",
        "spontaneous",
        "part Plant.pump: Pump",
        "R1|Calm|It is quiet.",
    ]


def test_the_limits_and_units_of_fields(survey):
    seen = survey("""
        message M { plain: u8; force: u16 in 10..1200N; heat: u8 scale 0.5 offset -40 unit "°C" }""")
    assert seen == [(2, "field force: 10..1200 N"), (2, "field heat: -..- °C")]


def test_priority(survey):
    seen = survey("""message GO
        component Base { in bus receives GO; var x: u8; states {
          state Off; state Outer { region R { state Inner; state Safe }; region S { state Beside } }
          Inner on GO if x == 4
          Off -> Outer maybe
        } }
        component Derived extends Base { states {
          * -> Off on GO if x == 8
          Outer on GO if x == 9
          state Outer { * -> Safe on GO if x == 10 }
          Inner on GO else
          Inner on GO if x == 12
          Inner on GO if x == 13 preempts
          Outer on GO if x == 14 preempts
          * -> Off on GO if x == 15 preempts
          Beside on GO if x == 16
        } }""")
    before = {line: message for line, message in seen if message.startswith("after")}
    assert before[8] == "after 15 14 13 12 4 11 16 10 9"
    assert before[4] == "after 15 14 13 12"
    assert before[16] == "after 15 14"
