"""The limits of running a model, and of exporting it to a checker."""

from capping import GIB
from limiting import Limit, each, in_thousands, trials_of


def state(words):
    return f"component C {{ var a: u8[65536] }}\nsystem S {{\n{in_thousands(-(-words // 65_536), 'part p#[%]: C')}\n}}"


def exported(what, most, model, words, far, **rest):
    return Limit(what, most, model, words, far, command="gen --target promela", **rest)


TestLimits = trials_of(
    [
        Limit(
            "a system's state",
            GIB,
            lambda n: state(-(-n // 8)),
            "more than a gigabyte",
            50 * GIB,
            command="simulate --for 1ms",
            is_cheap=False,
        ),
        Limit(
            "states of a protocol",
            20_000,
            lambda n: (
                "message M\ncomponent C { protocol { par "
                + each(n.bit_length(), "{ internal a# }", " and ")
                + " } }\nsystem S { part c: C }"
            ),
            "20000 states",
            2**60,
            command="simulate --for 1ms",
            is_cheap=False,
        ),
        exported(
            "messages on one link",
            255,
            lambda n: (
                "message M\ncomponent C { in i receives M; out o sends M; on M { send(o, M()) } }\n"
                f"system S {{ part a, b: C; link a.o -> b.i {{ latency 1ms; queue {n} }} }}"
            ),
            "more than 255",
            65_536,
        ),
        exported(
            "values in one variable",
            4096,
            lambda n: f"component C {{ var a: u8[{n}] }}\nsystem S {{ part c: C }}",
            "more than 4096",
            65_536,
        ),
    ]
)
