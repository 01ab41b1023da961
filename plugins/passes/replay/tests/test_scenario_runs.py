"""A case that `replay --scenario` writes runs: it passes where the model agrees with the log, and fails where not."""

import shutil

import pytest
from replaying import sent, state

# Were the boss's own GO to get out, the worker would be Busy too soon. It reports often enough to fill any link.
PARTS = """
message GO: u8
message STOP
message REPORT
component Boss {
  out orders sends GO, STOP; in reports receives REPORT
  fn nag() every 5ms { send(orders, GO(1)) }
}
component Worker {
  in orders receives GO, STOP; out reports sends REPORT
  fn report() every 1ms { send(reports, REPORT()) }
  states { state Idle, Busy; Idle -> Busy on GO if value > 0; Busy -> Idle on STOP }
}
"""
LINKS = "link boss.orders -> worker.orders { latency 2ms }; link worker.reports -> boss.reports"
PAIR = f"system S {{ part boss: Boss; part worker: Worker; {LINKS} }}"
SPY = f"""component Spy {{ in ear receives REPORT }}
system S {{ part boss: Boss; part worker: Worker; part spy: Spy; {LINKS}; link worker.reports -> spy.ear }}"""
OFFICE = f"""component Office {{
  out orders sends GO, STOP; in reports receives REPORT
  part chief: Boss; link chief.orders -> orders; link reports -> chief.reports
}}
system S {{ part boss: Office; part worker: Worker; {LINKS} }}"""
SHOP = f"""component Shop {{
  in orders receives GO, STOP; out reports sends REPORT
  part hand: Worker; link orders -> hand.orders; link hand.reports -> reports
}}
system S {{ part boss: Boss; part worker: Shop; {LINKS} }}"""
INOUT = """component Caller { inout bus sends GO, STOP receives %s; fn nag() every 5ms { send(bus, GO(1)) } }
component Callee {
  inout bus sends REPORT receives GO, STOP
  fn report() every 1ms { send(bus, REPORT()) }
  states { state Idle, Busy; Idle -> Busy on GO if value > 0; Busy -> Idle on STOP }
}
system S { part boss: Caller; part worker: Callee; link boss.bus <-> worker.bus { latency 2ms } }"""

# The system, the part that the case stands in for, the part that it watches, and a line that marks the shape.
SHAPES = {
    "frozen": (PAIR, "boss", "worker", "fault freeze boss"),
    "dropped": (SPY, "boss", "worker", "fault up boss.orders"),
    "inout": (INOUT % "REPORT", "boss", "worker", "fault up boss.bus"),
    "inout, one message both ways": (INOUT % "REPORT, GO", "boss", "worker", "send(worker.bus, GO("),
    "a composite": (OFFICE, "boss", "worker", "send(boss.orders, GO("),
    "from inside a composite": (OFFICE, "boss.chief", "worker", "send(boss.chief.orders, GO("),
    "into a composite": (SHOP, "boss", "worker.hand", "expect worker.hand in Busy"),
}


@pytest.fixture
def run_scenario(archec, tmp_path):
    """Writes the case and runs it. The run has the case's `text` and `verdict`, and the `doubts` about it."""

    def run(model, *logs, part):
        written = archec("replay", model, *logs, "--scenario=out/s.arche", "--from", part, "--json")
        assert written.status != 2, written.diagnostics
        done = archec("test", "out/s.arche", "LOG-s", "--json")
        assert done.diagnostics == []  # Above all, no link has filled up.
        done.text = (tmp_path / "out/s.arche").read_text()
        done.verdict, done.message = (done.results["LOG-s"][key] for key in ("verdict", "message"))
        done.doubts = [d["message"] for d in written.diagnostics if d["code"] == "doubtful-scenario"]
        assert done.status == (done.verdict != "pass")
        return done

    return run


@pytest.fixture
def brakes(repository, tmp_path):
    return shutil.copytree(repository / "examples/brake-by-wire", tmp_path / "brakes")


def logs_of(folder, name):
    return folder / f"logs/run-{name}.log", folder / f"logs/states-{name}.jsonl"


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_good_brakes_pass(run_scenario, brakes):
    assert run_scenario(brakes / "main.arche", *logs_of(brakes, "good"), part="ctrl").verdict == "pass"


def test_the_late_brakes_fail_where_the_real_ones_fell_into_fault(run_scenario, brakes):
    run = run_scenario(brakes / "main.arche", *logs_of(brakes, "late"), part="ctrl")
    assert run.verdict == "fail" and "`brakes in Fault`" in run.message


@pytest.mark.parametrize(
    ("old", "new", "missed"),
    [
        ("Idle -> Braking on BRAKE_CMD", "Idle -> Braking on BRAKE_CMD if force > 4800", "Braking"),
        ("Braking -> Idle on BRAKE_RELEASE", "", "Idle"),
        ("WATCHDOG = 60ms", "WATCHDOG = 15ms", "Braking"),
    ],
)
def test_the_good_log_fails_a_model_that_differs(run_scenario, brakes, old, new, missed):
    replace(brakes / "main.arche", old, new)
    run = run_scenario(brakes / "main.arche", *logs_of(brakes, "good"), part="ctrl")
    assert run.verdict == "fail" and f"`brakes in {missed}`" in run.message


@pytest.mark.parametrize("seed", range(1, 11))
def test_a_random_run_passes_on_its_own_model_and_fails_on_another(archec, run_scenario, brakes, seed):
    model = brakes / "main.arche"
    assert archec("simulate", model, "--for=3s", f"--seed={seed}", "--trace=run.jsonl").status == 0
    run = run_scenario(model, "run.jsonl", part="ctrl")
    assert (run.verdict, run.doubts) == ("pass", [])
    assert run.text.count("expect brakes in Braking") > 5
    replace(model, "Braking -> Idle on BRAKE_RELEASE", "")
    assert run_scenario(model, "run.jsonl", part="ctrl").verdict == "fail"


def test_input_from_outside_fails_the_case_as_its_warning_foretells(archec, run_scenario, brakes):
    archec("simulate", brakes / "main.arche", "--for=1s", "--seed=1", "--trace=run.jsonl")
    run = run_scenario(brakes / "main.arche", "run.jsonl", part="brakes")
    assert run.verdict == "fail" and "`ctrl in Braking`" in run.message
    assert ["`ctrl` gets `PEDAL` from outside" in doubt for doubt in run.doubts] == [True]


@pytest.mark.parametrize(("value", "verdict"), [(1, "pass"), (0, "fail")])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_way_to_stand_in(run_scenario, write, shape, value, verdict):
    """The logged worker gets busy whatever the value, and the model's only for one over 0."""
    system, part, watched, mark = SHAPES[shape]
    log = [
        state(0, watched, "Idle"),
        sent(50, "GO", value=value),
        state(53, watched, "Busy"),
        sent(100, "STOP"),
        state(101, watched, "Idle"),
        sent(150, "STOP"),
    ]
    run = run_scenario(write("main.arche", PARTS + system), write("log.jsonl", "\n".join(log)), part=part)
    assert mark in run.text
    assert run.verdict == verdict
    assert verdict == "pass" or f"`{watched} in Busy`" in run.message


@pytest.mark.parametrize(("delay", "verdict"), [(12, "pass"), (13, "fail")])
def test_a_model_may_be_later_than_the_log_by_the_slack(run_scenario, write, delay, verdict):
    """The slack is 12 ms here, and the log shows Busy just as GO arrives."""
    slow = PARTS.replace("Idle -> Busy on GO", f"state Waking; Waking -> Busy after {delay}ms; Idle -> Waking on GO")
    log = [sent(0, "GO", value=1), state(2, "worker", "Busy"), sent(100, "STOP")]
    run = run_scenario(write("main.arche", slow + PAIR), write("log.jsonl", "\n".join(log)), part="boss")
    assert run.verdict == verdict


def test_regions_and_a_state_at_the_very_end(run_scenario, write):
    regions = "region A[2] { state Idle, Busy; Idle -> Busy on GO if value == index }"
    model = PARTS.replace("state Idle, Busy; Idle -> Busy on GO if value > 0; Busy -> Idle on STOP", regions)
    log = [state(0, "worker", ["Idle", "Idle"]), sent(50, "GO", value=1), state(50, "worker", ["Idle", "Busy"])]
    run = run_scenario(write("main.arche", model + PAIR), write("log.jsonl", "\n".join(log)), part="boss")
    assert "within 12ms expect worker in A[1].Busy" in run.text
    assert run.verdict == "pass"


def test_a_node_of_a_dbc_file(run_scenario, repository):
    example = repository / "examples/dbc-only"
    assert run_scenario(example / "scooter.dbc", example / "ride.log", part="Lights").verdict == "pass"
