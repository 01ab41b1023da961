"""One whole model, proved and tested, and saved in the ways that people save files."""

from pathlib import Path

import pytest

DOOR = (Path(__file__).parent / "models" / "door.sysml").read_text()
VERDICTS = {"R-1": "pass", "R-2": "fail", "R-3": "pass", "R-4": "pass", "R-5": "pass", "R-6.1": "pass"}


def test_it_loads_with_nothing_lost(archec, write):
    done = archec("check", write("door.sysml", DOOR), "--json")
    assert done.status == 0 and not {"skipped", "kept-as-words"} & set(done.codes)


@pytest.mark.parametrize(
    "saved",
    [
        DOOR.encode(),
        b"\xef\xbb\xbf" + DOOR.replace("\n", "\r\n").encode(),
        DOOR.replace("\n", "\r").encode(),
        DOOR.replace("welcoming", "accueillante à l’entrée").encode("cp1252"),
        DOOR.replace("  ", "\t").replace("part def", "part\u00a0def").encode(),
    ],
    ids=["plain", "windows", "cr", "cp1252", "tabs"],
)
def test_its_requirements_are_proved(archec, write, saved):
    results = archec("verify", write("DOOR.SYSML", saved), "R-*", "--json").results
    assert {name: results[name]["verdict"] for name in VERDICTS} == VERDICTS


def test_a_case_runs_on_it(archec, write):
    write("door.sysml", DOOR)
    case = """
        import "door.sysml"
        case C {
          timeout 2s
          expect motor in closed and not motor.lamp
          do send(panel.Press_in, Press())
          expect motor in resting and motor in ringing and motor.lamp
          expect panel in ready and panel.shown == 80 and received("Position") == 1
          at 100ms do send(motor.edge, Block())
          expect motor in blocked and motor in ringing
          expect at 150ms: motor in quiet
          at 499ms expect motor in opened
          expect at 1ms: motor in closed and motor.width == 0 and not motor.lamp
        }"""
    result = archec("test", write("main.arche", case), "--json").results["C"]
    assert result["verdict"] == "pass", result["message"]


def test_its_traces_are_kept(archec, write, tmp_path):
    archec("gen", write("door.sysml", DOOR), "--target", "arche", "-o", "out")
    text = " ".join((tmp_path / "out/arche/main.arche").read_text().split())
    assert 'requirement R-6 "pleasant" { text "The door should feel welcoming."' in text
    assert 'requirement R-6.1 "shown" { property Entrance.panel.shown <= 80 } }' in text
    assert "Entrance.motor.lamp derived-from R-6 }" in text
    assert "derived-from Limit" in text
    assert "test-plan walk { verifies R-3 }" in text
