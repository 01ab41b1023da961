"""The limits of the files that are read whole, and of a trace."""

import pytest
from capping import GIB, MIB, Link, Sparse, capped, put
from limiting import Limit, nest, trials_of

PIPELINE = {"main.arche": ""}
STEPS = "steps: [check]\n"


def pipeline(text):
    return lambda count: PIPELINE | {"p.yaml": text(count)}


def aliases(count):
    """Each alias stands for a value of 99 characters."""
    return f"steps: [test: {{cases: [&a {'*' * 99!r}{', *a' * -(-count // 100)}]}}]"


def whole(what, file, command):
    def make(size):
        return PIPELINE | {file: Sparse(b"", size)}

    return Limit(what, 256 * MIB, make, "256 MiB", 64 * GIB, "too-large", file, command, 2, False, is_placed=False)


def yaml(what, most, text, words, far, code="bad-yaml", **rest):
    return Limit(what, most, pipeline(text), words, far, code, "p.yaml", "run {}", 2, **rest)


TestLimits = trials_of(
    [
        whole("a model's file", "big.arche", "check {}"),
        whole("a model's file", "big.xmi", "check {}"),
        whole("a model's file", "big.arche", "fmt {}"),
        whole("a file of results", "a.json", "merge {}"),
        whole("a file of results", "a.json", "gen --target trace-matrix --results {}"),
        yaml("a pipeline or a lock", MIB, (STEPS + "#").ljust, "1 MiB", 20 * MIB, "too-large", is_placed=False),
        yaml("YAML: nested", 64, lambda n: nest(n, "[", "", "]"), "nests more", MIB // 2, is_cheap=False),
        yaml("YAML: characters and values", 100_000, aliases, "aliases stand for", 10**7, is_cheap=False),
        Limit(
            "a line of a trace",
            16 * MIB,
            lambda n: {"main.arche": "component C\nsystem S { part c: C }", "a.jsonl": Sparse(b"", n)},
            "16 MiB",
            64 * GIB,
            file="a.jsonl",
            command="simulate --follow {}",
            status=2,
            is_cheap=False,
        ),
    ]
)


@pytest.mark.apart
def test_a_device_that_has_no_end_is_refused(tmp_path):
    put(tmp_path, {"main.arche": 'import "zero.arche"', "zero.arche": Link("/dev/zero")})
    run = capped("check", "--json", cwd=tmp_path)
    assert [(one["code"], one["file"], one["line"]) for one in run.diagnostics] == [("too-large", "main.arche", 1)]
    assert run.status == 1
