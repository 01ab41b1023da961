"""Firmware for a Cortex-M4: that it runs, and that no path of the library panics."""

import random
import re

import pytest
from c_programs import generate, run
from random_models import generate as random_model
from random_models import to_arche
from random_sums import model_of_sums
from rust_tools import cortex_m_executables

FOR_CORTEX_M = ["build", "--release", "--no-default-features", "--features", "cortex-m"]

# It plays the controller for 40 ms, and then falls silent.
BENCH = """#![no_std]
#![no_main]
use arche_embassy::{CanFrame, Platform};
use brake_fw::{app, drivers};
use cortex_m_semihosting::{debug, hprintln};
use embassy_time::{Instant, Timer};
use model::messages::{BrakeCmd, Heartbeat};
use panic_halt as _;

#[embassy_executor::task]
async fn transmit() {
    loop { let frame = app::CHASSIS_BUS.outgoing().await; hprintln!("{} {}", Instant::now().as_millis(), frame); }
}

#[embassy_executor::main]
async fn main(spawner: embassy_executor::Spawner) {
    arche_embassy::systick::start(cortex_m::Peripherals::take().unwrap().SYST, 25_000_000);
    Platform::listen(|event| hprintln!("{}", event));
    app::start(spawner, drivers::MainBoard).unwrap();
    spawner.spawn(transmit().unwrap());
    Timer::at(Instant::from_millis(12)).await;
    app::CHASSIS_BUS.receive(&BrakeCmd::default().frame::<CanFrame>().unwrap());
    Timer::at(Instant::from_millis(33)).await;
    app::CHASSIS_BUS.receive(&Heartbeat::default().frame::<CanFrame>().unwrap());
    Timer::at(Instant::from_millis(120)).await;
    debug::exit(debug::EXIT_SUCCESS);
}
"""


def test_the_brakes_run_on_an_emulated_board(archec, repository, write, tmp_path):
    model = repository / "examples/brake-by-wire/main.arche"
    workspace = generate(archec, model, tmp_path, "--defensive", "--monitors", target="embassy")
    write("embassy/brake_fw/src/main.rs", BENCH)
    manifest = workspace / "brake_fw/Cargo.toml"
    manifest.write_text(
        manifest.read_text().replace("[dependencies]", '[dependencies]\ncortex-m-semihosting = "=0.6.0"')
    )
    program = cortex_m_executables(workspace, *FOR_CORTEX_M, "-p", "brake_fw")["brake_fw"]
    # Its time is counted in instructions, so that a busy machine changes nothing.
    board = ["-machine", "mps2-an386", "-nographic", "-nic", "none", "-icount", "shift=0,sleep=off"]
    done = run("qemu-system-arm", *board, "-semihosting-config", "enable=on,target=native", "-kernel", program)
    assert done.stdout.splitlines() == [
        "12 200##001",
        "50 200##001",
        "+0.093000 s: REQ-BRK-3: is violated",
        "+0.100000 s: brakes.beat: is stale",
        "100 200##000",
    ]


CALLER = """#![no_std]
#![no_main]
#![allow(unused)]
use arche::monitor::Monitoring;
use arche::*;
use core::hint::black_box;
use model::{inputs::*, messages::*, monitors::*, types::*};
use panic_halt as _;

fn any<T>() -> T { loop { if let Some(value) = black_box(None) { return value } } }
struct Io;
impl Host for Io { fn fail(&self, error: Error, site: Site) { black_box((error, site)); } }
impl Log for Io { fn log(&self, when: Time, a: &'static str, b: &'static str) { black_box((when, a, b)); } }
impl guard::Tally for Io { fn count(&self, anomaly: guard::Anomaly) { black_box(anomaly); } }
PORTS
#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        let monitors: &mut Monitors = any();
        monitors.time(any(), &Io);
        monitors.step(any(), &Io);
        monitors.end(any(), &Io);
        monitors.lose(&Io);
        black_box(monitors.result_at(any()));
        CALLS
    }
}
"""


def caller_of(sources):
    """A program that calls each public function of the library, with arguments of which the compiler knows nothing."""
    ports, calls = "", ""
    for file in [*sources.glob("*.rs"), *sources.glob("components/*.rs")]:
        text, module = file.read_text(), "model::" + "::".join(file.relative_to(sources).with_suffix("").parts)
        for methods in re.findall(r"^pub trait Ports: Host \{(.*?)\}$", text, re.MULTILINE | re.DOTALL):
            bodies = re.sub(r";$", " { any() }", methods, flags=re.MULTILINE)
            ports += f"mod {file.stem} {{ use super::*; use {module}::*; impl Ports for Io {{ {bodies} }} }}\n"
        owner = module
        for opened, name, parameters in re.findall(
            r"^impl (\w+) \{|pub (?:const )?fn (\w+)\((.*?)\)", text, re.MULTILINE | re.DOTALL
        ):
            owner = f"{module}::{opened}" if opened else owner
            given = [
                "&mut Io" if re.search(r"impl |dyn ", each) else "any()"
                for each in parameters.split(",")
                if each.strip()
            ]
            calls += f"black_box({owner}::{name}({', '.join(given)}));\n" if name else ""
    assert calls.count("\n") > 10
    return CALLER.replace("PORTS", ports).replace("CALLS", calls)


def panics_in(archec, model, output, planted=""):
    """The functions of `core` that start a panic, of those that the linker has kept. Overflow is one too, here."""
    workspace = generate(archec, model, output, "--defensive", "--monitors", target="embassy")
    binary = next(workspace.glob("*/src/app.rs")).parent.parent
    (binary / "src/main.rs").write_text(
        caller_of(workspace / "model/src").replace("monitors.lose", planted + "monitors.lose")
    )
    checked = [f"--config=profile.release.package.{crate}.overflow-checks=true" for crate in ("arche", "model")]
    (program,) = cortex_m_executables(workspace, *FOR_CORTEX_M, *checked, "-p", binary.name).values()
    return re.findall(r"\S*(?:panick|rust_begin_unwind)\S*", run("arm-none-eabi-nm", "--demangle", program).stdout)


FRAMES = """
enum Gear: u2 { Park, Drive }
fn own_sum(id: u32, length: u8, data: u8[8]) -> u8 { return data[length] ^ u8(id) }
message A {
  gear: Gear; level: i9 scale 0.1 in -5..5 big-endian; row: u3[5] when gear in 1..1; crc: u8 at 56 checksum own_sum
}
message B { real: f32; alive: u4 counter 0..2; crc: u16 at 40 checksum crc16-ccitt data-id [1, 2, 3] }
property GENERAL: A leads to (B.real > trigger(A.level) until next B) within 5ms
"""


@pytest.mark.parametrize("model", ["car", "sums", "random"])
def test_no_path_of_the_library_panics(archec, repository, write, tmp_path, model):
    texts = {"sums": model_of_sums(random.Random(1)) + FRAMES, "random": to_arche(random_model(1))}
    file = write("main.arche", texts[model]) if model in texts else repository / "examples/car/main.arche"
    assert panics_in(archec, file, tmp_path) == []


def test_a_path_that_panics_would_be_seen(archec, repository, tmp_path):
    planted = "black_box([1, 2][any::<usize>()]);"
    assert panics_in(archec, repository / "examples/brake-by-wire/main.arche", tmp_path, planted) != []
