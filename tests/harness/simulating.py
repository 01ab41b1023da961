"""Short ways to run a model and read what came of it, for the tests of `test`, `simulate`, `gen` and the faults."""

import json

from archec_fixtures import run_archec
from semantic_rows import component
from traces import read_trace

# `p` keeps the last value that it was given, and answers each PING with a PONG.
ECHO = """message V { x: u8 }; message PING; message PONG
component P { in i receives V, PING; out o sends PONG; var n: u8; on V { n = x }; on PING { send(o, PONG()) } }
system S { part p: P }
"""

# `a` sends V(1) at 10 ms, V(2) at 20 ms and so on; `b` prints each 2 ms later.
COUNTING = component("Counting", "var n: i32; fn tick() every 10ms { n += 1; send(o, V(n)) }")
PRINTING = component("Printing", "on V { print(x) }")
PARTS = COUNTING + PRINTING
STREAM = PARTS + "system S { part a: Counting; part b: Printing; link a.o -> b.i { latency 2ms } }\n"

# The same, with each of the two inside a composite.
BOXED = PARTS + (
    component("Source", "part inner: Counting; link inner.o -> o")
    + component("Sink", "part inner: Printing; link i -> inner.i")
    + "system S { part a: Source; part b: Sink; link a.o -> b.i { latency 2ms } }\n"
)

# `a` sends as in STREAM, and `b` answers each value with its negative, through one port each.
DIALOGUE = """
component Asking {
  inout io sends V receives V
  var n: i32; fn tick() every 10ms { n += 1; send(io, V(n)) }; on V { print(x) }
}
component Answering { inout io sends V receives V; on V { print(x); send(io, V(-x)) } }
system S { part a: Asking; part b: Answering; link a.io <-> b.io { latency 2ms } }
"""

# `b` prints what comes to its open port.
OPEN = PRINTING + "system S { part b: Printing }\n"

# `a` sends a counter every 4 ms.
BEATING = """message BEAT { alive: u4 counter }
component A { out o sends BEAT; fn beat() every 4ms { send(o, BEAT()) } }
component B { in i receives BEAT }
system S { part a: A; part b: B; link a.o -> b.i }
"""


def run_on(folder, model, command, *flags):
    """Writes `main.arche`, and gives the run of a command on it."""
    (folder / "main.arche").write_text(model)
    return run_archec(command, "main.arche", *flags, cwd=folder)


def run_cases(folder, model, *flags):
    """`archec test --json`, on a model that must have no errors."""
    return without_errors(run_on(folder, model, "test", "--json", *flags))


def simulate(folder, model, *flags):
    """`archec simulate --json`, on a model that must have no errors. The run has the lines of its `trace`."""
    run = without_errors(run_on(folder, model, "simulate", "--json", "--trace", "run.jsonl", *flags))
    run.trace = read_trace(folder / "run.jsonl")
    return run


def without_errors(run):
    assert not errors(run), errors(run)
    return run


def errors(run):
    return [found for found in run.diagnostics if found["severity"] == "error"]


def verdicts(run):
    return {id: result["verdict"] for id, result in run.results.items()}


def judgements(run):
    """What two passes that judge the same run must agree on."""
    keys = ("verdict", "triggers", "violations", "first")
    return {id: [result.get(key) for key in keys] for id, result in run.results.items()}


def kept(folder, name):
    """A JSON file of `.archec`."""
    return json.loads((folder / ".archec" / name).read_text())


def by_id(items):
    return {item["id"]: item for item in items}


def line_of(text, words):
    """The number of the one line that has those words."""
    (number,) = (number for number, line in enumerate(text.splitlines(), 1) if words in line)
    return number


def received(model, case, folder):
    """The fields of each message that a part receives in a passing case with those lines."""
    run = run_cases(folder, f"{model}\ncase C {{ {case} }}", "--trace", "run.jsonl")
    assert verdicts(run) == {"C": "pass"}, run.results
    return [line["fields"] for line in read_trace(folder / "run.jsonl") if "receives" in line]
