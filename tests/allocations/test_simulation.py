"""The simulator allocates nothing per step, so a run ten times as long makes no more allocations."""

import pytest

# A report's texts quote counts and times, and longer ones may outgrow a buffer. One allocation in each
# simulated second would be far more than this.
SLACK = 50
SECONDS = 60

DRIVING = {
    "brake-by-wire": """
        every 20ms do send(ctrl.pedal, PEDAL(40))
        expect never brakes in Idle and brakes.applied""",
    "car": """
        every 20ms do send(brakes.wheels, WHEEL_SPEED(80km/h))
        every 100ms do send(cockpit.buttons, BUTTON(Set))
        expect always torque <= 200Nm""",
}
FAULTS = {
    "brake-by-wire": [
        "drop ctrl.beat",
        "delay brakes.status 30ms",
        "stuck ctrl.beat alive = 3",
        "corrupt brakes.status",
        "duplicate ctrl.beat 3",
        "reorder ctrl.beat",
        "babble ctrl.beat",
        "freeze brakes",
    ],
    "car": [
        "FM-HANG",
        "FM-RUNAWAY",
        "FM-SILENT",
        "delay brakes.status 30ms; fault reorder cruise.request; fault duplicate gateway.lamps",
        "corrupt cruise.request; fault babble cockpit.switches 10ms; fault reset powertrain",
    ],
}


@pytest.fixture
def measure(archec, test_plugins):
    """The steps, the allocations and their bytes."""

    def run(*args):
        meter = test_plugins.parent / "allocations" / "allocation-meter.so"
        done = archec(*args, "--json", "--jobs=1", env={"LD_PRELOAD": meter})
        assert done.status == 0, done.stdout
        return done.json["stats"]["steps"], *(int(figure) for figure in done.stderr.split()[-2:])

    return run


def assert_no_growth(run_for):
    (short_steps, short_calls, short_bytes), (long_steps, long_calls, long_bytes) = map(
        run_for, (SECONDS, 10 * SECONDS)
    )
    assert long_steps > 9 * short_steps
    assert long_calls - short_calls < SLACK
    assert long_bytes < short_bytes * 1.02


@pytest.mark.parametrize("flags", [[], ["--seed=1"]], ids=["unseeded", "seeded"])
@pytest.mark.parametrize("example", DRIVING)
def test_a_free_run(measure, repository, example, flags):
    model = repository / "examples" / example / "main.arche"
    assert_no_growth(lambda seconds: measure("simulate", model, f"--for={seconds}s", *flags))


@pytest.mark.parametrize(
    ("example", "fault"), [(example, fault) for example, faults in FAULTS.items() for fault in ["clear", *faults]]
)
def test_a_case(measure, write, repository, example, fault):
    def run_for(seconds):
        case = f"case LONG {{ {DRIVING[example]}\n at 100ms fault {fault}\n wait {seconds}s }}"
        model = write("long.arche", f'import "{repository}/examples/{example}/main.arche"\n{case}')
        return measure("test", model, "LONG", "--coverage")

    assert_no_growth(run_for)
