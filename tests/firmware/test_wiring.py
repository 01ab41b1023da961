"""The binaries in C and in Rust, given the same frames."""

import random

import pytest
from binaries import built, replayed
from c_programs import generate, run, with_deployment
from random_models import generate as random_model
from random_models import to_arche
from rust_tools import cargo


@pytest.mark.parametrize("target", ["c", "embassy"])
def test_a_j1939_frame_is_known_by_its_parameter_group(archec, write, tmp_path, target):
    write(
        "truck.dbc",
        """BU_: ECU
BO_ 2364540158 EEC1: 8 ECU
 SG_ Speed : 24|16@1+ (1,0) [0|0] "" Vector__XXX
BA_DEF_ BO_ "VFrameFormat" ENUM "StandardCAN","ExtendedCAN","reserved","J1939PG";
BA_ "VFrameFormat" BO_ 2364540158 3;
""",
    )
    write(
        "main.arche",
        """import "truck.dbc"
        component Dash { in i receives EEC1; on EEC1 { print(Speed) } }
        system S { part dash: Dash }
        deployment { binary fw { thread main { period 1ms; runs dash } } }""",
    )
    frames = [(1, "0CF004FE#0000000100000000"), (2, "18F00400#0000000200000000"), (3, "0CF003FE#0000000300000000")]
    assert replayed(built(archec, "main.arche", tmp_path, target)["fw"], frames, 5)[1] == ["1", "2"]


def essence(done):
    """C takes its steps once a period, and dates frames and run-time errors by that. So only their order counts."""
    frames = [line.split()[2] for line in done.stdout.splitlines()]
    return frames, [line.split(" s: ")[-1] if ".arche:" in line else line for line in done.stderr.splitlines()]


@pytest.mark.parametrize("seed", [3, 8])
def test_random_binaries_send_and_log_the_same(archec, write, tmp_path, seed):
    write("main.arche", with_deployment(to_arche(random_model(seed)), random.Random(seed), threads="x"))
    archec("simulate", "--for", "300ms", "--seed", seed, "--trace", "bus.log")
    lines = "(0.000000) wire 7FF#\n" + (tmp_path / "bus.log").read_text()
    c, rust = (
        built(archec, "main.arche", tmp_path, target, "--defensive", "--monitors") for target in ("c", "embassy")
    )
    found = [
        {name: essence(run(program, "--replay", "--for", "300ms", input=lines)) for name, program in programs.items()}
        for programs in (c, rust)
    ]
    assert found[0] == found[1]
    assert sum(len(frames) for frames, _ in found[0].values()) > 10


@pytest.mark.parametrize("seed", [13, 34])
def test_random_binaries_follow_the_simulator(archec, write, tmp_path, seed):
    """In these two, a message stops a timer that is due in its own instant."""
    write("main.arche", with_deployment(to_arche(random_model(seed)), random.Random(seed)))
    said = cargo(generate(archec, "main.arche", tmp_path, target="embassy"), "test", "executor::").stdout
    assert said.count(" ... ok") == 2
