"""With `--seed`, ties, latencies, spontaneous transitions and open inputs are drawn at random, repeatably."""

import pytest
from semantic_rows import timeline
from traces import of_kind, read_trace

SEEDS = range(1, 17)


@pytest.fixture
def runs(archec, write, tmp_path):
    """`runs(model)` gives the trace of each seed."""

    def run(model, seeds=SEEDS):
        path = write("main.arche", model)
        for seed in seeds:
            done = archec("simulate", path, "--for", "200ms", "--seed", seed, "--trace", "trace.jsonl")
            assert done.status == 0, done.stdout + done.stderr
            yield read_trace(tmp_path / "trace.jsonl")

    return run


def linked(sender, link):
    return f"""
    message V {{ x: u8 }}
    component A {{ out o sends V; {sender} }}
    component B {{ in i receives V; on V {{ print(x) }} }}
    system S {{ part a: A; part b: B; link a.o -> b.i {{ {link} }} }}
    """


def test_ties_are_drawn(runs):
    model = "component C { param k: u8; task t { await wait(5ms); print(k) } }\nsystem S { part c[2]: C(k = index) }"
    assert {timeline(lines, "prints") for lines in runs(model)} == {"5: 0, 1", "5: 1, 0"}


def test_a_stale_timer_is_still_last(runs):
    model = """
    message M
    component A { out o sends M; fn f() every 5ms { send(o, M()) } }
    component B { in i receives M stale-after 5ms; on stale i { print("stale") } }
    system S { part a: A; part b: B; link a.o -> b.i }
    """
    assert {(len(of_kind(lines, "receives")), timeline(lines, "prints")) for lines in runs(model)} == {(40, "")}


def test_latencies_are_drawn_from_their_range(runs):
    times = {of_kind(lines, "print")[0]["t"] for lines in runs(linked("init { send(o, V(1)) }", "latency 2ms..5ms"))}
    assert len(times) > 1 and all(2 <= t <= 5 for t in times)


def test_a_link_stays_in_order(runs):
    sender = "task t { for k in 0..9 { send(o, V(k)); await wait(1ms) } }"
    orders = {
        "".join(line["print"] for line in of_kind(lines, "print")) for lines in runs(linked(sender, "latency 1ms..9ms"))
    }
    assert orders == {"0123456789"}


def test_spontaneous_transitions_are_drawn_from_those_enabled(runs):
    model = """
    component C { var no = False; states { state A, B, C, D; A -> B sometime; A -> C maybe; A -> D sometime if no } }
    system S { part c: C }
    """
    assert {of_kind(lines, "state")[-1]["state"][0] for lines in runs(model)} - {"A"} == {"B", "C"}


def test_open_inputs_are_drawn_inside_their_ranges_and_assumptions(runs):
    model = """
    message V { x: u8 in 3..6 }
    component C { in i receives V; contract { assume i.x != 4 }; on V { print(x) } }
    system S { part c: C }
    """
    assert {line["print"] for lines in runs(model) for line in of_kind(lines, "print")} == {"3", "5", "6"}


def test_an_open_input_keeps_its_period(runs):
    model = "message V { period 30ms }\ncomponent C { in i receives V }\nsystem S { part c: C }"
    for lines in runs(model, range(4)):
        times = [line["t"] for line in of_kind(lines, "receives")]
        assert {round(later - earlier, 6) for earlier, later in zip(times, times[1:], strict=False)} == {30}


def test_a_seed_repeats_and_another_differs(runs):
    first, again, other = runs(linked("fn f() every 5ms { send(o, V(1)) }", "latency 1ms..4ms"), [7, 7, 8])
    assert first == again and timeline(first, "prints") != timeline(other, "prints")
