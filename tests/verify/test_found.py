"""Models on which the checker once disagreed with the naive one or with the simulator."""

import pytest
from cross_checking import shortest_length, verify


@pytest.fixture
def check(write):
    return lambda model, *flags: verify(write("main.arche", model).parent, *flags)


def verdicts(results, *ids):
    return [results[id]["verdict"] for id in ids]


def test_an_overflow_is_shortest_over_all_links(check):
    results = check(
        """
message M
component A { out o sends M
  states { state S1; state S2; state S3 { pseudo end }; S1 -> S2 sometime
    S2 -> S3 sometime do { send(o, M()); send(o, M()) } } }
component B { out o sends M
  states { state S1; state S2 { pseudo end }; S1 -> S2 sometime do { send(o, M()); send(o, M()) } } }
component C { in i receives M; in j receives M }
system S { part a: A; part b: B; part c: C; link a.o -> c.i { queue 1 }; link b.o -> c.j { queue 1 } }
"""
    )
    assert shortest_length(results["queue-overflow"]) == 1


def test_an_unknown_edge_leaves_the_window_of_a_once(check):
    results = check(
        """
message I { x: u4 }
component A { in i receives I }
system S { part a: A }
property P: (a receives I) implies once falls(I.x == 13) within 4ms
property Q: (a receives I) leads to (once falls(I.x == 13) within 4ms) within 2ms
"""
    )
    assert verdicts(results, "P", "Q") == ["fail", "fail"]


def test_what_waits_at_a_part_that_never_thaws_takes_no_room(check):
    results = check(
        """
message I { period 1ms; x: u4 }
component A { in i receives I; var n: u4; on I { n = x mod 3 } }
system S { part a: A }
failure-mode FM { inject "freeze a" }
property P: a.n < 3
""",
        "--faults",
    )
    assert verdicts(results, "P") == ["pass"]


def test_an_unknown_that_is_never_asked_for_leaves_nothing_open(check):
    results = check(
        """
message M { x: u2 }
component A { out o sends M; fn beat() every 1ms { send(o, M(0)) } }
system S { part a: A }
property P: next next previous (M.x == 0)
"""
    )
    assert verdicts(results, "P") == ["pass"]


def test_a_step_of_a_composite_sees_a_duration_run_out(check):
    results = check(
        """
message I { period 2ms }
component A { in i receives I; states { state X; state Y; X -> Y on I; Y -> X after 1ms } }
component Box { in i receives I; part a: A; link i -> a.i }
system S { part box: Box }
property P: always eventually (box.a in X for 1ms)
"""
    )
    assert verdicts(results, "P") == ["pass"]


def test_a_next_state_counts_unrelated_steps_and_spent_inputs(check):
    results = check(
        """
message I
component A { in i receives I; states { state X; state Y; X -> Y on I; Y -> X after 1ms } }
component B { var n: bool; fn beat() every 1ms { n = not n } }
system S { part a: A; part b: B }
property P: ctl EF (a in X and AX a in X)
property Q: ctl AG (a in X implies EX a in Y)
"""
    )
    assert verdicts(results, "P", "Q") == ["pass", "fail"]


def test_spontaneous_steps_cannot_keep_a_ctl_path_from_its_timers(check):
    results = check(
        """
message M; message N
component A { in i receives N; out o sends M; var done: bool; fn beat() every 1ms { done = True }
  on N { done = True }
  states { state X; X maybe do { send(o, M()) } } }
component B { in i receives M; out o sends N; var v: bool; on M { if v { send(o, N()) } } }
system S { part a: A; part b: B; link a.o -> b.i { queue 2; lossy }; link b.o -> a.i }
property P: ctl AF a.done
property Q: eventually a.done
"""
    )
    assert verdicts(results, "P", "Q") == ["pass", "pass"]


def test_a_deadlock_does_not_wait_for_a_periodic_input(check):
    results = check(
        """
message I { period 3ms }
component A { in i receives I; states { state X; state Y; X -> Y after 1ms } }
system S { part a: A }
"""
    )
    assert shortest_length(results["deadlock"]) == 1


def test_a_response_is_missed_after_one_that_was_unknown(check):
    results = check(
        """
message V { x: u2 }; message M
component A { in i receives M; out o sends V; var seen: bool; on M { if seen { send(o, V(0)) }; seen = True } }
component B { out o sends M
  states { state X; state Y; state Z; X -> Y after 2ms do { send(o, M()) }; Y -> Z sometime do { send(o, M()) } } }
system S { part a: A; part b: B; link b.o -> a.i }
property P: True leads to (a receives M and V.x > 2) within 3ms
"""
    )
    assert verdicts(results, "P") == ["fail"]


def test_a_trigger_that_holds_only_between_observations_is_vacuous(check):
    results = check(
        """
component A { var v: bool; states { state X; state Y; X -> Y after 1ms; Y -> X after 1ms } }
system S { part a: A }
property N: never (a in X for 1ms)
property V: (a in X for 1ms) implies not a.v
"""
    )
    assert verdicts(results, "N", "V") == ["pass", "inconclusive"]


def test_a_fault_from_before_the_start_leaves_no_path_without_it(check):
    results = check(
        """
message M
component B { in i receives M; var got: bool; on M { got = True } }
system S { part b: B }
failure-mode FM { inject "drop b.i" }
property P: ctl EF b.got
""",
        "--faults",
    )
    assert results["P"]["cut-sets"] == [["FM"]]
