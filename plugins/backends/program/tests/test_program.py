"""The printed Program. Its layout is no format, so these hold only what its help promises."""

import re

import pytest
from simulating import ECHO, run_on, without_errors


def printed(folder, model, *flags):
    without_errors(run_on(folder, model, "gen", "--target", "program", "--json", *flags))
    return (folder / "generated" / "program" / "program.txt").read_text()


def test_it_prints_what_it_writes(tmp_path):
    text = printed(tmp_path, ECHO)
    assert run_on(tmp_path, ECHO, "gen", "--target", "program").stdout.startswith(text)
    assert text.index("component P") < text.index("var n: u8") < text.index("part p: P")


def test_links_and_names_with_spaces(tmp_path):
    model = """message M
    component P { in i receives M; out o sends M; var `wheel speed`: u8; on M { `wheel speed` = 1 } }
    system S { part p: P; part q: P; link p.o -> q.i { latency 1ms..2ms; queue 3; lossy } }"""
    text = printed(tmp_path, model)
    assert "link p.o -> q.i { latency 1ms..2ms; queue 3; lossy }" in text
    assert "`wheel speed` = 1" in text


def test_system_and_define_choose_what_is_lowered(tmp_path):
    model = "const K = 1\ncomponent P { var n = K }\nsystem One { part p: P }\nsystem Two { part q: P }"
    text = printed(tmp_path, model, "--system", "Two", "--define", "K=42")
    assert "part q: P" in text and "part p" not in text and "= 42" in text


def test_a_transition_exits_then_acts_then_enters(tmp_path):
    model = 'component P { states { state A, B; A -> B after 1ms do print("act") } }\nsystem S { part p: P }'
    assert re.search(r'`exit A`\(\)\s+print\("act"\)\s+`enter B`\(\)', printed(tmp_path, model))


def lowered(folder, action):
    """The lines of a handler that has only that action."""
    model = f"""message V {{ x: u8; ranged: u8 in 0..3; signed: i8; wide: i64; real: f64 }}
    component P {{
      in i receives V; out o sends V
      var n: u8; var digit: u8 in 0..9; var w: i32; var big: i64; var r: f64; var list: u8[4]; var ten: u8[10]
      extern fn adc() -> u16 in 0..4095
      fn take(k: u8 in 0..9) {{ n = k }}
      on V {{ {action} }}
    }}
    system S {{ part p: P }}"""
    return re.search(r"procedure `on V`.*?\n(.*?)\n  }", printed(folder, model), re.DOTALL)[1]


@pytest.mark.parametrize(
    ("safe", "unsafe"),
    [
        ("w = x + 1", "n = x + 1"),
        ("n = x / 2 + 128", "n = x / 2 + 129"),
        ("n = signed + 128", "n = signed + 127"),
        ("n = min(x + 1, 255)", "n = max(x + 1, 255)"),
        ("n = clamp(wide, 0, 255)", "n = clamp(wide, -1, 255)"),
        ("n = abs(signed)", "big = abs(wide)"),
        ("w = -signed", "big = -wide"),
        ("big = w * w", "big = wide * 2"),
        ("big = wide / 2", "big = wide / -1"),
        ("w = 100 / (x + 1)", "w = 100 / x"),
        ("w = 100 mod (x + 1)", "w = 100 mod signed"),
        ("digit = wide mod 10", "digit = wide mod 11"),
        ("digit = x & 7", "digit = x | 7"),
        ("big = 1 << (x mod 32)", "big = 1 << x"),
        ("n = x >> (x & 63)", "n = x >> (x & 64)"),
        ("n = list[x mod 4]", "n = list[x mod 5]"),
        ("n = ten[digit]", "n = list[digit]"),
        ("for k in 0..3 { list[k] = 1 }", "for k in 0..4 { list[k] = 1 }"),
        ("n = adc() / 32", "n = adc() / 15"),
        ("n = u8(wide)", "n = u8(real)"),
        ("n = x > 9 ? 0 : digit", "n = x > 9 ? w : digit"),
        ("take(digit)", "take(x)"),
        ("send(o, V(ranged = x))", "send(o, V(x + 1))"),
        ("n = ranged", "n = list[ranged]"),  # A field's range is not enforced on send, so it proves nothing.
        ("r = real / r", "w = w / w"),
    ],
)
def test_a_check_is_shown_only_where_the_ranges_allow_an_error(tmp_path, safe, unsafe):
    assert "!" not in lowered(tmp_path, safe)
    assert "!" in lowered(tmp_path, unsafe)


@pytest.mark.parametrize(
    ("action", "values"), [("w = x + 1", "1..256"), ("w = x * signed", "-32640..32385"), ("w = wide mod 10", "0..9")]
)
def test_the_values_that_are_assigned(tmp_path, action, values):
    assert lowered(tmp_path, action).endswith(f"// in {values}")


def test_an_extern_function_is_a_choice(tmp_path):
    model = "component P { extern fn adc() -> u16 in 5..4095 }\nsystem S { part p: P }"
    assert re.search(r"choose .*5\.\.4095", printed(tmp_path, model))
