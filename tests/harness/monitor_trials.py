"""What the generated monitors of every backend are tried on, and a program that feeds those in C."""

import random
from dataclasses import dataclass

from c_programs import build, generate, run
from naive import text
from random_formulas import Formulas, random_steps

KINDS = ["triggered", "timed", "whole"]
ROOMY = {"TRIGGERS": 128, "CLAIMS": 128, "WAYS": 32}
CRAMPED = {"TRIGGERS": 2, "CLAIMS": 1, "WAYS": 1}
START = 5000
VERDICTS = ["pass", "fail", "inconclusive", "not-checkable"]

ARITHMETIC = [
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

# Only the last has a monitor.
PARTLY_MONITORED = """message A
message Note { words: string }
requirement PROSE { text "It pleases." }
property TEXT: Note.words != "stop"
property BRANCHING: ctl AG (EF A)
property PLAIN: eventually A"""


def steps_for(kind, rng, busy):
    return random_steps(rng, 60 if kind == "timed" else 14, busy=kind != "timed" and busy)


def properties_of(kind, rng, count):
    formulas = Formulas(rng)
    draw = {
        "triggered": lambda: ("always", ("implies", *formulas.any_property())),
        "timed": lambda: ("always", ("implies", *formulas.timed_property())),
        "whole": lambda: formulas.future(3, lambda: formulas.past(1)),
    }[kind]
    return [text(draw()) for _ in range(count)]


def steps_for_arithmetic():
    return random_steps(random.Random(5), 80, busy=False)


def standing(result):
    """What a monitor that agrees with that result of `replay` finds."""
    return result["verdict"], result["triggers"], result["violations"], round(result.get("first", -1e-9) * 1e9), 0


def calls_for(steps):
    """The calls that feed monitors with a log, each a name and its arguments."""
    calls = []
    for tick, message, value in steps:
        calls += [("time", START + tick), ("see", message, value), ("step", START + tick)]
    return [*calls, ("end", START + steps[-1][0])]


@dataclass
class Findings:
    """For each check its verdict, triggers, violations, first violation and whether it gave up; and all in words."""

    standings: list
    reasons: list
    log: list

    @staticmethod
    def read(output):
        """From a line `log ...` for each that was logged, and then one for each check."""
        log = [line for line in output.splitlines() if line.startswith("log ")]
        rows = [line.split(" ", 5) for line in output.splitlines()[len(log) :]]
        return Findings([(row[0], *map(int, row[1:5])) for row in rows], [row[5] for row in rows], log)


def statement_in_c(header, name, *arguments):
    if name == "lose":
        return "arche_watch_lose(&all.watch);"
    if name != "see":
        return f"arche_monitors_{name}(&all, {arguments[0]});"
    message, value = arguments
    fields = f", &({message.lower()}_msg_t){{{value}}}" if message in "XY" else ""
    function = f"arche_see_{message.lower()}("
    return f"{function}&all, ARCHE_ON_BUS, ARCHE_NOWHERE{fields});" if function in header else ""


def monitored_in_c(archec, output, calls, limits=None):
    """The Findings of the monitors of `main.arche`."""
    folder = generate(archec, "main.arche", output, "--monitors")
    header = (folder / "arche_monitors.h").read_text()
    statements = "\n".join(statement_in_c(header, *call) for call in calls)
    source = f"""
        static void tell(arche_time_t when, const char *check, const char *event) {{
          printf("log %lld %s %s\\n", (long long)when, check, event);
        }}
        int main(void) {{
          static const char *const verdicts[] = {{{", ".join(f'"{verdict}"' for verdict in VERDICTS)}}};
          static arche_monitors_t all;
          arche_monitors_init(&all, {START}, NULL, tell);
          {statements}
          for (int i = 0; i < ARCHE_CHECKS; i++) {{
            const arche_result_t it = arche_monitors_result(&all, (arche_check_t)i);
            printf("%s %lld %lld %lld %d %s\\n", verdicts[it.verdict], (long long)it.triggers, (long long)it.violations,
                   it.first == ARCHE_NEVER ? -1 : (long long)it.first, it.gave_up, it.why != NULL ? it.why : "-");
          }}
        }}"""
    flags = [f"-DARCHE_MONITOR_{name}={limit}u" for name, limit in (limits or {}).items()]
    return Findings.read(run(build(folder, source, *flags)).stdout)
