"""For the tests of generated binaries, which take the same options and lines in every language."""

import contextlib
import subprocess
import threading

import rust_tools
from c_programs import generate, run

LAMP = """
message LEVEL { value: u8 in 0..100 }
message BEAT { alive: u2 counter }
message GLOW { bright: bool; level: u8 }
component Lamp {
  in knob receives LEVEL
  in beat receives BEAT stale-after 30ms
  out glow sends GLOW
  out pulse sends BEAT
  var level: u8 in 0..50 = 0
  extern fn heat() -> u8 in 0..9
  fn doubled(x: u8) -> u16 { return x * 2 }
  fn report() every 20ms { send(glow, GLOW(in On, level + heat())); send(pulse, BEAT()) }
  on LEVEL { level = value }
  states {
    state Off; state On; state Dead
    Off -> On on LEVEL if value > 0
    On -> Off after 25ms if "nobody is there"
    * -> Dead on stale beat
  }
}
system Room { part lamp: Lamp }
"""
CHAIN = """
message IN { x: u8 }
message MID { x: u8 }
message OUT { x: u8; from: u8 }
component Stage { in i receives IN; out o sends MID; on IN { send(o, MID(x)); send(o, MID(x + 1)) } }
component Last { in i receives MID; out o sends OUT; var n: u8; on MID { n += 1; send(o, OUT(x, n)) } }
component Box { in i receives IN; out o sends MID; part stage: Stage; link i -> stage.i; link stage.o -> o }
system S {
  part box: Box
  part last[2]: Last
  link box.o -> last[0].i { latency 7ms }
  link box.o -> last[1].i { queue 1; LOSSY }
}
deployment {
  bus b: can { channel "can0" }
  route IN on b { id 0x10 }
  route OUT on b { id 0x20 }
  binary fw { thread fast { period 1ms; runs box }; thread slow { period 5ms; runs last[0], last[1] } }
}
"""


APART = """
message PING { n: u8 }
component Sender { out o sends PING; fn go() every 10ms { send(o, PING(4)) } }
component Echo { in i receives PING; on PING { print("heard", n) } }
system S { part a[2]: Sender; part b[2]: Echo; link a[0].o -> b[0].i; link a[1].o -> b[1].i }
deployment {
  bus wire: can
  ROUTE
  binary left { thread main { period 10ms; runs a[0], a[1] } }
  binary right { thread main { period 10ms; runs b[0], b[1] } }
}
"""


SERVER = """
message ASK { id: u8 }
message ANSWER { id: u8 }
component Client { out o sends ASK; in i receives ANSWER }
component Server { in i receives ASK; out o sends ANSWER; BEHAVIOUR }
system S { part client: Client; part server: Server; link client.o -> server.i { LINK }; link server.o -> client.i }
deployment {
  bus b: can
  route ASK on b { id 1 }
  route ANSWER on b { id 2 }
  binary fw { thread main { period 10ms; runs server } }
}
"""
ECHO = "on ASK { if id < 100 { send(o, ANSWER(id)) } }"


GUARDED = """
enum Gear: u2 { Park, Drive }
message CMD { force: u8 in 0..100; gear: Gear; alive: u2 counter; crc: u8 at 16 checksum xor8 }
message TICK { period 20ms; level: u8 scale 0.5 in 0..10 }
component Source { out cmd sends CMD; out beat sends TICK }
component Sink {
  in cmd receives CMD stale-after 50ms
  in beat receives TICK
  on CMD { print("took", force) }
  on TICK { print("level", level) }
}
system S { part source: Source; part sink: Sink; link source.cmd -> sink.cmd; link source.beat -> sink.beat }
"""
GUARDED_DEPLOYMENT = """deployment {
  bus b: can
  route CMD on b { id 1 }
  route TICK on b { id 2 }
  binary fw { thread main { period 10ms; runs sink } }
}"""


def guarded_cmd(force, alive, gear=0, damage=0):
    second = gear | alive << 2
    return f"001#{force:02X}{second:02X}{force ^ second ^ damage:02X}"


def built(archec, model, output, target, *flags):
    """Gives each binary's program by its name."""
    if target == "embassy":
        return rust_tools.executables(generate(archec, model, output, *flags, target=target), "build")
    folder = generate(archec, model, output, "--build", *flags)
    return {made.parent.name: made.parent / made.parent.name for made in folder.glob("*/Makefile")}


def replayed(binary, frames, length):
    """`frames` are (ms, "100#AA"). Gives those that it sends, and the lines of its log."""
    lines = "".join(f"({ms / 1000:.6f}) can0 {frame}\n" for ms, frame in [(0, "7FF#"), *frames])
    done = run(binary, "--replay", "--for", f"{length}ms", input=lines)
    sent = [(round(float(line.split()[0].strip("()")) * 1000), line.split()[2]) for line in done.stdout.splitlines()]
    return sent, [line.split(": ", 1)[-1] for line in done.stderr.splitlines()]


def relay(source, log, sink):
    for line in source.stdout:
        log.append(line)
        with contextlib.suppress(BrokenPipeError):  # It may have ended first.
            sink.stdin.write(line)


def assert_the_brakes_talk(archec, model, write, *programs):
    """`programs` are brake-by-wire's controller, whose pedal is down from 100 ms to 200 ms, and its brakes."""
    # Their clocks are slow, so that a busy machine makes neither late.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    ctrl, brakes = (subprocess.Popen([program, "--for", "300ms", "--slow", "50"], **pipes) for program in programs)
    log = []
    relays = [threading.Thread(target=relay, args=(a, log, b)) for a, b in ((ctrl, brakes), (brakes, ctrl))]
    for each in relays:
        each.start()
    for each in relays:
        each.join()
    assert [(binary.wait(), binary.stderr.read()) for binary in (ctrl, brakes)] == [(0, b""), (0, b"")]

    assert sum(b" 100##0C01201" in line for line in log) == 1  # 4800 N, and Manual.
    assert sum(b" 101##0" in line for line in log) == 1
    done = archec("replay", model, write("bus.log", b"".join(sorted(log))), "--json")
    assert done.status == 0, done.stdout
    passed = {name for name, result in done.results.items() if result["verdict"] == "pass"}
    assert {
        "REQ-BRK-4",
        "contract brakes #3",
        "counter HEARTBEAT.alive",
        "stale-after brakes.beat HEARTBEAT",
        "stale-after ctrl.status BRAKE_STATUS",
    } <= passed
