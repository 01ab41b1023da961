"""`--monitors`: fed as a user would feed them, they say what `archec replay` says, and do what those in C do."""

import os
import random

import pytest
from c_programs import generate, run
from monitor_trials import (
    ARITHMETIC,
    CRAMPED,
    KINDS,
    PARTLY_MONITORED,
    ROOMY,
    START,
    Findings,
    calls_for,
    monitored_in_c,
    properties_of,
    standing,
    steps_for,
    steps_for_arithmetic,
)
from random_formulas import model_of, replay
from rust_tools import cargo, executables

# Each seed is a model to compile, and each log of one only a run.
SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "1")))
LOGS = 6

FEEDER = """
use arche::monitor::{Monitoring, Passing};
use model::{messages, monitors::*};

struct Lines;

impl arche::Log for Lines {
    fn log(&self, when: arche::Time, check: &'static str, event: &'static str) {
        println!("log {when} {check} {event}");
    }
}

fn report(monitors: &Monitors) {
    for check in Check::ALL {
        let it = monitors.result(check);
        let (first, why) = (it.first.unwrap_or(-1), it.verdict.why().unwrap_or("-"));
        println!("{} {} {} {first} {} {why}", it.verdict, it.triggers, it.violations, u8::from(it.gave_up));
    }
}

fn main() {
    let roomy = std::thread::Builder::new().stack_size(1 << 30);
    roomy.spawn(feed).unwrap().join().unwrap();
}
"""


def example(folder, source, limits=None):
    """Builds a program that uses the crate `model`."""
    (folder / "model/examples").mkdir(exist_ok=True)
    (folder / "model/examples/feed.rs").write_text(FEEDER + source)
    env = {f"ARCHE_MONITOR_{name}": str(limit) for name, limit in (limits or {}).items()}
    return executables(folder, "build", "-p", "model", "--example", "feed", env=env)["feed"]


def monitors_of(archec, output, limits=None):
    """Gives a function from calls to the Findings of the monitors of `main.arche`."""
    folder = generate(archec, "main.arche", output, "--monitors", target="embassy")
    code = (folder / "model/src/monitors.rs").read_text()
    structs = {"A": "A", "B": "B", "X": "X { v: value.parse().unwrap() }", "Y": "Y { v: value.parse().unwrap() }"}
    sightings = "".join(
        f'["see", "{name}", value] => all.see_{name.lower()}(Passing::OnBus, messages::{struct}, &Lines),\n'
        for name, struct in structs.items()
        if f"fn see_{name.lower()}(" in code
    )
    source = f"""
        fn feed() {{
            let mut all = Monitors::new({START}, &Check::ALL);
            for line in std::io::stdin().lines() {{
                match line.unwrap().split(' ').collect::<Vec<_>>()[..] {{
                    ["time", now] => all.time(now.parse().unwrap(), &Lines),
                    ["step", ended] => all.step(ended.parse().unwrap(), &Lines),
                    ["end", now] => all.end(now.parse().unwrap(), &Lines),
                    ["lose"] => all.lose(&Lines),
                    {sightings}
                    _ => {{}}
                }}
            }}
            report(&all);
        }}"""
    program = example(folder, source, limits)
    return lambda calls: Findings.read(run(program, input="\n".join(" ".join(map(str, c)) for c in calls)).stdout)


def assert_agreement(archec, write, monitors, properties, steps):
    wanted = [standing(result) for result in replay(archec, write, properties, steps)]
    found = monitors(calls_for(steps)).standings
    assert dict(zip(properties, found, strict=True)) == dict(zip(properties, wanted, strict=True))
    return {verdict for verdict, *_ in found}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_they_agree_with_replay_on_random_traces(archec, write, tmp_path, kind, seed):
    rng = random.Random(seed)
    properties = properties_of(kind, rng, 120)
    write("main.arche", model_of(properties))
    monitors = monitors_of(archec, tmp_path / "out", ROOMY)
    for number in range(LOGS):
        verdicts = assert_agreement(archec, write, monitors, properties, steps_for(kind, rng, busy=number % 2 == 0))
        assert {"pass", "fail", "inconclusive"} <= verdicts


def test_arithmetic_on_values_and_on_the_clock(archec, write, tmp_path):
    write("main.arche", model_of(ARITHMETIC))
    monitors = monitors_of(archec, tmp_path / "out", ROOMY)
    assert_agreement(archec, write, monitors, ARITHMETIC, steps_for_arithmetic())


@pytest.mark.parametrize("seed", SEEDS)
def test_little_memory_never_makes_a_pass(archec, write, tmp_path, seed):
    rng = random.Random(seed)
    properties = properties_of("triggered", rng, 120)
    write("main.arche", model_of(properties))
    monitors = monitors_of(archec, tmp_path / "out", CRAMPED)
    for _ in range(LOGS):
        steps = steps_for("triggered", rng, busy=True)
        found = monitors(calls_for(steps)).standings
        wanted = replay(archec, write, properties, steps)
        for formula, result, (verdict, *_) in zip(properties, wanted, found, strict=True):
            assert verdict in (result["verdict"], "inconclusive"), formula
        assert any(gave_up for *_, gave_up in found)


# `Quiet` never comes, so these have more open triggers than the usual limits allow.
OVERWHELMED = [
    "A leads to Quiet within 300ns",
    "always (A implies ((eventually Quiet within 900ns) or (eventually Quiet within 800ns)))",
]


def hard_calls(rng):
    """What no log shows: steps in which messages pass several times, steps that end late, and long silences."""
    calls, now = [], START
    for _ in range(60):
        now += rng.choice([0, 0, 1, 1, 1, 2, 3, 60])
        calls.append(("time", now))
        calls += [("see", rng.choice("ABXY"), rng.choice([0, 0, 1, 1, 3])) for _ in range(rng.choice([1, 1, 2, 4]))]
        calls.append(("step", now + rng.choice([0] * 30 + [3])))
    return [*calls, ("end", now + 2)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("limits", [{}, CRAMPED | {"PASSINGS": 1}], ids=["usual", "cramped"])
def test_they_find_and_log_just_what_those_in_c_do(archec, write, tmp_path, limits, seed):
    rng = random.Random(seed)
    drawn = [formula for kind in KINDS for formula in properties_of(kind, rng, 40)]
    write("main.arche", model_of(drawn + ARITHMETIC + OVERWHELMED))
    calls = hard_calls(rng)
    found = monitors_of(archec, tmp_path / "out", limits)(calls)
    assert found == monitored_in_c(archec, tmp_path / "out", calls, limits)
    for event in ["is violated", "is no longer monitored"] + ["have missed a message"] * bool(limits):
        assert any(event in line for line in found.log), event


def test_what_has_no_monitor_is_named_and_never_passes(archec, write, tmp_path):
    write("main.arche", PARTLY_MONITORED)
    told = archec("gen", "--target", "embassy", "--monitors", "--json").diagnostics
    gaps = [found for found in told if found["code"] == "not-monitored" and "has no monitor" in found["message"]]
    assert [found["line"] for found in gaps] == [3, 4, 5]
    assert "no Rust type" in gaps[1]["message"]
    monitors = monitors_of(archec, tmp_path / "out")
    calls = calls_for([(0, "A", 0)])
    assert [verdict for verdict, *_ in monitors(calls).standings] == ["not-checkable"] * 3 + ["pass"]
    for spoilt in ([("lose",), *calls], calls[:-1]):
        assert monitors(spoilt).standings[-1][0] == "inconclusive"


def test_a_step_that_ends_after_a_deadline_cannot_pass(archec, write, tmp_path):
    write("main.arche", model_of(["A leads to B within 5ns"]))
    monitors = monitors_of(archec, tmp_path / "out")

    def answered_by(ended):
        asking = [("time", START), ("see", "A", 0), ("step", START)]
        return monitors([*asking, ("time", START + 2), ("see", "B", 0), ("step", ended), ("end", START + 9)])

    assert answered_by(START + 5) == Findings([("pass", 1, 0, -1, 0)], ["-"], [])
    late = answered_by(START + 6)
    assert late.standings == [("inconclusive", 1, 0, -1, 0)]
    assert late.log == [f"log {START + 5} P0 may be violated: its thread ran past this deadline"]


@pytest.mark.parametrize("setting", ["TRIGGERS=1", "CLAIMS=many"])
def test_a_limit_that_is_of_no_use_does_not_build(archec, write, tmp_path, setting):
    write("main.arche", model_of(["A leads to B within 5ns"]))
    folder = generate(archec, "main.arche", tmp_path / "out", "--monitors", target="embassy")
    name, value = f"ARCHE_MONITOR_{setting}".split("=")
    done = cargo(folder, "build", "-p", "model", env={name: value}, check=False)
    assert done.returncode != 0 and "must be a number" in done.stderr


# Its names are the runtime's, the generated module's own, and Rust's.
AWKWARD = """
enum Op: u2 { Value, Self, type }
struct Seen { loop: i8; Event: bool }
message Gate {
  op: Op; small: i4 invalid -8, 6..7; page: u2
  heat: u8 at 8 scale 0.5 offset -40 invalid 250..255 when page in 1..2
  match: Seen at 16; row: u2[3] at 25
}
message Check { big: u64 }
fn read_0(now: i8) -> i8 { return 100 / now }
component at {
  in how receives Gate
  var seen: u8
  contract { assume how.page != 3; assume how.small in -3..5 }
  states { state Store { pseudo initial }; state Waiting; Store -> Waiting on Gate do { seen = 1 } }
}
system Both { part gate: at; part Gate_: at }
deployment { bus wire: can; route Gate on wire { id 1 }; route Check on wire { id 2 } }
property self: Gate.heat < 30.5
property Self: raw(Gate.heat) < 200 and raw(Gate.op) != 3
property ALL: valid(Gate.heat) or not valid(Gate.small)
property A-1: Gate.small <= prev(Gate.small) or Gate.op == prev(Gate.op)
property A_1: changes(Gate.match) implies changes(Gate.row)
property KEPT_ENUM: Gate leads to next Gate.op == trigger(Gate.op)
property KEPT_SIGNED: Check leads to Gate.small < trigger(Gate.small) within 3ms
property KEPT_TRUTH: Check leads to Gate.match.Event != trigger(Gate.match.Event) within 2ms
property KEPT_LARGE: Gate leads to Check.big > trigger(Check.big) within 4ms
property KEPT_REAL: Check leads to Gate.heat > trigger(Gate.heat) within 5ms
property CALLS: read_0(Gate.small) < 50
property FAILS: read_0(Gate.small) < 101
property ITEMS: all i in 0..2: Gate.row[i] != 3
property COUNTS: received("Gate") == 2 * sent("Gate") and sent("Check") < 20
property CLOCK: log_time(Check) - log_time(Gate) < 2ms
property TAKES: gate receives Gate leads to Check within 1ms
property OF_A_PART: gate in Waiting implies gate.seen == 1 and Gate_.seen < 2
"""


def test_all_kinds_of_values_and_names_in_frames(archec, write, tmp_path):
    rng = random.Random(0)
    frames = [(5_000_000 + 1_000_000 * i, rng.choice([1, 1, 2]), rng.randbytes(8)) for i in range(400)]
    log = "".join(f"(0.{time // 1000:06}) wire {id:03}#{data.hex()}\n" for time, id, data in frames)
    wanted = archec("replay", write("main.arche", AWKWARD), write("wire.log", log), "--json").results
    folder = generate(archec, "main.arche", tmp_path / "out", "--monitors", target="embassy")
    source = f"""
        fn feed() {{
            let mut all = Monitors::new({frames[0][0]}, &Check::ALL);
            for (now, id, data) in {[(time, id, list(data)) for time, id, data in frames]} {{
                all.time(now, &());
                match id {{
                    1 => all.see_gate(Passing::OnBus, messages::Gate::decode(&data).unwrap(), &()),
                    _ => all.see_check(Passing::OnBus, messages::Check2::decode(&data).unwrap(), &()),
                }}
                all.step(now, &());
            }}
            all.end({frames[-1][0]}, &());
            report(&all);
            let one = Monitors::new(0, &[Check::Calls]);
            for check in Check::ALL {{
                assert_eq!(one.result(check).verdict.why() == Some("it has no monitor"), check != Check::Calls);
                eprintln!("{{}}", check.id());
            }}
        }}"""
    cargo(folder, "clippy", "-p", "model", "--", "-Dwarnings")
    done = run(example(folder, source))
    found = dict(zip(done.stderr.splitlines(), Findings.read(done.stdout).standings, strict=True))
    assert found == {id: standing({"triggers": 0, "violations": 0} | wanted[id]) for id in found}
    assert len(found) == 21 and {verdict for verdict, *_ in found.values()} >= {"fail", "inconclusive", "not-checkable"}
