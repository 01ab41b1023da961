"""Models that break a check in one rare way, which a shortcut of the checker could lose.

They use what the naive checker's models lack: wide and real inputs, protocols, tasks, and the other kinds of fault.
"""

import pytest
from cross_checking import counterexamples, replay_problems, verify


def taking(fields, reaction, more="", claim="never a.hit"):
    """One part, which reacts to one open input."""
    return f"""message I {{ {fields} }}
component A {{ in i receives I; out o; var hit: bool; {more}
  on I {{ {reaction} }} }}
system S {{ part a: A }}
property P: {claim}
"""


def pair(sender, receiver, claim="never b.hit", link="", more=""):
    return f"""message I {{ x: u32 }}; message M {{ x: u32 }}; message N
component A {{ out o sends M, N; {sender} }}
component B {{ in i receives M, N; var hit: bool; {receiver} }}
system S {{ part a: A; part b: B; link a.o -> b.i {{ {link} }} }}
property P: {claim}
{more}
"""


FORWARDS = "in i receives I; on I { send(o, M(x)) }"

# The value that breaks these is one of very many, so the checker may give up on them, but must not pass them.
NEEDLES = {
    "sum": taking("x: u32", "hit = x + 7 == 100003"),
    "remainder": taking("x: u32", "hit = x > 1000 and x mod 977 == 13"),
    "bits": taking("x: u32", "hit = x & 0xff0 == 0x5a0"),
    "cast": taking("x: f64 in 0..1000", "hit = u16(x) == 417"),
    "abs": taking("x: i32", "hit = x < 0 and abs(x) == 70001"),
    "two-fields-equal": taking("x: u32; y: u32", "hit = x == y and x > 5 and x < 90000"),
    "three-fields-in-order": taking("x: u32; y: u32; z: u32", "hit = 5 < x and x < y and y < z and z < 90000"),
    "rising-five-times": taking(
        "x: u32", "if x > last and n < 7 { n += 1 }; last = x; hit = n == 7", "var last: u32; var n: u3"
    ),
    "changing-inside-a-class": taking(
        "x: u32", "", claim="never (changes(I.x) and I.x in 10..999 and prev(I.x) in 10..999)"
    ),
    "against-its-trigger": taking("x: u32 in 5..99999", "", claim="always (I implies next (I.x == trigger(I.x)))"),
    "against-a-variable-that-is-constant": taking("x: u32", "hit = x == limit", "var limit: u32 = 4711"),
    "against-a-counter": taking("x: u32", "if n < 200 { n += 1 }; hit = x == n and n == 177", "var n: u8"),
    "through-a-function": taking("x: u32", "hit = twice(x) == 24690", "fn twice(v: i64) -> i64 { return 2 * v }"),
    "through-min": taking("x: u32", "let v = min(x, 5000); hit = v + 1 == 4001"),
    "as-an-index": taking("x: u16 in 0..299", "hit = t[x]", "var t: bool[300]; init { t[217] = True }"),
    "as-a-shift": taking("x: u16 in 0..60", "hit = 1 << x == 0x8000000"),
    "rounded-to-single": taking("x: f64 in 0..1", "v = x; hit = x < 0.5 and v >= 0.5", "var v: f32"),
    "rounded-to-a-grid": "message G { v: u8 scale 0.5 }\n"
    + taking("x: f64 in 0..100", "if x < 7.0 { send(o, G(x)) }", claim="G.v < 7.0"),
    "infinite": taking("x: f32", "hit = not isfinite(x)"),
    "in-the-property": taking("x: u32", "v = x", "var v: u32", "never a.v * 3 == 30003"),
    "in-a-pure-function": "fn odd(v: u32) -> bool { return v == 4711 }\n"
    + taking("x: u32", "", claim="never odd(I.x)"),
    "raw": taking("x: u16 scale 0.1", "", claim="never raw(I.x) == 4711"),
    "extern": taking("", "hit = read() + 1 == 3001", "extern fn read() -> u16"),
    "summed-after-a-link": pair(FORWARDS, "on M { hit = x + 1 == 5000 }"),
    "as-a-duration": taking(
        "x: u16 in 1..500",
        "v = x",
        "var v: u16; states { state X; state Y; state Z; X -> Y on I; Y -> Z after v * 1ms }",
        "never (a in Z and previous (a in Y for 37ms) and not previous (a in Y for 38ms) and a.v < 400)",
    ),
}

FAILING = {
    "equal-to-a-constant": taking("x: u32", "hit = x == 123456"),
    "between-neighbours": taking("x: i32", "hit = x > -70001 and x < -69999"),
    "between-reals": taking("x: f64", "hit = x > 1.0 and x < 1.0000001"),
    "between-singles": taking("x: f32", "hit = x > 0.1 and x < 0.10000001"),
    "integer-against-a-real": taking("x: u32", "hit = x > 999.5 and x < 1000.5"),
    "on-a-grid": taking("x: u16 scale 0.25 offset -40", "hit = x > 10.1 and x < 10.3"),
    "on-a-falling-grid": taking("x: u16 scale -0.25", "hit = x < -10.1 and x > -10.3"),
    "top-of-u64": taking("x: u64", "hit = x > 9223372036854775807"),
    "bottom-of-i64": taking("x: i64", "hit = x < -9223372036854775807"),
    "against-a-parameter": taking("x: u32", "hit = x == limit", "param limit: u32 = 4711"),
    "through-copies": taking("x: u32", "let l = x; hit = w == 4711; w = v; v = l", "var v: u32; var w: u32"),
    "through-an-argument": taking("x: u32", "hit = same(x) == 4711", "fn same(v: u32) -> u32 { return v }"),
    "through-a-choice": taking("x: u32; y: bool", "hit = (y ? x : 0) == 4711"),
    "through-an-array": taking("x: u32", "hit = t[1] == 4711; t[1] = t[0]; t[0] = x", "var t: u32[2]"),
    "through-a-struct": "struct V { p: u32; q: u32 }\n" + taking("s: V", "hit = v.q == 4711; v = s", "var v: V"),
    "in-an-array-field": taking("x: u32[2]", "hit = x[1] == 4711 and x[0] == 12"),
    "saturated-by-a-store": taking("x: u32", "v = x; hit = v == 255 and x != 255", "var v: u8"),
    "compared-in-the-property": taking("x: u32", "v = x", "var v: u32", "never a.v == 4711"),
    "compared-as-previous": taking("x: u32", "", claim="never prev(I.x) == 4711"),
    "compared-after-a-link": pair(FORWARDS, "on M { hit = x == 4711 }", link="queue 1; lossy"),
    "multiplexed": taking("page: u4; x: u16 when page in 9..9", "hit = x == 4711"),
    "beside-an-invalid-value": taking("x: u16 invalid 65535", "hit = x > 65533"),
    "enum-with-a-gap": "enum E: u8 { X, Y = 77, Z = 200 }\n" + taking("x: E", "hit = x == E.Y"),
    "inside-an-assumption": taking("x: u32", "hit = x > 100", "contract { assume i.x in 7..101 }"),
    "inside-a-bound": "bound I.x in { 3, 4711 }\n" + taking("x: u32", "hit = x + 1 == 4712"),
    "two-answers-of-an-extern": taking("", "hit = read() == 7 and read() == 9", "extern fn read() -> u16"),
    "extern-in-init": taking("", "", "extern fn read() -> u16; init { hit = read() == 4711 }"),
    "two-guards-in-words": taking(
        "", "", 'states { state X; state Y; state Z; X -> Y on I if "p"; X -> Z on I if "q" }', "never a in Z"
    ),
    "words-with-no-trigger": taking("", "", 'states { state X; state Y; X -> Y if "p" }', "never a in Y"),
    "words-that-block-a-sometime": taking(
        "", "", 'states { state X; state Y; X -> Y sometime if "p" }', "eventually a in Y"
    ),
    "read-only-in-a-duration": pair(
        "var v: u8 = 9; in i receives I; on I { v = 1 }; states { state X; state Y; "
        "X -> X after 2ms if v > 5; X -> Y after 2ms else;"
        "Y -> X after v * 1ms do { send(o, N()) } }",
        "on N { hit = True }",
        "N implies time > 5ms",
    ),
    "written-by-a-guard": taking(
        "", "", "fn spoil() -> bool { hit = True; return False }; states { state X; state Y; X -> Y on I if spoil() }"
    ),
    "written-after-a-goto": taking("", 'goto("Y")', "states { state X; state Y { entry { hit = True } } }"),
    "written-after-a-return": taking("x: bool", "f(x)", "fn f(v: bool) { if not v { return }; hit = True }"),
    "kept-across-an-await": taking(
        "x: u32",
        "v = x",
        "var v: u32; task t { while True { let l = v; await wait(2ms); hit = l == 4711 and v == 0 } }",
    ),
    "late-in-a-task": taking("", "", "task t { for k in 0..40 { await wait(7ms) }; hit = True }"),
    "remembered-by-history": taking(
        "",
        "",
        "states { state X { history; state U; state V; U -> V maybe }; state Y; X -> Y after 1ms; Y -> X after 1ms }",
        "never (a in V and previous a in Y)",
    ),
    "crowded-out-by-an-unread-message": pair(
        "states { state X; state Y; state Z; X -> Y maybe do { send(o, M(0)) }; Y -> Z sometime do { send(o, N()) } }",
        "",
        "a sends N leads to b receives N within 5ms",
        "latency 1ms; queue 1; lossy",
    ),
    "held-up-by-an-unread-message": pair(
        "fn beat() every 9ms { send(o, M(0)); send(o, N()) }",
        "",
        "a sends N leads to b receives N within 2ms",
        "latency 1ms..3ms",
    ),
    "kept-fresh-by-an-unread-message": """message M; message N
component A { out o sends M, N; fn beat() every 2ms { send(o, N()) } }
component B { in i receives M, N stale-after 3ms; states { state X; state Y; X -> Y on stale i } }
system S { part a: A; part b: B; link a.o -> b.i }
property P: eventually b in Y""",
    "held-up-by-a-slow-reader": """message M
component A { out o sends M; protocol { loop { send M } } }
component B { in i receives M }
system S { part a: A; part b: B; link a.o -> b.i { latency 5ms; queue 1 } }
property P: always (a sends M implies next eventually a sends M within 1ms)""",
    "second-branch-of-a-protocol": """message M; message N; message K
component A { in i receives M; out o sends N, K; protocol { alt { receive M; send N } or { receive M; send K } } }
system S { part a: A }
property P: never K""",
    "counter-that-wraps": """message M { alive: u4 counter }
component A { out o sends M; fn beat() every 1ms { send(o, M()) } }
system S { part a: A }
property P: M implies M.alive > prev(M.alive)""",
    "sent-by-a-stranger": """message M
component A { out o sends M; fn beat() every 4ms { send(o, M()) } }
component B { out o sends M; states { state X; state Y; X -> Y maybe do { send(o, M()) } } }
system S { part a: A; part b: B }
property P: M implies a sends M""",
    "step-of-a-stranger": """message M
component A { out o sends M; states { state X; state Y; state Z; X -> Y after 1ms; Y -> Z after 1ms } }
component B { in i receives M }
system S { part a: A; part b: B }
property P: always (rises(a in Y) implies next a in Z)""",
    "last-of-an-array": """component A { param k: u8; var hit: bool; states { state X; X maybe do { hit = k == 2 } } }
system S { part a[3]: A(k = index) }
property P: all j in 0..2: not a[j].hit""",
    "rare-phase": """message I { period 17ms }; message J { period 13ms }
component A { in i receives I; in j receives J }
system S { part a: A }
property P: never (I and age(J) == 7ms and time < 12ms and time > 10ms)""",
    "moment-in-a-long-wait": taking(
        "",
        "",
        "states { state X; state Y; state Z; state W; X -> Y after 700ms; Y -> Z after 1ms; "
        "Z -> W on I if hit; Y -> Y maybe do { hit = True } }",
        "never a in W",
    ),
    "ears-with-no-deadline": pair(
        "fn beat() every 3ms { send(o, N()) }",
        "",
        "when a sends N, system shall satisfy b receives N",
        "latency 0ms..1ms",
    ),
    "inside-a-while-block": pair(
        "var on_: bool; fn beat() every 3ms { on_ = not on_ }",
        "",
        "True",
        more="while a.on_ for 2ms { property Q: b.hit }",
    )
    .replace("property P: True", "")
    .replace("property Q", "property P"),
    "chain": pair(FORWARDS, "", "True", "latency 1ms..3ms; queue 4").replace(
        "property P: True", "chain P { from a receives I; to b receives M; budget 2ms }"
    ),
}

BEATS = "var n: u2; fn beat() every 3ms { n = (n + 1) mod 3; send(o, M(n)) }"

# Each holds with no fault.
BROKEN_BY = {
    "delay a.o 2ms": pair(BEATS, "", "a sends M leads to b receives M within 1ms"),
    "delay b.i 2ms": pair(BEATS, "", "a sends M leads to b receives M within 1ms"),
    "stuck a.o x=4711": pair(BEATS, "on M { hit = x == 4711 }"),
    "stuck b x=4711": pair(BEATS, "on M { hit = x == 4711 }"),
    "duplicate a.o": pair(BEATS, "var last: u32; on M { hit = x == last; last = x }"),
    "reorder b.i": pair(BEATS, "var last: u32; on M { hit = x != (last + 1) mod 3; last = x }"),
    "corrupt a.o x bit = 9": pair(BEATS, "on M { hit = x > 2 }"),
    "corrupt a.i x": pair(
        FORWARDS + "; contract { assume i.x < 5 }", "on M { hit = x == 4294967293 }", link="queue 1; lossy"
    ),
    "babble a.o 1ms": pair(BEATS, "", "b receives M implies interval(M) >= 3ms"),
    "reset a": pair(BEATS, "var last: u32; on M { hit = x != (last + 1) mod 3; last = x }"),
    "freeze b; thaw b; drop a.o": pair(BEATS, "", "a sends M leads to b receives M"),
}


def checked(write, model, *flags):
    folder = write("main.arche", model).parent
    result = verify(folder, "P", "--trace-dir", "traces", *flags)["P"]
    assert [found for id, path in counterexamples(folder).items() for found in replay_problems(folder, id, path)] == []
    return result


@pytest.mark.parametrize("name", NEEDLES)
def test_a_rare_value_is_found_or_nothing_is_proved(write, name):
    result = checked(write, NEEDLES[name])
    assert result["verdict"] in ("fail", "inconclusive") and "vacuous" not in result["message"], result["message"]


def test_a_proof_says_that_it_left_out_what_is_not_a_number(write):
    result = checked(write, taking("x: f32", "hit = not (x < 5.0) and not (x >= 5.0)"))
    assert result["verdict"] == "pass" and "I.x a finite number" in result["message"]


@pytest.mark.parametrize("name", FAILING)
def test_a_rare_run_is_found(write, name):
    result = checked(write, FAILING[name])
    assert result["verdict"] == "fail", result["message"]


@pytest.mark.parametrize("fault", BROKEN_BY)
def test_each_kind_of_fault_is_a_cut_set(write, fault):
    result = checked(write, BROKEN_BY[fault] + f'failure-mode FM {{ inject "{fault}" }}', "--faults")
    assert result.get("cut-sets") == [["FM"]], result["message"]
