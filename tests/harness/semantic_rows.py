"""The tables of tests/semantics: small models, each with what a run of it must show.

    test_timers = table(row("first fires at D", part("fn f() every 40ms { 'f' }"), prints="40: f | 80: f"))

A timeline lists what happened in order: `|` parts the instants, which are in milliseconds, and `, ` what is in one.
"""

import json
import re
from dataclasses import dataclass
from itertools import groupby

import pytest
from traces import of_kind, read_trace

MESSAGES = "message M\nmessage N\nmessage V { x: i32 }\n"
PORTS = "in i receives M, N, V; out o sends M, N, V"


def values(line):
    return "(" + " ".join(compact(value) for value in line["fields"].values()) + ")" if line.get("fields") else ""


def compact(value):
    """A real that is whole may be written either way."""
    whole = isinstance(value, float) and value.is_integer()
    return json.dumps(int(value) if whole else value, separators=(",", ":"))


def at_port(kind):
    return kind, lambda line: f"{line['part']}.{line['port']} {line[kind]}{values(line) * (kind != 'dropped')}"


# For each keyword of a row, the kind of line that it lists, and how.
TIMELINES = {
    "prints": ("print", lambda line: line["print"]),
    "sends": at_port("sends"),
    "receives": at_port("receives"),
    "drops": at_port("dropped"),
    "messages": ("message", lambda line: line["message"] + values(line)),
    "states": ("state", lambda line: " ".join([line["part"], *line["state"]])),
    "variables": ("vars", lambda line: " ".join(f"{name}={compact(value)}" for name, value in line["vars"].items())),
    "errors": ("error", lambda line: line["part"]),
}


def timeline(lines, keyword):
    kind, show = TIMELINES[keyword]
    instants = groupby(of_kind(lines, kind), key=lambda line: line["t"])
    return " | ".join(f"{t:.12g}: {', '.join(map(show, group))}" for t, group in instants)


def with_loud_states(model):
    """`loud A, B`, `loud A { … }` and `loud region R { … }` declare states that print +A on entry and -A on exit."""

    def expand(match):
        kind, names, opened = match[1] or "state ", match[2].split(", "), match[3]
        heads = [f'{kind}{name} {{ entry {{ print("+{name}") }}; exit {{ print("-{name}") }}' for name in names]
        return " }; ".join(heads) + (";" if opened else " }")

    return re.sub(r"\bloud (region )?(\w+(?:, \w+)*)( \{)?", expand, model)


def with_short_prints(model):
    """`do 'go'` and `{ 'go' }` print a word."""
    return re.sub(r"'([^']*)'", r'print("\1")', model)


def component(name, members):
    return f"component {name} {{ {PORTS}\n{members}\n}}\n"


def part(members, top=""):
    """A system of one part, `p`, with the open ports `i` and `o`."""
    return f"{top}\n{component('P', members)}system S {{ part p: P }}\n"


def machine(states, members=""):
    return part(f"{members}\nstates {{\n{states}\n}}")


def pair(sender, receiver, link=""):
    """The parts `a` and `b`, and a link from `a.o` to `b.i` with those settings."""
    system = f"system S {{ part a: Sender; part b: Receiver; link a.o -> b.i {{ {link} }} }}\n"
    return component("Sender", sender) + component("Receiver", receiver) + system


def feed(*messages, to="p.i"):
    """Lines of a case that send the first message at 1 ms, the second at 2 ms, and so on."""
    calls = (message if "(" in message else message + "()" for message in messages)
    return "".join(f"at {ms}ms do send({to}, {call})\n" for ms, call in enumerate(calls, 1))


@dataclass
class Row:
    model: str
    command: list
    results: dict
    timelines: dict

    def check(self, archec, write):
        path = write("main.arche", self.model)
        run = archec(self.command[0], path, *self.command[1:], "--json", "--trace", "trace.jsonl")
        # pytest does not explain the asserts of a helper, so each says what it found.
        assert "error" not in [found["severity"] for found in run.diagnostics], run.diagnostics
        lines = read_trace(path.with_name("trace.jsonl"))
        for keyword, wanted in self.timelines.items():
            assert timeline(lines, keyword) == wanted, f"{keyword}: {timeline(lines, keyword)!r}, not {wanted!r}"
        found = {id: outcome(run.results.get(id), wanted) for id, wanted in self.results.items()}
        assert found == self.results, run.results


def outcome(result, wanted):
    if result and " at " in (wanted or "") and "first" in result:
        return f"{result['verdict']} at {result['first'] * 1000:.12g}"
    return result and result["verdict"]


def row(name, model, case=None, verdict="pass", ms=100, results=None, **timelines):
    """Runs the lines of `case`, or else a free run of `ms`.

    `verdict` is the case's, and `results` has others by id: "pass", "fail at 20", or None for no such result.
    Unless `errors` lists some, there must be no run-time error.
    """
    assert timelines or results or verdict != "pass", f"{name} expects nothing"
    command, results = ["simulate", "--for", f"{ms}ms"], results or {}
    if case is not None:
        model += f"test-plan T {{ case C {{\n{case}\n}} }}\n"
        command, results = ["test"], {"T/C": verdict} | results
    model = with_short_prints(with_loud_states(MESSAGES + model))
    return pytest.param(Row(model, command, results, {"errors": ""} | timelines), id=name)


def table(*rows):
    """A test that checks each row."""

    @pytest.mark.parametrize("row", rows)
    def test(archec, write, row):
        row.check(archec, write)

    return test
