"""What a seed draws, other than the values of inputs."""

from itertools import pairwise

import pytest
from simulating import run_on, simulate
from traces import of_kind

BUSY = """
message V { x: u8 }
component A {
  in i receives V; out o sends V; on V { send(o, V(x)) }
  states { state X, Y; X -> Y sometime; Y -> X maybe }
}
component B { in i receives V; fn tick() every 5ms { } }
system S { part a: A; part b: B; link a.o -> b.i { latency 1ms..3ms } }
"""


def moves(folder, seed, ms=100):
    return of_kind(simulate(folder, BUSY, "--for", f"{ms}ms", f"--seed={seed}").trace, "move")


def test_a_seed_gives_the_same_bytes_whatever_the_jobs(tmp_path):
    for jobs in (1, 8):
        run_on(tmp_path, BUSY, "simulate", "--for", "1s", "--seed", 7, "--jobs", jobs, "--trace", f"{jobs}.jsonl")
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "8.jsonl").read_bytes()


def test_each_seed_has_a_run_of_its_own(tmp_path):
    seeds = (0, 1, 2, -1, 2**32, 2**32 + 1, 2**63 - 1, -(2**63))
    assert len({str(moves(tmp_path, seed)) for seed in seeds}) == len(seeds)


@pytest.mark.parametrize("seed", range(3))
def test_a_longer_run_extends_a_shorter(tmp_path, seed):
    short, long = moves(tmp_path, seed, 50), moves(tmp_path, seed, 200)
    assert short == [move for move in long if move["t"] <= 50]
    assert 10 < len(short) < len(long)


def test_the_heading_has_the_seed(tmp_path):
    assert simulate(tmp_path, BUSY, "--for", "1ms", "--seed", 0).trace[0] == {"t": 0, "trace": 1, "seed": 0}


def trace_of(folder, model, length="2s"):
    return simulate(folder, model, "--for", length, "--seed", 1).trace


def linked(receiver, settings):
    return f"""message M
    component A {{ out o sends M; fn tick() every 10ms {{ send(o, M()) }} }}
    component B {{ {receiver} }}
    system S {{ part a: A; part b: B; link a.o -> b.i {{ {settings} }} }}
    """


@pytest.mark.parametrize(("latency", "drawn"), [("1ms..4ms", {1, 2, 3, 4}), ("0ms..1ms", {0, 1}), ("3ms", {3})])
def test_latencies_cover_their_range(tmp_path, latency, drawn):
    trace = trace_of(tmp_path, linked("in i receives M", f"latency {latency}"))
    assert {line["t"] % 10 for line in of_kind(trace, "receives")} == drawn


def test_a_tie_comes_in_both_orders_within_one_run(tmp_path):
    receiver = 'in i receives M; on M { print("message") }; fn tick() every 10ms { print("timer") }'
    printed = [line["print"] for line in of_kind(trace_of(tmp_path, linked(receiver, "")), "print")]
    assert set(zip(printed[::2], printed[1::2], strict=True)) == {("message", "timer"), ("timer", "message")}


def test_a_message_that_ties_with_a_stale_timer_always_wins(tmp_path):
    trace = trace_of(tmp_path, linked('in i receives M stale-after 10ms; on stale i { print("stale") }', ""))
    assert (len(of_kind(trace, "receives")), of_kind(trace, "print")) == (200, [])


def test_so_does_an_open_input(tmp_path):
    model = (
        'message M { period 10ms }\ncomponent P { in i receives M stale-after 10ms; on stale i { print("stale") } }\n'
    )
    trace = trace_of(tmp_path, model + "system S { part p: P }")
    assert len(of_kind(trace, "receives")) >= 200
    assert of_kind(trace, "print") == []


PERIODIC = """message FAST { period 10ms }; message SLOW { period 25ms }; message FREE; message OTHER
component P { in i receives FAST, SLOW; in j receives FREE, OTHER }
system S { part p: P }
"""


def arrivals(trace, *messages):
    return [line["t"] for line in of_kind(trace, "receives") if line["receives"] in messages]


@pytest.mark.parametrize(("message", "period"), [("FAST", 10), ("SLOW", 25)])
def test_an_input_comes_at_exactly_its_period(tmp_path, message, period):
    times = arrivals(trace_of(tmp_path, PERIODIC), message)
    assert times[0] <= period and times[-1] > 2000 - period
    assert {later - earlier for earlier, later in pairwise(times)} == {period}


def test_its_phase_is_drawn(tmp_path):
    traces = (simulate(tmp_path, PERIODIC, "--for", "30ms", "--seed", seed).trace for seed in range(8))
    assert len({arrivals(trace, "SLOW")[0] for trace in traces}) > 1


def test_a_port_gets_one_other_input_in_an_instant_at_most(tmp_path):
    trace = trace_of(tmp_path, PERIODIC)
    times = arrivals(trace, "FREE", "OTHER")
    assert len(times) == len(set(times))
    assert arrivals(trace, "FREE") and arrivals(trace, "OTHER")


def test_a_linked_port_gets_no_inputs(tmp_path):
    assert len(of_kind(trace_of(tmp_path, linked("in i receives M", "")), "receives")) == 200


def test_each_enabled_spontaneous_transition_comes(tmp_path):
    model = """component P { states { state A, B, C, Guarded, Worded
      A -> B sometime; A -> C maybe; B -> A sometime; C -> A sometime
      A -> Guarded sometime if in B; A -> Worded sometime if "it rains" } }
    system S { part p: P }"""
    assert {line["state"][0] for line in of_kind(trace_of(tmp_path, model), "state")} == {"A", "B", "C"}
