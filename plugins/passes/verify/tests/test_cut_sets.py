"""`--faults`: cut sets, their traces, and the FMEA table."""

import csv

from simulating import run_on
from verifying import followed, result_of, verify

# The voter trips when both of its sensors are silent; the display shows what sensor `a` says.
REDUNDANT = """message V { x: u4 }
component Sensor { out o sends V; fn tick() every 10ms { send(o, V(1)) } }
component Voter {
  in a receives V stale-after 20ms; in b receives V stale-after 20ms
  var lost_a: bool; var lost_b: bool; var shown: u4
  on stale a { lost_a = True }; on stale b { lost_b = True }; on a { shown = x }
}
system S { part a: Sensor; part b: Sensor; part voter: Voter; link a.o -> voter.a; link b.o -> voter.b }
property EITHER: not (voter.lost_a and voter.lost_b)
property SHOWS: voter.shown <= 1
property SANE: voter.shown <= 15
"""
MODES = """
failure-mode FM-A "A is cut off" { of S.a; effect "One | channel, *lost*"; inject "drop a.o" }
failure-mode FM-B "B hangs" { of S.b; effect "=1+1"; inject "freeze b" }
failure-mode FM-STUCK { inject "stuck a.o x=9" }
"""


def cut_sets(run):
    return {id: result.get("cut-sets") for id, result in run.results.items()}


def fmea(folder):
    with (folder / "fmea.csv").open(newline="") as file:
        return {row["Failure mode"]: row for row in csv.DictReader(file)}


def test_minimal_cut_sets(tmp_path):
    run = verify(tmp_path, REDUNDANT + MODES, "--faults")
    assert cut_sets(run) == {"EITHER": [["FM-A", "FM-B"]], "SHOWS": [["FM-STUCK"]], "SANE": []}
    assert (run.status, [result["verdict"] for result in run.results.values()]) == (1, ["fail", "fail", "pass"])


def test_no_fault_is_injected_unless_asked(tmp_path):
    run = verify(tmp_path, REDUNDANT + MODES)
    assert run.status == 0
    assert set(cut_sets(run).values()) == {None}


def test_max_faults(tmp_path):
    result = result_of(tmp_path, REDUNDANT + MODES, "EITHER", "--faults", "--max-faults", "1")
    assert result["verdict"] == "pass"
    assert "no single fault breaks it" in result["message"]


def test_all_faults_drop_each_link_and_freeze_each_part(tmp_path):
    result = result_of(tmp_path, REDUNDANT, "EITHER", "--faults=all")
    expected = [{first, second} for first in ("drop a.o", "freeze a") for second in ("drop b.o", "freeze b")]
    assert sorted(map(set, result["cut-sets"]), key=sorted) == sorted(expected, key=sorted)
    assert len(set(result["traces"])) == 4
    assert [followed(tmp_path, trace)["EITHER"] for trace in result["traces"]] == ["fail"] * 4


def test_a_link_is_dropped_alone_where_both_its_ends_have_others(tmp_path):
    model = """message V
    component Source { out o sends V; fn tick() every 10ms { send(o, V()) } }
    component Sink { in i receives V; var n: u2; on V { n = min(n + 1, 3) }; fn reset() every 15ms { } }
    system S { part s[2]: Source; part k[2]: Sink; for i in 0..1 { link s[i].o -> k[0].i; link s[i].o -> k[1].i } }
    property P: time > 10ms implies k[0].n == k[1].n or time >= 20ms"""
    result = result_of(tmp_path, model, "P", "--faults=all", "--max-faults", "1")
    position = result["cut-sets"].index(["drop s[1].o -> k[0].i"])
    assert followed(tmp_path, result["traces"][position])["P"] == "fail"


def test_a_fault_may_start_at_any_point(tmp_path):
    """This one does harm only if it starts after the first message, and before the second."""
    model = """message V
    component Source { out o sends V; states { state A, B, C; A -> B after 5ms do { send(o, V()) }
      B -> C after 5ms do { send(o, V()) } } }
    component Sink { in i receives V; var n: u2; on V { n += 1 } }
    system S { part s: Source; part k: Sink; link s.o -> k.i }
    failure-mode FM { inject "drop s.o" }
    property P: time > 10ms implies k.n != 1"""
    assert result_of(tmp_path, model, "P", "--faults")["cut-sets"] == [["FM"]]


def test_a_fault_may_be_there_from_the_outset(tmp_path):
    model = """message HELLO
    component A { out o sends HELLO; init { send(o, HELLO()) } }
    component B { in i receives HELLO }
    system S { part a: A; part b: B; link a.o -> b.i { latency 1ms } }
    failure-mode FM { inject "drop a.o" }
    property P: eventually b receives HELLO within 5ms"""
    result = result_of(tmp_path, model, "P", "--faults", "--as-case")
    assert result["cut-sets"] == [["FM"]]
    assert followed(tmp_path, result["trace"])["P"] == "fail"
    assert result["details"][-1].startswith("no case was written")


def test_what_waits_at_a_part_that_is_frozen_for_good_is_forgotten(tmp_path):
    model = """message IN { x: u4 }
    component P { in i receives IN; var sum: u4; on IN { sum = (sum + x) mod 16 } }
    system S { part p: P }
    failure-mode FM { inject "freeze p" }
    property P: p.sum < 16"""
    result = result_of(tmp_path, model, "P", "--faults")
    assert (result["verdict"], result["states"] < 100) == ("pass", True)


def test_what_waits_is_taken_after_a_thaw(tmp_path):
    model = """message IN { period 10ms }
    component P { in i receives IN }
    system S { part p: P }
    failure-mode FM-HANG { inject "freeze p" }
    failure-mode FM-WAKE { inject "thaw p" }
    property P: p receives IN implies IN"""
    assert result_of(tmp_path, model, "P", "--faults")["cut-sets"] == [["FM-HANG", "FM-WAKE"]]


def test_what_fails_with_no_fault_has_the_empty_cut_set(tmp_path):
    result = result_of(tmp_path, REDUNDANT + MODES + "property P: voter.shown == 0", "P", "--faults")
    assert (result["verdict"], result["cut-sets"]) == ("fail", [[]])
    assert fmea(tmp_path / "traces")["FM-A"]["Not decided"] == "P (fails with no fault)"


def test_a_trigger_that_only_a_fault_brings_is_not_vacuous(tmp_path):
    model = REDUNDANT + MODES + "property P: voter.lost_a implies not voter.shown == 5"
    assert result_of(tmp_path, model, "P")["verdict"] == "inconclusive"
    assert result_of(tmp_path, model, "P", "--faults")["verdict"] == "pass"


def test_the_fmea_table(tmp_path):
    verify(tmp_path, REDUNDANT + MODES, "--faults", "-o", "out")
    rows = fmea(tmp_path / "out")
    assert list(rows["FM-A"].values()) == [
        "FM-A",
        "A is cut off",
        "a",
        "One | channel, *lost*",
        "",
        "EITHER with FM-B",
        "",
    ]
    assert (rows["FM-B"]["Declared effect"], rows["FM-STUCK"]["Requirements broken"]) == ("'=1+1", "SHOWS")
    markdown = (tmp_path / "out" / "fmea.md").read_text()
    assert "| FM-A | A is cut off | a | One \\| channel, \\*lost\\* |  | EITHER with FM-B |  |" in markdown


def test_a_mode_that_cannot_be_tried_is_named(tmp_path):
    run = verify(tmp_path, REDUNDANT + MODES + 'failure-mode FM-FIRE "Burns"', "SANE", "--faults")
    assert "not-injected" in run.codes
    assert "FM-FIRE could not be tried" in run.results["SANE"]["message"]
    assert fmea(tmp_path / "traces")["FM-FIRE"]["Not decided"] == "all: it was not injected"


def test_a_mode_that_is_refused_leaves_no_pass(tmp_path):
    model = REDUNDANT + MODES + 'failure-mode FM-ODD { inject "melt a.o" }'
    run = run_on(tmp_path, model, "verify", "SANE", "--faults", "--json")
    assert (run.status, run.results["SANE"]["verdict"]) == (1, "inconclusive")


def test_with_no_failure_mode_it_says_so(tmp_path):
    run = verify(tmp_path, REDUNDANT, "SANE", "--faults")
    assert "not-injected" in run.codes
    assert "there was no fault to try" in run.results["SANE"]["message"]
