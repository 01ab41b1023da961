"""The generated C at the very ends of types, limits and deadlines, where random models seldom get."""

import pytest
from archec_fixtures import run_archec
from c_programs import build, generate, run
from monitor_trials import START, calls_for, monitored_in_c

MODEL = """message NARROW { low: u4; high: i4 }
component P {
  out o sends NARROW
  fn quotient(a: i32, b: i32) -> i64 { return a / b }
  fn shifted(a: u32, by: u8 in 0..32) -> u32 { return a >> by }
  fn sum(a: u64, b: u64) -> i64 { return a + b }
  fn idle(n: u8) { if 10 / n > 1 { } }
}
component Q {
  in i receives NARROW
  var n = -1
  states { state A { entry { n += 1; goto("A") } } }
}
system S { part p: P; part q: Q }
"""

# Each is an expression in C, with its value and its number of run-time errors.
CALLS = {
    "lowest-i32-by-minus-one": ("p_quotient(INT32_MIN, -1)", 2**31, 0),
    "u32-shifted-by-32": ("p_shifted(UINT32_MAX, 32)", 0, 0),
    "sum-past-64-bits": ("p_sum(UINT64_MAX, 2)", 2**63 - 1, 1),
    "division-by-zero-to-no-effect": ("(p_idle(0), 0)", 0, 1),
    "fields-wider-than-their-bits": ("(narrow_encode(&(narrow_msg_t){16, -9}, data), data[0])", 0x8F, 0),
    "step-after-one-that-was-cut-short": ("(q_init(&q, 0), q_on_receive_i(&q, MS, &(narrow_msg_t){0}), q.n)", 100, 1),
}


@pytest.fixture(scope="module")
def calculator(tmp_path_factory):
    """A program that works out the one of CALLS that it is given the name of."""
    folder = tmp_path_factory.mktemp("calculator")
    (folder / "main.arche").write_text(MODEL)
    calls = "".join(f'if (!strcmp(argv[argc - 1], "{name}")) value = {call[0]};\n' for name, call in CALLS.items())
    source = f"""int main(int argc, char **argv) {{
          static q_t q;
          uint8_t data[8];
          long long value = -1;
          {calls}
          printf("%lld %d", value, (int)arche_errors.runtime);
        }}"""
    return build(generate(lambda *words, env: run_archec(*words, cwd=folder), "main.arche", folder), source)


@pytest.mark.parametrize("name", CALLS)
def test_its_value_and_its_errors(calculator, name):
    _, value, errors = CALLS[name]
    assert run(calculator, name).stdout.splitlines()[-1] == f"{value} {errors}"


MONITORED = """message A; message B; message C; message D
property RECENT: B implies once A within 5ns
property JUST_BARRED: B implies not once A within 5ns
property LATE: C leads to D within 5ns
requirement PARTLY { property A precedes B; property ctl AG (EF A) }
"""


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    """B comes 5 ns after A. D counts as sent 1 ns after C, but the step that sends it ends 9 ns after."""
    folder = tmp_path_factory.mktemp("monitors")
    (folder / "main.arche").write_text(MONITORED)
    *calls, _ = calls_for([(0, "A", 0), (5, "B", 0), (10, "C", 0)])
    calls += [("time", START + 11), ("see", "D", 0), ("step", START + 19), ("end", START + 30)]
    found = monitored_in_c(lambda *words, env: run_archec(*words, cwd=folder), folder, calls)
    return dict(zip(["RECENT", "JUST_BARRED", "LATE", "PARTLY"], [row[0] for row in found.standings], strict=True))


def test_once_remembers_for_all_of_its_time(verdicts):
    assert (verdicts["RECENT"], verdicts["JUST_BARRED"]) == ("pass", "fail")


def test_an_answer_whose_step_ended_after_the_deadline_is_no_pass(verdicts):
    assert verdicts["LATE"] == "inconclusive"


def test_a_requirement_that_is_only_partly_monitored_is_no_pass(verdicts):
    assert verdicts["PARTLY"] == "not-checkable"


def test_after_a_message_that_the_monitors_missed_nothing_passes(archec, write, tmp_path):
    write("main.arche", "message A; message B; property P: A precedes B")
    found = monitored_in_c(archec, tmp_path, [("lose",), *calls_for([(0, "A", 0), (5, "B", 0)])])
    assert [row[0] for row in found.standings] == ["inconclusive"]


@pytest.mark.parametrize("compiler", ["gcc", "clang-19"])
def test_texts_longer_than_a_literal_may_be_give_no_warning_and_stay_whole(archec, write, compiler):
    name, fits, text = "n" * 4096, "f" * 4095, "ü*/" * 1024
    write(
        "main.arche",
        f"""component P {{ var n = 0; fn say() {{ print("{fits}"); print("{text}") }} }}
        system S {{ part p: P }}
        property `{name}`: p.n == 0
        case C "{text}" {{ do p.say(); do print("{text}"); expect p.n == 0 }}""",
    )
    done = archec("gen", "--target", "c-tests", "--run", "--json", env={"CC": compiler, "CFLAGS": "-O0 -Werror"})
    assert (done.status, done.results["C"]["verdict"]) == (0, "pass")
    assert [line.split(": ")[1] for line in done.results["C"]["output"]] == [fits, text, text]
