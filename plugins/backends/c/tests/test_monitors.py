"""`--monitors`: fed with a log as a user would feed them, they say what `archec replay` says."""

import os
import random

import pytest
from c_programs import build, generate, run
from naive import text
from random_formulas import Formulas, random_steps, replay

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "4")))
ROOMY = [f"-DARCHE_MONITOR_{name}" for name in ("TRIGGERS=128u", "CLAIMS=128u", "WAYS=32u")]
VERDICTS = ["pass", "fail", "inconclusive", "not-checkable"]


def monitored(archec, tmp_path, steps, *flags):
    """For each check: its verdict, triggers, violations, first violation, and whether it gave up."""
    folder = generate(archec, "main.arche", tmp_path / "out", "--monitors")
    header = (folder / "arche_monitors.h").read_text()
    lines = ""
    for tick, message, value in steps:
        fields = f", &({message.lower()}_msg_t){{{value}}}" if message in "XY" else ""
        lines += f"arche_monitors_time(&all, START + {tick});\n"
        if f"arche_see_{message.lower()}(" in header:
            lines += f"arche_see_{message.lower()}(&all, ARCHE_ON_BUS, ARCHE_NOWHERE{fields});\n"
        lines += f"arche_monitors_step(&all, START + {tick});\n"
    source = f"""
        #define START 5000
        int main(void) {{
          static arche_monitors_t all;
          arche_monitors_init(&all, START, NULL, NULL);
          {lines}
          arche_monitors_end(&all, START + {steps[-1][0]});
          for (int i = 0; i < ARCHE_CHECKS; i++) {{
            const arche_result_t it = arche_monitors_result(&all, (arche_check_t)i);
            printf("%d %lld %lld %lld %d\\n", (int)it.verdict, (long long)it.triggers, (long long)it.violations,
                   it.first == ARCHE_NEVER ? -1 : (long long)it.first, it.gave_up);
          }}
        }}"""
    rows = (list(map(int, line.split())) for line in run(build(folder, source, *flags)).stdout.splitlines())
    return [(VERDICTS[verdict], *rest) for verdict, *rest in rows]


def standing(result):
    return result["verdict"], result["triggers"], result["violations"], round(result.get("first", -1e-9) * 1e9), 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["triggered", "timed", "whole"])
def test_they_agree_with_replay_on_random_traces(archec, write, tmp_path, kind, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 60 if kind == "timed" else 14, busy=kind != "timed" and seed % 2 == 0)
    formulas = Formulas(rng)
    draw = {
        "triggered": lambda: ("always", ("implies", *formulas.any_property())),
        "timed": lambda: ("always", ("implies", *formulas.timed_property())),
        "whole": lambda: formulas.future(3, lambda: formulas.past(1)),
    }[kind]
    properties = [text(draw()) for _ in range(120)]
    wanted = [standing(result) for result in replay(archec, write, properties, steps)]
    found = monitored(archec, tmp_path, steps, *ROOMY)
    assert dict(zip(properties, found, strict=True)) == dict(zip(properties, wanted, strict=True))
    assert {"pass", "fail", "inconclusive"} <= {verdict for verdict, *_ in found}


@pytest.mark.parametrize("seed", SEEDS)
def test_little_memory_never_makes_a_pass(archec, write, tmp_path, seed):
    rng = random.Random(seed)
    steps = random_steps(rng, 14, busy=True)
    properties = [text(("always", ("implies", *Formulas(rng).any_property()))) for _ in range(120)]
    wanted = replay(archec, write, properties, steps)
    cramped = [f"-DARCHE_MONITOR_{name}" for name in ("TRIGGERS=2u", "CLAIMS=1u", "WAYS=1u")]
    found = monitored(archec, tmp_path, steps, *cramped)
    for formula, result, (verdict, *_) in zip(properties, wanted, found, strict=True):
        assert verdict in (result["verdict"], "inconclusive"), formula
    assert any(gave_up for *_, gave_up in found)


def test_arithmetic_on_values_and_on_the_clock(archec, write, tmp_path):
    properties = [
        "X.v <= prev(X.v)",
        "interval(A) < 5ns",
        "age(A) * 2 < 9ns",
        "age(A) + age(B) < 40ns",
        "X.v / (Y.v - 1) < 2",
        "valid(X.v)",
        "raw(X.v) < 3",
        "X leads to Y.v == trigger(X.v) within 4ns",
        "A leads to time - trigger(time) > 3ns within 4ns",
        "A leads to f64(X.v) * 0.5 <= trigger(f64(Y.v) - 0.25) within 2ns",
        "A leads to 0 - X.v == trigger(0 - Y.v) within 9ns",
        "all i in 0..1: X.v != i + 2",
    ]
    steps = random_steps(random.Random(5), 80, busy=False)
    wanted = [standing(result) for result in replay(archec, write, properties, steps)]
    assert dict(zip(properties, monitored(archec, tmp_path, steps, *ROOMY), strict=True)) == dict(
        zip(properties, wanted, strict=True)
    )


def test_what_has_no_monitor_is_named_and_never_passes(archec, write, tmp_path):
    write(
        "main.arche",
        """message A
        message Note { words: string }
        requirement PROSE { text "It pleases." }
        property TEXT: Note.words != "stop"
        property BRANCHING: ctl AG (EF A)
        property PLAIN: eventually A""",
    )
    told = archec("gen", "--target", "c", "--monitors", "--json").diagnostics
    assert [(found["code"], found["line"]) for found in told] == [("not-monitored", line) for line in (3, 4, 5)]
    assert [verdict for verdict, *_ in monitored(archec, tmp_path, [(0, "A", 0)])] == ["not-checkable"] * 3 + ["pass"]
