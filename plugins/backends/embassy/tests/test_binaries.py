"""The binaries of a deployment as processes, and their own tests on the executor."""

from functools import partial

import pytest
from archec_fixtures import run_archec
from binaries import APART, CHAIN, ECHO, SERVER, assert_the_brakes_talk, built, replayed
from c_programs import generate, run
from rust_tools import cargo, executables

PEDAL = """use crate::app;
pub struct MainBoard;
impl app::MainDrivers for MainBoard {
    fn poll(&mut self, now: arche::Time, _: app::MainView<'_>) {
        let position = if now > arche::millis(100) && now < arche::millis(200) { 40 } else { 0 };
        app::command_ctrl_pedal(model::messages::Pedal { position });
    }
}"""


@pytest.fixture(scope="module")
def brakes(repository, tmp_path_factory):
    """The programs of brake-by-wire, with all their checks."""
    folder = tmp_path_factory.mktemp("brakes")
    (folder / "embassy/ctrl_fw/src").mkdir(parents=True)
    (folder / "embassy/ctrl_fw/src/drivers.rs").write_text(PEDAL)
    model = repository / "examples/brake-by-wire/main.arche"
    return built(partial(run_archec, cwd=folder), model, folder, "embassy", "--defensive", "--monitors")


def test_the_brake_binaries_run_against_each_other_and_replay_accepts_their_traffic(archec, repository, write, brakes):
    model = repository / "examples/brake-by-wire/main.arche"
    assert_the_brakes_talk(archec, model, write, brakes["ctrl_fw"], brakes["brake_fw"])


def test_a_frame_is_answered_at_once_and_a_monitor_logs_a_violation_at_its_time(brakes):
    sent, log = replayed(brakes["brake_fw"], [(5, "700##000"), (12, "100##0FFFF01")], 100)
    assert sent == [(12, "200##001"), (50, "200##001"), (100, "200##000")]
    assert sorted(line for line in log if "violated" in line) == [
        "+0.012000 s: REQ-BRK-4: is violated",
        "+0.012000 s: contract brakes #1: is violated",
        "+0.065000 s: REQ-BRK-3: is violated",
    ]


def test_a_heartbeat_at_the_last_moment_is_in_time(brakes):
    assert replayed(brakes["brake_fw"], [(60, "700##000"), (120, "700##001")], 180)[1] == [
        "+0.180000 s: REQ-BRK-3: is violated"
    ]


def test_lines_as_people_save_them_are_read_and_bad_ones_are_named(brakes):
    good = "(7.000000) can0 7FF#\n(7.012) can0 100##0C01201\n"
    odd = "\ufeff# a log\r\n\r\n  (7.000000)\tcan0 100#R\r\n(7.005) can0 20000004#0000\n(7.012) can0 100##1c0.12.01 R"
    bad = [
        "can0 100#00",
        "(x) can0 100#00",
        "(7.1) can0 100",
        "(7.1) can0 1000#",
        "(7.1) can0 800#",
        "(7.1) can0 100#0",
    ]
    bad += ["(7.1) can0 100#é0", "(7.1) can0 100#" + "00" * 9, "(7.1) can0 100##", "(7.1) can0 +10#"]
    clean, saved, spoilt = (
        run(brakes["brake_fw"], "--replay", "--for=20ms", input=text)
        for text in (good, odd, "\n".join(bad) + "\n" + good)
    )
    assert clean.stdout == saved.stdout == spoilt.stdout == "(7.012000) chassis 200##001\n"
    assert saved.stderr == ""
    assert [line.split()[2] for line in spoilt.stderr.splitlines()] == [str(n + 1) for n in range(len(bad))]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--for", "5"], "--for takes a duration such as 500ms or 2s, not `5`"),
        (["--for", "9999999999h"], "--for takes a duration such as 500ms or 2s, not `9999999999h`"),
        (["--slow", "0"], "--slow takes a whole number from 1 to 1000000, not `0`"),
        (["--replay", "--slow=2"], "--replay has no real time, so it cannot go with --slow"),
        (["--fast"], "there is no option `--fast`; --help lists them"),
    ],
)
def test_a_bad_option_is_refused(brakes, words, said):
    assert run(brakes["brake_fw"], *words, status=2).stderr == f"brake_fw: {said}\n"


def test_help_lists_the_buses(brakes):
    assert run(brakes["brake_fw"], "--help").stdout.endswith("Buses:\n  chassis, on any channel\n")


@pytest.mark.parametrize("lossy", [True, False])
def test_links_inside_a_binary_keep_their_latency_and_their_queue(archec, write, tmp_path, lossy):
    write("main.arche", CHAIN.replace("LOSSY", "lossy" if lossy else ""))
    sent, log = replayed(built(archec, "main.arche", tmp_path, "embassy")["fw"], [(2, "010#07"), (3, "010#")], 20)
    assert sent == [(2, "020#0701"), (9, "020#0701"), (9, "020#0802")]
    assert ["its queue was full" in line for line in log].count(True) == (0 if lossy else 1)
    assert any("a frame was too short" in line for line in log)


def test_a_message_with_no_route_is_left_to_the_drivers(archec, write, tmp_path):
    write("main.arche", APART.replace("ROUTE", ""))
    write(
        "embassy/left/src/drivers.rs",
        """use {crate::app, arche::Time, model::messages::Ping};
        pub struct MainBoard;
        impl app::MainDrivers for MainBoard {
            fn poll(&mut self, _: Time, _: app::MainView<'_>) {}
            fn a_0_output_o(&mut self, _: Time, _: Ping) {}
            fn a_1_output_o(&mut self, now: Time, ping: Ping) { eprintln!("got {} at {now}", ping.n) }
        }""",
    )
    write(
        "embassy/right/src/drivers.rs",
        """pub struct MainBoard;
        impl crate::app::MainDrivers for MainBoard {
            fn poll(&mut self, now: arche::Time, _: crate::app::MainView<'_>) {
                if now == 0 { crate::app::deliver_a_0_o_to_b_0_i_ping(model::messages::Ping { n: 9 }); }
            }
        }""",
    )
    assert (
        archec("gen", "--target", "embassy", "-o", ".", "--json").codes == ["unrouted-message"] * 2 + ["kept-file"] * 2
    )
    programs = executables(tmp_path / "embassy", "build")
    assert replayed(programs["left"], [], 10) == ([], ["got 4 at 10000000"])
    assert replayed(programs["right"], [], 10) == ([], ["heard 9"])


def test_a_model_with_no_deployment_gets_one_binary_whose_drivers_command_and_look(archec, write, tmp_path):
    write(
        "main.arche",
        """message PEDAL { position: u8 scale 0.4 in 0..100; gear: u4 }
        component P { in i receives PEDAL stale-after 2ms; var seen: u8; on PEDAL { seen += 1; print(position, gear) } }
        system SmallCar { part p: P }""",
    )
    write(
        "embassy/small_car/src/drivers.rs",
        """use {crate::app, model::messages::Pedal};
        pub struct MainBoard;
        impl app::MainDrivers for MainBoard {
            fn poll(&mut self, now: arche::Time, view: app::MainView<'_>) {
                eprintln!("seen {}, stale {}", view.p.seen(), app::is_p_i_stale());
                for (position, gear) in [(-50.0, 1), (10.0, 200), (f64::NAN, 2), (10.1, 15)] {
                    if now == 0 { eprintln!("{}", app::command_p_i(Pedal { position, gear })); }
                }
            }
        }""",
    )
    (program,) = built(archec, "main.arche", tmp_path, "embassy", "--defensive").values()
    assert replayed(program, [], 4)[1] == [
        "seen 0, stale false",
        *("false", "false", "false", "true"),
        "10 15",
        *["seen 1, stale false"] * 3,
        "+0.003000 s: p.i: is stale",
        "seen 1, stale true",
        "errors: runtime=0 range=3 crc=0 repeat=0 jump=0 stale=1",
    ]


def server(behaviour=ECHO, link=""):
    return SERVER.replace("BEHAVIOUR", behaviour).replace("LINK", link)


def test_the_monitors_say_that_they_have_missed_a_frame(archec, write, tmp_path):
    write("main.arche", server(link="lossy; queue 1") + "property P: ASK.id < 10")
    program = built(archec, "main.arche", tmp_path, "embassy", "--monitors")["fw"]
    _, log = replayed(program, [(1, "001#01"), (1, "001#FF")], 20)
    assert log == ["+0.010000 s: the monitors: have missed a message, and so perhaps a violation"]


def test_a_monitor_tells_of_an_answer_that_a_slow_driver_held_up(archec, write, tmp_path):
    slow = "extern fn think(); on ASK { think(); send(o, ANSWER(id)) }"
    write("main.arche", server(slow) + "property P: ASK leads to ANSWER within 5ms")
    write(
        "embassy/fw/src/drivers.rs",
        """pub struct MainBoard;
        impl crate::app::MainDrivers for MainBoard {
            fn poll(&mut self, _: arche::Time, _: crate::app::MainView<'_>) {
                let ask = model::messages::Ask { id: 1 }.frame::<arche_embassy::CanFrame>().unwrap();
                crate::app::B_BUS.receive(&ask);
            }
            fn server_think(&mut self) { std::thread::sleep(std::time::Duration::from_millis(6)) }
        }""",
    )
    done = run(built(archec, "main.arche", tmp_path, "embassy", "--monitors")["fw"], "--for", "500ms")
    assert "002#01" in done.stdout and "P: may be violated: its thread ran past this deadline" in done.stderr


def test_what_will_happen_sometime_does_and_what_may_does_not(archec, write, tmp_path):
    sometimes = "A -> B sometime do { send(o, ANSWER(1)) }; B -> A maybe do { send(o, ANSWER(2)) }"
    talker = (
        "component Talker { in i receives ASK; out o sends ANSWER; protocol { loop { receive ASK; send ANSWER } } }"
    )
    model = server(f"states {{ state A; state B; {sometimes} }}") + talker
    write(
        "main.arche",
        model.replace("runs server", "runs server, talker").replace("{ part", "{ part talker: Talker; part"),
    )
    program = built(archec, "main.arche", tmp_path, "embassy")["fw"]
    assert replayed(program, [(3, "001#01")], 30) == ([(0, "002#01"), (10, "002#00")], [])


@pytest.mark.parametrize(
    ("sound", "faulty", "said"),
    [
        ("BrakeRelease::ID {", "BrakeStatus::ID {", "the simulator has `brakes.applied = false` at 40ms"),
        ("&message.encode()", "&[0]", "the binary has `chassis 200##000` at 12ms"),
    ],
)
def test_the_test_on_the_executor_notices_a_fault(archec, repository, tmp_path, sound, faulty, said):
    workspace = generate(archec, repository / "examples/brake-by-wire/main.arche", tmp_path, target="embassy")
    app = workspace / "brake_fw/src/app.rs"
    app.write_text(app.read_text().replace(sound, faulty))
    done = cargo(workspace, "test", "-p", "brake_fw", check=False)
    assert "executor::follows_tp_brk_tc_brk_01 ... FAILED" in done.stdout and said in done.stdout


CHECKED = """message M { page: u8; x: u8 when page in 1..1; crc: u8 at 16 checksum sum8 }
component P { out o sends M; fn f() every 3ms { send(o, M(1, 5)) } }
component Q { in i receives M; var v: u8; on M { v = x } }
system S { part p: P; part q[2]: Q; for i in 0..1 { link p.o -> q[i].i } }
deployment {
  bus c: can; route M on c { id 4 }
  binary tx_fw { thread main { runs p } }; binary rx_fw { thread main { runs q } }
}"""


def test_the_test_on_the_executor_gives_frames_with_a_checksum_pages_and_several_hearers(archec, write, tmp_path):
    workspace = generate(archec, write("main.arche", CHECKED), tmp_path, "--defensive", target="embassy")
    assert "1 passed" in cargo(workspace, "test", "-p", "rx_fw").stdout
    app = workspace / "rx_fw/src/app.rs"
    app.write_text(app.read_text().replace("frame.id() == M::ID", "frame.id() != M::ID"))
    assert "the simulator has `q[0].v = 5` at 4ms" in cargo(workspace, "test", "-p", "rx_fw", check=False).stdout


def test_no_message_of_the_car_goes_past_its_bus_in_the_tests_on_the_executor(archec, repository, tmp_path):
    workspace = generate(archec, repository / "examples/car/main.arche", tmp_path, target="embassy")
    tests = [path.read_text() for path in workspace.glob("*/src/executor.rs")]
    assert (len(tests), [test for test in tests if ".post(" in test]) == (7, [])


def test_the_test_on_the_executor_says_where_it_cannot_give_a_frame(archec, write, tmp_path):
    workspace = generate(
        archec, write("main.arche", CHECKED.replace("v = x", "v = crc + 1")), tmp_path, target="embassy"
    )
    assert "It cannot come as a frame, since a part reads `crc`" in (workspace / "rx_fw/src/executor.rs").read_text()
    assert "1 passed" in cargo(workspace, "test", "-p", "rx_fw").stdout


def test_the_test_on_the_executor_ends_before_an_error_in_a_checksum_function(archec, write, tmp_path):
    mine = "\nfn mine(id: u32, n: u8, data: u8[8]) -> u8 { return data[0] + 255 }"
    workspace = generate(
        archec, write("main.arche", CHECKED.replace("sum8", "mine") + mine), tmp_path, target="embassy"
    )
    assert "The first 3ms of" in (workspace / "rx_fw/src/executor.rs").read_text()
    assert "1 passed" in cargo(workspace, "test", "-p", "rx_fw").stdout


def test_a_burst_of_frames_is_named_as_the_cause_and_the_user_can_make_room(archec, write, tmp_path):
    burst = """message M { x: u8 }
    component P { out o sends M; init { for i in 1..33 { send(o, M(i)) } } }
    system S { part p: P }
    deployment { bus c: can; route M on c { id 4 }; binary burst { thread main { runs p } } }"""
    workspace = generate(archec, write("main.arche", burst), tmp_path, target="embassy")
    said = cargo(workspace, "test", "-p", "burst", check=False).stdout
    assert "the binary has met a run-time error: +0.000000 s: main.arche:4: " in said
    write("embassy/.cargo/config.toml", '[env]\nARCHE_OUTGOING_FRAMES = "33"\n')
    assert "1 passed" in cargo(workspace, "test", "-p", "burst").stdout
