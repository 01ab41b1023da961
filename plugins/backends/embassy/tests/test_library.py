"""The crate `model`: how it reads, and how it works in a scheduler that is not ours."""

import os
import re
import shutil
from functools import partial

import pytest
from archec_fixtures import run_archec
from binaries import GUARDED, LAMP
from c_programs import generate, run
from rust_tools import cargo, executables

USER = """
#![allow(unused)]
use arche::guard::{Anomaly, Tally};
use arche::{Error, Host, Log, Site, Time, millis};
use model::components::lamp::{Lamp, Ports, State};
use model::{inputs::*, messages::*, types::*};

struct Board { heat: u8 }
impl Host for Board { fn fail(&self, error: Error, site: Site) { println!("{error} at {site}") } }
impl Log for Board { fn log(&self, _: Time, subject: &str, event: &str) { println!("{subject}: {event}") } }
impl Tally for Board { fn count(&self, anomaly: Anomaly) { println!("{anomaly:?}") } }
impl Ports for Board {
    fn send_glow(&mut self, now: Time, glow: Glow) {
        println!("{}: glow {} {}", now / millis(1), glow.bright, glow.level)
    }
    fn send_pulse(&mut self, _: Time, beat: Beat) { println!("alive {}", beat.alive) }
    fn heat(&mut self) -> u8 { self.heat }
    fn whether_nobody_is_there(&mut self) -> bool { true }
}

fn main() {
    let io = &mut Board { heat: 0 };
    let mut lamp = Lamp::start(0, io);
    match &*std::env::args().nth(1).unwrap() {
        "alone" => {
            lamp.receive_knob(millis(5), Level { value: 7 }, io);
            println!("next at {}", lamp.next_due().unwrap().time / millis(1));
            lamp.tick(millis(27), io);
            lamp.receive_beat(millis(28), Beat::default(), io);
            lamp.tick(millis(45), io);
            println!("{} {}", lamp.state() == State::Off, lamp.doubled(200, io));
        }
        "errors" => {
            lamp.receive_knob(0, Level { value: 51 }, io);
            io.heat = 10;
            lamp.tick(millis(20), io);
        }
        "steps" => {
            println!("{}", lamp.timeout(millis(19), io));
            println!("{}", lamp.timeout(millis(99), io));
            println!("{:?}", lamp.state());
            lamp.on_deadline_beat(millis(21), io);
            println!("{:?}", lamp.state());
        }
        "frames" => {
            let message = Cmd { force: 9, gear: Gear::Drive, ..Cmd::default() };
            println!("{:?} {:?}", message.encode(), Cmd::decode(&[9, 3, 10]).map(|read| read.gear));
            println!("{:?} {:?}", Cmd::decode(&[9, 1]), Cmd::decode(&[9, 1, 0]));
            println!("{:?}", Cmd { alive: 7, gear: Gear::Other(1), ..message }.fitted(io));
        }
        _ => {
            let mut inputs = LampInputs::new(0);
            println!("{}", inputs.accept_lamp_knob_level(Level { value: 101 }, millis(1), io));
            inputs.check(millis(31), io);
            println!("{}", inputs.is_beat_stale());
        }
    }
}
"""


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Gives the lines that USER prints for one of its jobs."""
    folder = tmp_path_factory.mktemp("lamp")
    (folder / "main.arche").write_text(LAMP + "\n".join(GUARDED.splitlines()[:3]))
    workspace = generate(partial(run_archec, cwd=folder), "main.arche", folder, "--defensive", target="embassy")
    (workspace / "model/examples").mkdir()
    (workspace / "model/examples/user.rs").write_text(USER)
    program = executables(workspace, "build", "-p", "model", "--example", "user")["user"]
    return lambda job: run(program, job).stdout.splitlines()


def test_a_component_works_alone_and_its_periods_do_not_drift(user):
    assert user("alone") == ["next at 20", "20: glow true 7", "alive 0", "40: glow false 7", "alive 1", "true 400"]


def test_an_error_is_told_and_the_component_goes_on(user):
    overflow = "overflow: a value left its range at main.arche:"
    assert user("errors") == [overflow + "14", overflow + "11", "20: glow true 59", "alive 0"]


def test_a_stack_may_watch_deadlines_and_take_steps_itself(user):
    assert user("steps") == ["false", "20: glow false 0", "alive 0", "true", "Off", "Dead"]


def test_a_frame_may_hold_any_value_of_an_enum_and_says_why_it_is_refused(user):
    assert user("frames") == [
        "[9, 1, 8] Ok(Other(3))",
        "Err(TooShort) Err(Damaged)",
        "overflow: a value left its range at main.arche:25",
        "Cmd { force: 9, gear: Drive, alive: 3, crc: 0 }",
    ]


def test_the_checks_of_inputs_are_there_for_the_user(user):
    assert user("inputs") == [
        "Range",
        "lamp.knob LEVEL: rejected, since a value is out of range",
        "false",
        "Stale",
        "lamp.beat: is stale",
        "true",
    ]


def test_each_item_of_a_binary_stands_under_its_parts(archec, repository, tmp_path):
    workspace = generate(
        archec, repository / "examples/car/main.arche", tmp_path, "--defensive", "--monitors", target="embassy"
    )
    app = (workspace / "powertrain_fw/src/app.rs").read_text()
    items = re.findall(r"^((?:///.*\n)*)(?:#\[.*\n)*(?:pub|static|fn|async|struct|enum|impl)\b", app, re.MULTILINE)
    paths = {path for doc in items for path in doc.partition("\n")[0].removeprefix("/// ").split(", ")}
    assert len(items) > 30 and paths == {"powertrain", "powertrain.arbiter", "powertrain.inverter"}
    assert app.count("#[embassy_executor::task]") == 2


def test_names_and_texts_that_mean_something_in_rust(archec, write, tmp_path):
    write(
        "main.arche",
        r"""enum Option { None, Self, Other, `a b`, A_B }
        /// It ends */ here \u{202e} ``` and goes on
        message `struct` { `type`: u8; self: bool; `größe`: Option; Self: u8; data: u8; encode: u8 }
        message Struct { message: u8; io: u8 }
        message Frame
        message MainThread { fields: u8 }
        fn millis(now: i32, io: i32) -> i32 { let math = now + io; return math }
        component Time {
          inout `impl` sends `struct`, Struct, Frame
          in start receives `struct`, Frame, MainThread stale-after 5ms
          var clock: u8; var tick: u8; var `état`: Option; var state: u8; var `move`: u8
          extern fn fail(self: u8) -> u8
          fn timeout() every 1ms {
            send(`impl`, `struct`(1)); send(`impl`, Frame()); print("{} \"q\" \\ {", millis(clock, 1))
          }
          fn clone(self: u8) { tick = fail(self) }
          on `struct` { clone(msg.`type`) }
          states { state None; state `Self`; state `self`; None -> `Self` on Frame; `Self` -> `self` sometime }
        }
        component Other { in i }
        system S { part time: Time; part io: Other; part `mod`: Other; link time.`impl` -> io.i }
        deployment {
          bus `my "bus"`: can
          route `struct` on `my "bus"` { id 1 }
          binary model { thread main { runs time, `mod` }; thread Main { runs io } }
          binary `../up; $(x)` { }
          binary heapless { thread `fn` { period 1ms } }
        }
        property `R.1`: `struct`.self implies time in None
        property R-1: millis(time.clock, 1) > 0
        case main "A \"title\" */" { wait 3ms; expect time.clock == 0 }
        """,
    )
    workspace = generate(archec, "main.arche", tmp_path / "out", "--defensive", "--monitors", target="embassy")
    done = cargo(workspace, "test")
    assert "warning" not in done.stderr and done.stdout.count(" ... ok") == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["embassy"]


def test_a_later_item_takes_no_name_that_a_component_or_an_attribute_has(archec, write, tmp_path):
    write(
        "main.arche",
        """message A; message B
        component Door {
          in cmd receives A, B; event knock
          on A { raise(knock) }
          states { state Shut; state Open; Shut -> Open on knock }
        }
        enum State { Low, High }
        component One { var level: State }; component Two; component Three; component Four; component Five
        system S {
          part door: Door; part state: One; part `event`: Two; part cmd_in: Three; part cfg: Four; part derive: Five
        }""",
    )
    assert "warning" not in cargo(generate(archec, "main.arche", tmp_path, target="embassy"), "test").stderr


def test_regenerating_leaves_alone_what_is_the_users_and_what_is_unchanged(archec, repository, tmp_path):
    model = shutil.copy(repository / "examples/brake-by-wire/main.arche", tmp_path)
    workspace = generate(archec, model, tmp_path, target="embassy")
    for name in ("src/main.rs", "src/drivers.rs", "src/lib.rs", "Cargo.toml", "memory.x"):
        (workspace / "ctrl_fw" / name).write_text("mine\n")
    files = [path for path in workspace.rglob("*") if path.is_file() and not path.name.startswith(".")]
    for path in files:
        os.utime(path, (1, 1))
    (tmp_path / "main.arche").write_text((tmp_path / "main.arche").read_text().replace("position > 5", "position > 6"))
    generate(archec, model, tmp_path, target="embassy")
    changed = {str(path.relative_to(workspace)) for path in files if path.stat().st_mtime != 1}
    assert changed == {"model/Cargo.toml", "model/src/components/ctrl.rs"}


def test_it_is_the_same_from_any_folder(archec, repository, tmp_path):
    shutil.copytree(repository / "examples/car", tmp_path / "elsewhere")
    one = generate(archec, repository / "examples/car/main.arche", tmp_path / "one", target="embassy")
    run("diff", "-r", one, generate(archec, "elsewhere/main.arche", tmp_path / "other", target="embassy"))
