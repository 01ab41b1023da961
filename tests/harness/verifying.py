"""Short ways to have a model verified, and to read what came of it."""

from archec_fixtures import run_archec
from simulating import run_on, verdicts, without_errors
from traces import read_trace


def verify(folder, model, *flags):
    """`archec verify --json`, on a model that must have no errors. Traces go to `traces`."""
    return without_errors(run_on(folder, model, "verify", "--json", "--trace-dir", "traces", *flags))


def result_of(folder, model, id, *flags):
    (result,) = verify(folder, model, id, *flags).results.values()
    return result


def verdict_on(folder, model, formula, *flags):
    return result_of(folder, f"{model}\nproperty P: {formula}\n", "P", *flags)["verdict"]


def moves_in(folder, result):
    """The time and the name of each move of its trace, after the start."""
    return [(line["t"], line["move"]) for line in read_trace(folder / result["trace"]) if "move" in line][1:]


def followed(folder, trace, *flags):
    """The simulator's verdicts on a trace."""
    return verdicts(
        without_errors(run_archec("simulate", "main.arche", "--follow", trace, "--json", *flags, cwd=folder))
    )
