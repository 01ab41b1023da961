"""A plot must show what the log holds. Each test writes the values, and reads them back from the picture."""

import json
import os
import shutil
import subprocess

import pytest
from browsing import assert_sound, texts
from plot_reading import Plot
from pytest import approx
from replaying import frame, sent, state


@pytest.fixture
def plot(report, write):
    def run(model, lines, *args, name="log.jsonl"):
        write(name, "".join(f"{line}\n" for line in lines))
        page = report(model, "replay", name, *args)
        assert_sound(page)
        return Plot(page.locator(".account svg").first)

    return run


def every(step, until):
    return range(0, until, step)


def test_a_signal_is_drawn_with_its_limit(plot):
    speeds = {t: 60 if 30_000 <= t < 30_500 else 40 for t in every(100, 60_000)}
    drawn = plot(
        'message M { v: u8 unit "km/h" }\nproperty R: M.v <= 50km/h', [sent(t, "M", v=v) for t, v in speeds.items()]
    )
    assert [drawn.value("M.v", at) for at in (29.95, 30.05, 30.45, 30.55)] == approx([40, 60, 60, 40], abs=0.2)
    assert drawn.limits("M.v") == approx([50], abs=0.2)
    assert drawn.broken_at() == approx(30, abs=0.005)
    assert {"M.v [km/h]", "≤ 50km/h", "whole run"} <= set(drawn.labels)


def test_a_deadline_is_drawn_from_its_trigger_with_the_states(plot):
    model = """
    message GO
    component C { in i receives GO; states { state Idle, Waking, Busy } }
    system S { part c: C }
    property R: c receives GO leads to c in Busy within 200ms
    """
    lines = [
        state(0, "c", "Idle"),
        sent(5000, "GO"),
        state(5100, "c", "Waking"),
        state(5300, "c", "Busy"),
        state(9000, "c", "Idle"),
    ]
    drawn = plot(model, lines)
    assert drawn.deadline() == approx([5, 5.2], abs=0.002)
    assert drawn.events("c receives GO") == approx([5], abs=0.002)
    states = drawn.states("c")
    assert list(states) == ["Idle", "Waking", "Busy"]
    assert [states["Waking"], states["Busy"]] == approx([5.1, 5.3], abs=0.002)
    assert "within 200ms" in drawn.labels


def test_a_state_that_comes_with_the_last_line_can_be_seen(plot):
    model = "component C { states { state Idle, Fault } }\nsystem S { part c: C }\nproperty R: never c in Fault"
    drawn = plot(model, [state(0, "c", "Idle"), state(500, "c", "Fault")])
    assert drawn.states("c")["Fault"] == approx(0.5, abs=0.002)
    assert "end of run" in drawn.labels


def test_what_is_worked_out_comes_with_the_signals_in_it(plot):
    lines = [sent(t, "M", a=10, b=3 if t == 500 else 9) for t in every(100, 1000)]
    drawn = plot("message M { a: i8; b: i8 }\nproperty R: abs(M.a - M.b) < 5", lines)
    assert [drawn.value(name, 0.55) for name in ("abs(M.a - M.b)", "M.a", "M.b")] == approx([7, 10, 3], abs=0.1)


def test_a_value_kept_from_the_trigger_is_the_limit(plot):
    lines = [
        sent(0, "GOT", value=1),
        sent(100, "WANT", value=8),
        sent(150, "WANT", value=1),
        sent(180, "GOT", value=5),
        sent(900, "GOT", value=9),
    ]
    drawn = plot(
        "message WANT: u8\nmessage GOT: u8\nproperty R: WANT leads to GOT.value >= trigger(WANT.value) within 200ms",
        lines,
    )
    assert [drawn.value(name, 0.25) for name in ("GOT.value", "trigger(WANT.value)")] == approx([5, 8], abs=0.1)


def test_an_age_rises_until_the_next_message(plot):
    drawn = plot("message M\nproperty R: age(M) < 150ms", [sent(t, "M") for t in (0, 100, 200, 450, 550, 650)])
    assert max(drawn.curve("age(M)"), key=lambda corner: corner[1]) == (approx(0.45, abs=0.002), approx(250, abs=2))
    assert drawn.limits("age(M)") == approx([150], abs=2)


def test_of_a_list_the_least_and_the_greatest_are_drawn(plot):
    lines = [sent(t, "SCAN", r=[4, 1 if t == 300 else 6, 9]) for t in every(100, 600)]
    drawn = plot("message SCAN { r: f32[] }\nproperty R: all x in SCAN.r: x > 2", lines)
    assert [drawn.value(f"{end} of SCAN.r", 0.35) for end in ("least", "greatest")] == approx([1, 9], abs=0.1)
    assert drawn.limits("least of SCAN.r") == approx([2], abs=0.1)


def test_of_many_like_properties_the_broken_one_is_drawn(plot):
    lines = [sent(t, "M", w=[1, 1, 9 if t == 200 else 1]) for t in every(100, 500)]
    drawn = plot("message M { w: u8[3] }\nproperty R: all i in 0..2: M.w[i] > 5 leads to M.w[i] < 5 within 50ms", lines)
    assert [label for label in drawn.labels if label.startswith("M.w")] == ["M.w[2]"]


@pytest.mark.parametrize("from_ms", [0, 300])
def test_of_too_many_signals_the_guilty_one_is_shown(report, write, from_ms):
    cells = {t: [60 if i == 13 and t >= from_ms else 10 for i in range(16)] for t in every(100, 600)}
    log = write("a.jsonl", "".join(sent(t, "M", cell=values) + "\n" for t, values in cells.items()))
    page = report("message M { cell: u8[16] }\nproperty R: all i in 0..15: M.cell[i] < 50", "replay", log)
    assert Plot(page.locator(".account svg")).value("M.cell[13]", 0.45) == approx(60, abs=0.5)
    assert "only 10 of the check's signals" in page.locator("figcaption").inner_text()


def test_values_that_have_no_height_are_named(plot):
    values = ["0000803F", "0000807F", "0000803F", "0000C07F", "0000803F"]
    drawn = plot(
        BUS + "message M: f32\nproperty R: M.value < 10",
        [frame(100 * i, "010#" + v) for i, v in enumerate(values)],
        name="a.log",
    )
    assert {shape["text"]: drawn.time(shape["x"] - 3) for shape in drawn.of("text", "bad")} == approx(
        {"↑ infinite": 0.1, "NaN": 0.3}, abs=0.002
    )


def test_a_state_too_brief_for_its_name_is_in_the_legend(plot):
    model = "component C { states { state Idle, Blink } }\nsystem S { part c: C }\nproperty R: never c in Blink"
    drawn = plot(
        model, [state(0, "c", "Idle"), state(900, "c", "Blink"), state(901, "c", "Idle"), state(2000, "c", "Idle")]
    )
    assert "Blink (at ✗)" in drawn.labels


@pytest.mark.parametrize(
    ("formula", "bracket"),
    [
        ("never (M.value > 5 for 250ms)", [0.5, 0.75]),
        ("M.value > 5 implies once M.value == 1 within 300ms", [0.2, 0.5]),
    ],
)
def test_a_duration_that_looks_back_has_its_bracket(plot, formula, bracket):
    drawn = plot(
        f"message M: u8\nproperty R: {formula}", [sent(t, "M", value=9 if t >= 500 else 0) for t in every(100, 1500)]
    )
    assert drawn.deadline() == approx(bracket, abs=0.003)


def test_a_dbc_files_bits_and_words_are_drawn_as_such(plot, write):
    signals = [f' SG_ {name} : {place}@1+ (1,0) [0|0] "" N' for name, place in [("Brake", "0|1"), ("Gear", "8|2")]]
    write("car.dbc", "\n".join(["BU_: N", "BO_ 16 M: 2 N", *signals, 'VAL_ 16 Gear 0 "Park" 2 "Drive";', ""]))
    lines = [frame(0, "010#0100"), frame(100, "010#0002"), frame(200, "010#0002")]
    drawn = plot('import "car.dbc"\nproperty R: M.Gear == Drive implies M.Brake', lines, name="a.log")
    assert drawn.states("M.Gear") == approx({"Park": 0, "Drive": 0.1}, abs=0.002)
    assert [label for label in drawn.labels if label.startswith("M.")] == ["M.Gear", "M.Brake"]


BUS = "deployment { bus b: can; route M on b { id 0x10 } }\n"


def test_a_silence_shows_the_arrivals_and_how_long_it_may_be(plot):
    times = [t for t in every(10, 1000) if not 500 < t < 540]
    drawn = plot(BUS + "message M { period 10ms; x: u8 }", [frame(t, "010#00") for t in times], name="a.log")
    assert drawn.deadline() == approx([0.5, 0.515], abs=0.001)
    assert [at for at in drawn.events("M") if 0.485 < at < 0.555] == approx([0.49, 0.5, 0.54, 0.55], abs=0.001)


def test_a_range_has_both_its_ends_in_scaled_values(plot):
    lines = [frame(t, "010#" + ("F0" if t == 300 else "28")) for t in every(100, 600)]
    drawn = plot(BUS + "message M { x: u8 scale 0.5 range 10..100 }", lines, name="a.log")
    assert drawn.limits("M.x") == approx([10, 100], abs=0.5)
    assert [drawn.value("M.x", at) for at in (0.25, 0.35)] == approx([20, 120], abs=0.5)


def test_a_counter_shows_its_jump(plot):
    lines = [frame(10 * i, f"010#0{value}") for i, value in enumerate([0, 1, 2, 6, 7, 8])]
    drawn = plot(BUS + "message M { n: u4 counter }", lines, name="a.log")
    assert [drawn.value("M.n", at) for at in (0.025, 0.035)] == approx([2, 6], abs=0.1)


def test_a_frame_with_a_wrong_checksum_is_missing_from_those_that_were_used(plot):
    lines = [frame(10 * i, "010#" + data) for i, data in enumerate(["0101", "0202", "0300", "0404"])]
    drawn = plot(BUS + "message M { x: u8; sum: u8 checksum xor8 }", lines, name="a.log")
    assert drawn.events("M") == approx([0, 0.01, 0.03], abs=0.001)
    assert drawn.broken_at() == approx(0.02, abs=0.001)


def test_one_frame_among_half_a_million_is_not_lost(plot, tmp_path):
    lines = (frame(t, "010#" + ("C8" if t == 250_001 else f"{t % 90:02X}")) for t in range(500_000))
    drawn = plot(
        BUS + "message M { x: u8 }\nproperty R: M.x < 100 or not once M.x > 1 within 2min", lines, name="a.log"
    )
    assert max(drawn.curve("M.x"), key=lambda corner: corner[1]) == (approx(250, abs=1), approx(200, abs=2))
    assert (tmp_path / "report.html").stat().st_size < 150_000


def test_a_trace_is_plotted_like_a_log(archec, report, write):
    model = """
    component C { var n: u8; fn tick() every 100ms { n += 1 } }
    system S { part c: C }
    property R: c.n < 4
    """
    archec("simulate", write("main.arche", model), "--for", "1s", "--trace", "run.jsonl")
    drawn = Plot(report(model, "replay", "run.jsonl").locator(".account svg"))
    assert [drawn.value("c.n", at) for at in (0.35, 0.45)] == approx([3, 4], abs=0.1)


def test_a_fleet_has_the_plot_of_the_drive_that_the_message_names(report, write):
    for name, worst in {"c.jsonl": 30, "a.jsonl": 1, "b.jsonl": 20}.items():
        write(name, "".join(sent(t, "M", value=worst if t == 100 else 0) + "\n" for t in (0, 100, 200)))
    page = report("message M: u8\nproperty R: M.value < 10", "replay", "c.jsonl", "a.jsonl", "b.jsonl", "--each")
    assert texts(page.locator("figcaption")) == ["Around the violation, at +0.100 s, in b.jsonl"]
    assert Plot(page.locator(".account svg")).value("M.value", 0.15) == approx(20, abs=0.2)


def test_a_pipe_gives_the_verdict_and_says_why_there_is_no_plot(program, write, browse, tmp_path):
    write("main.arche", "message M: u8\nproperty R: M.value < 10")
    command = [program, "replay", "-", "--html-report", "report.html"]
    assert (
        subprocess.run(
            command, cwd=tmp_path, input=sent(0, "M", value=11) + "\n", text=True, capture_output=True
        ).returncode
        == 1
    )
    page = browse(tmp_path / "report.html")
    assert (page.locator(".account").count(), page.locator("svg").count()) == (1, 0)
    assert "a pipe cannot be read twice" in page.locator(".diagnostics").inner_text()


@pytest.mark.parametrize(
    "args",
    [
        ("dbc-only", "replay", "ride.log"),
        ("spreadsheet", "replay", "requirements.csv", "late-light.asc"),
        ("brake-by-wire", "replay", "logs/run-late.log", "logs/states-late.jsonl"),
        ("brake-by-wire", "verify", "REQ-BRK-3", "--faults"),
        ("car", "test", "--coverage"),
        ("car", "simulate", "--for", "5s", "--seed", "1"),
    ],
    ids=" ".join,
)
def test_asking_for_the_report_changes_no_result(archec, repository, tmp_path, args):
    folder = shutil.copytree(repository / "examples" / args[0], tmp_path / "example")
    plain, drawn = (archec(*args[1:], "--json", *more, cwd=folder) for more in ([], ["--html-report", "r.html"]))
    assert plain.json["results"]
    assert (drawn.status, drawn.json) == (plain.status, plain.json)


def test_a_bag_is_plotted_from_fields_deep_in_its_messages(report, repository):
    bag = repository / "examples/ros-bag/drive.mcap"
    page = report(f"import {json.dumps(os.fspath(bag))}\nproperty R: `/cmd_vel`.linear.x < 0.1", "replay", bag)
    assert_sound(page)
    drawn = Plot(page.locator(".account svg").first)
    assert drawn.limits("/cmd_vel.linear.x") == approx([0.1], abs=0.01)
    assert drawn.value("/cmd_vel.linear.x", drawn.broken_at() + 0.01) >= 0.1
