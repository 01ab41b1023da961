"""Which runs there are: orders, latencies, inputs and choices."""

import pytest
from verifying import followed, moves_in, result_of, verdict_on, verify

MESSAGES = "message A; message B\n"
FIRST_WINS = """component Judge {
  in a receives A; in b receives B
  states { state Open, GotA, GotB; Open -> GotA on A; Open -> GotB on B }
}
component SendsA { out o sends A; init { send(o, A()) } }
component SendsB { out o sends B; init { send(o, B()) } }
"""


def race(a, b):
    return (
        MESSAGES
        + FIRST_WINS
        + f"""system S {{ part x: SendsA; part y: SendsB; part j: Judge
        link x.o -> j.a {{ latency {a} }}; link y.o -> j.b {{ latency {b} }} }}"""
    )


def sensor(field, body="", contract="", top=""):
    return f"""{top}\nmessage IN {{ {field} }}
    component P {{ in i receives IN; var bad: bool; {contract}\n on IN {{ {body} }} }}
    system S {{ part p: P }}"""


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [("1ms", "2ms", "pass"), ("2ms", "2ms", "fail"), ("1ms", "2ms..9ms", "pass"), ("1ms..3ms", "3ms..9ms", "fail")],
)
def test_every_order_and_every_latency(tmp_path, a, b, verdict):
    assert verdict_on(tmp_path, race(a, b), "never j in GotB") == verdict


def test_a_latency_inside_its_range(tmp_path):
    assert (
        verdict_on(tmp_path, race("1ms..9ms", "20ms"), "j receives A implies not (time > 4ms and time < 6ms)") == "fail"
    )


def test_a_link_keeps_its_order(tmp_path):
    model = (
        MESSAGES
        + """component Both { out o sends A, B; init { send(o, A()); send(o, B()) } }
    component Judge { in i receives A, B; states { state Open, GotA, GotB; Open -> GotA on A; Open -> GotB on B } }
    system S { part x: Both; part j: Judge; link x.o -> j.i { latency 1ms..5ms } }"""
    )
    assert verdict_on(tmp_path, model, "never j in GotB") == "pass"


@pytest.mark.parametrize(("period", "verdict"), [("period 20ms", "pass"), ("period 21ms", "fail"), ("", "fail")])
def test_a_periodic_input_comes_at_its_period(tmp_path, period, verdict):
    model = f"""message BEAT {{ {period} }}
    component P {{ in i receives BEAT stale-after 20ms; states {{ state Up, Down; * -> Down on stale i }} }}
    system S {{ part p: P }}"""
    assert verdict_on(tmp_path, model, "never p in Down") == verdict


def test_a_periodic_input_has_any_phase(tmp_path):
    model = sensor("period 10ms")
    assert verdict_on(tmp_path, model, "IN implies not (time > 6ms and time < 9ms)") == "fail"


def test_a_periodic_input_may_first_come_between_two_ticks(tmp_path):
    """As at 15 ms, where the tick is 10 ms."""
    assert verdict_on(tmp_path, sensor("period 20ms"), "eventually IN within 10ms") == "fail"
    assert verdict_on(tmp_path, sensor("period 20ms"), "eventually IN within 20ms") == "pass"


@pytest.mark.parametrize(
    ("field", "condition", "verdict", "said"),
    [
        ("x: u8 in 0..250 invalid 255", "x == 255", "pass", "IN.x inside its range, and so not at its `invalid` value"),
        ("x: u8 invalid 255", "x == 255", "fail", ""),
        ("x: f32", "not (x > 1) and not (x <= 1)", "pass", "IN.x a finite number"),
        ("x: Gear", "x > Drive", "pass", "IN.x one of its labels"),
        ("x: u4 counter", "x > 15", "pass", "IN.x counting in order"),
        ("y: u8; x: u8 checksum xor8", "x != 0", "inconclusive", "the checksum `IN.x`"),
        ("period 20ms tolerance 25%; x: u8", "x > 255", "pass", "no use of its tolerance"),
    ],
)
def test_the_values_that_are_not_tried_are_named(tmp_path, field, condition, verdict, said):
    model = sensor(field, f"bad = {condition}", top="enum Gear: u2 { Park, Neutral, Drive }")
    result = result_of(tmp_path, model + "\nproperty P: not p.bad", "P")
    assert (result["verdict"], said in result["message"]) == (verdict, True), result["message"]


def test_one_input_an_instant_at_a_port(tmp_path):
    model = """message IN
    component P { in i receives IN; var n: u2; on IN { n = min(n + 1, 3) }; fn reset() every 2ms { n = 0 } }
    system S { part p: P }"""
    # The tick is 2 ms: one input just after the reset, and one just before the next.
    assert verdict_on(tmp_path, model, "p.n < 2") == "fail"
    assert verdict_on(tmp_path, model, "p.n < 3") == "pass"
    assert verdict_on(tmp_path, model, "p.n < 3", "--tick", "1ms") == "fail"


@pytest.mark.parametrize(
    ("field", "condition", "verdict"),
    [
        ("x: u32", "x == 3141592653", "fail"),
        ("x: u64", "x > 18446744073709551614", "fail"),
        ("x: i64", "x < -9223372036854775807", "fail"),
        ("x: u32", "x > 1000 and x < 1001", "pass"),
        ("x: u32", "x > 1000 and x < 1002", "fail"),
        ("x: u32", "x > 10.25 and x < 10.75", "pass"),
        ("x: u16 in 10..20", "x < 10 or x > 20", "pass"),
        ("x: f64", "x > 1.5 and x < 1.5000001", "fail"),
        ("x: f32", "x > 1.5 and x < 1.5000001", "pass"),
        ("x: f32 in 0..70", "x > 69.99", "fail"),
        ("x: u16 scale 0.5", "x > 10.5 and x < 11", "pass"),
        ("x: u16 scale 0.5", "x > 10.4 and x < 11", "fail"),
        ("x: f32 scale 0.5", "x > 10.0 and x < 20.0", "fail"),
        ("x: f64 scale 3.6", "x > 10.0 and x < 10.001", "fail"),
        ("x: u8[64]", "x[63] > 100", "fail"),
        ("x: u16[3]", "x[0] == 7 and x[2] == 50000", "fail"),
        ("x: i32", "abs(x) == 31415926", "fail"),
        ("x: i32 in -99999999..5", "abs(x) == 31415926", "fail"),
        ("x: i32", "abs(x) > 1000 and abs(x) < 1001", "pass"),
        ("x: i32 in -99999999..5", "1000 < abs(x) and abs(x) < 1002", "fail"),
        ("x: i32", "abs(x) > 10.25 and abs(x) < 10.75", "pass"),
        ("x: i32", "abs(x) < 7 and x < -5", "fail"),
        ("x: i32", "abs(x) < 7 and x < -6", "pass"),
        ("x: f64 in -9..1", "abs(x) > 1.5 and abs(x) < 1.5000001", "fail"),
        ("x: f32", "abs(x) > 1.5 and abs(x) < 1.5000001", "pass"),
        # These compute with it, so every value is tried.
        ("x: u12", "x * x == 1522756", "fail"),
        ("x: u12", "x * x == 1522757", "pass"),
        ("x: u8; y: u8", "x * y == 60491", "fail"),
        ("x: u32", "x * 3 == 3000003", "inconclusive"),
        ("x: f32", "x * x < -1", "inconclusive"),
        ("x: u32", "x * 2 > 100", "fail"),
    ],
)
def test_wide_inputs(tmp_path, field, condition, verdict):
    model = sensor(field, f"bad = {condition}") + "\nproperty P: not p.bad"
    result = result_of(tmp_path, model, "P", "--engine", "explicit")
    assert result["verdict"] == verdict, result["message"]
    if verdict == "inconclusive":
        assert "only some values of `IN.x`" in result["message"]
    if verdict == "fail":
        assert followed(tmp_path, result["trace"])["P"] == "fail"


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        ("abs(IN.x) != 31415926", "fail"),
        ("abs(IN.x) <= 1000 or abs(IN.x) >= 1002", "fail"),
        ("abs(IN.x) <= 1000 or abs(IN.x) >= 1001", "pass"),
    ],
)
def test_a_formula_on_the_magnitude_of_a_wide_input(tmp_path, formula, verdict):
    model = sensor("x: i32 in -99999999..5", "bad = False") + f"\nproperty P: {formula}"
    assert result_of(tmp_path, model, "P", "--engine", "explicit")["verdict"] == verdict


def test_the_range_of_an_input_is_said_to_be_taken_on_trust(tmp_path):
    model = """message IN { x: u8 in 0..9 }; message OUT { y: u8 in 0..9 }
    component P { in i receives IN; out o sends OUT; on IN { send(o, OUT(3)) } }; system S { part p: P }"""
    assert "is taken to keep to its range" in result_of(tmp_path, model, "range IN.x")["message"]
    assert "is taken" not in result_of(tmp_path, model, "range OUT.y")["message"]


def test_an_input_is_split_wherever_it_is_copied_to(tmp_path):
    model = """message IN { x: u32 }; message ON { y: u32 }
    fn is_magic(v: u32) -> bool { return v == 777777 }
    component Relay { in i receives IN; out o sends ON; var kept: u32; on IN { kept = x }
      fn pass() every 10ms { send(o, ON(kept)) } }
    component Sink { in i receives ON; var bad: bool; on ON { bad = is_magic(y) } }
    system S { part r: Relay; part s: Sink; link r.o -> s.i { latency 10ms } }"""
    assert verdict_on(tmp_path, model, "not s.bad") == "fail"
    result = result_of(tmp_path, model + "\nproperty P: s.bad implies once IN.x == 777777", "P")
    assert result["verdict"] == "pass"
    assert result["states"] < 1000


@pytest.mark.parametrize(
    ("contract", "top", "verdict", "premise"),
    [
        ("", "", "fail", ""),
        ("", "bound IN.x in { 0, 1, 2 }\nbound IN.y in 2..9", "pass", "the bound IN.x in {0, 1, 2}"),
        ("contract { assume i.x <= 3 and i.y >= 3 }", "", "pass", "within the contract of p"),
        ("contract { assume i.x <= i.y }", "", "pass", "within the contract of p"),
        ("contract { assume i.x <= i.y + 1 }", "", "fail", ""),
    ],
)
def test_bounds_and_assumptions_are_kept_and_printed(tmp_path, contract, top, verdict, premise):
    model = sensor("x: u4; y: u4", "bad = x > y", contract, top)
    result = result_of(tmp_path, model + "\nproperty P: not p.bad", "P")
    assert result["verdict"] == verdict
    assert premise in result["message"]


def test_assumptions_that_allow_nothing_prove_nothing(tmp_path):
    for contract in ("contract { assume i.x > 20 }", "contract { assume i.x < i.y and i.y < i.x }"):
        assert verdict_on(tmp_path, sensor("x: u4; y: u4", "bad = True", contract), "not p.bad") == "inconclusive"


def test_a_guard_in_words_and_an_extern_go_either_way(tmp_path):
    model = """component P {
      extern fn adc() -> u16 in 0..4095
      states { state A, B, C; A -> B after 1ms if "it is dark"; B -> C after 1ms if adc() == 1234 }
    }
    system S { part p: P }
    property P: never p in C"""
    result = result_of(tmp_path, model, "P")
    assert result["verdict"] == "fail"
    assert any("adc() gives 1234" in line for line in result["details"])
    assert any('if "it is dark"' in line for line in result["details"])
    assert verdict_on(tmp_path, model.replace("property P", "property Q"), "eventually p in B") == "fail"


def test_idle_time_is_jumped_over(tmp_path):
    model = """component P { states { state A, B, C; A -> B after 1us; B -> C after 10h } }
    system S { part p: P }
    property P: never p in C"""
    result = result_of(tmp_path, model, "P")
    assert (result["verdict"], result["first"]) == ("fail", 36000.000001)
    assert result["states"] < 20


def test_a_wait_that_is_worked_out_refines_the_tick(tmp_path):
    model = """component P { var n: u8 = 4; states { state A, B; A -> B after 10ms / n } }
    system S { part p: P }
    property P: never p in B"""
    assert result_of(tmp_path, model, "P")["first"] == 0.0025


def test_the_shortest_run_is_the_one_of_fewest_steps(tmp_path):
    """However long it waits; and a part that is sliced away has steps that count too."""
    model = """component P { var n: u2
      states { state A, Bad; A maybe if n < 3 do { n += 1 }; A -> Bad if n == 3; A -> Bad after 50ms } }
    component Clock { fn tick() every 1ms { } }
    property P: never p in Bad\n"""
    alone = result_of(tmp_path, model + "system S { part p: P }", "P")
    assert [time for time, _ in moves_in(tmp_path, alone)] == [50]
    with_clock = result_of(tmp_path, model + "system S { part p: P; part clock: Clock }", "P")
    assert [time for time, _ in moves_in(tmp_path, with_clock)] == [0, 0, 0]


def test_parts_that_have_no_bearing_are_not_searched_for_a_shorter_run(tmp_path):
    model = """message GO
    component P { in i receives GO; states { state A, B, C, Bad; A -> B on GO; B -> C on GO; C -> Bad on GO } }
    system S { part p: P; part others[30]: P }
    property P: never p in Bad"""
    run = verify(tmp_path, model, "P")
    assert run.results["P"]["details"][0] == "a shortest run, of 3 steps:"
    assert run.json["stats"]["states"] < 100


def test_what_nothing_reads_is_sliced_away(tmp_path):
    model = """component P { var count: u64; var on: bool; fn tick() every 1ms { count += 1; on = not on } }
    system S { part p: P }
    property P: p.on leads to not p.on within 1ms"""
    result = result_of(tmp_path, model, "P")
    assert result["verdict"] == "pass"
    assert result["states"] < 20


def test_independent_parts_are_not_interleaved(tmp_path):
    model = """component Ends { states { state A, B, C; state D { pseudo end }
      A -> B sometime; B -> C sometime; C -> D sometime } }
    system S { part ends[7]: Ends }"""
    reduced = result_of(tmp_path, model, "deadlock")
    whole = result_of(tmp_path, model, "deadlock", "--no-reduction")
    assert (reduced["verdict"], reduced["states"]) == ("pass", 7 * 3 + 1)
    assert (whole["verdict"], whole["states"]) == ("pass", 4**7)


def test_timers_that_fall_together_are_not_interleaved(tmp_path):
    model = """message V { x: bool }
    component Source { out o sends V; var on: bool; fn tick() every 10ms { on = not on; send(o, V(on)) } }
    component Sink { in i receives V; var n: u4; on V { n = x ? n + 1 : n - 1 } }
    system S { part source[10]: Source; part sink: Sink; for k in 0..9 { link source[k].o -> sink.i { latency 1ms } } }
    property P: sink.n <= 10"""
    reduced, whole = (result_of(tmp_path, model, "P", *flags) for flags in ([], ["--no-reduction"]))
    assert (reduced["verdict"], whole["verdict"]) == ("pass", "pass")
    # The sink's 2^10 orders remain; the sources' go.
    assert reduced["states"] < 0.6 * whole["states"]


def test_the_report_is_the_same_for_any_number_of_threads(tmp_path, repository):
    model = (repository / "examples" / "philosophers" / "main.arche").read_text()
    reports = [verify(tmp_path, model, "--define", "N=10", "--jobs", jobs).json for jobs in (1, 2, 7)]
    assert reports[0] == reports[1] == reports[2]
