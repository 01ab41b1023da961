"""Short ways to write logs and read verdicts, for the tests of `archec replay`."""

import json

import pytest


def at(ms):
    return f"{1000 + ms // 1000}.{ms % 1000:03}"


def line(ms, **keys):
    return f'{{"t": {at(ms)}, {json.dumps(keys)[1:]}'


def sent(ms, message, **fields):
    return line(ms, message=message, fields=fields)


def state(ms, part, name):
    return line(ms, part=part, state=name)


def variables(ms, part, **values):
    return line(ms, part=part, vars=values)


def frame(ms, text, channel="can0"):
    """`text` is as candump has it: "100#0102"."""
    return f"({at(ms)}000) {channel} {text}"


def verdict(result):
    """ "pass", or for a failure ("fail", the number of violations, the first in ms)."""
    if result["verdict"] != "fail":
        assert result["violations"] == 0 and result["message"]
        return result["verdict"]
    return "fail", result["violations"], round(result["first"] * 1000, 3)


@pytest.fixture
def replay(archec, write):
    """`replay(model, log, ..., flags=[...])`, each log a list of lines. The run has `verdicts`, by id."""

    def run(model, *logs, flags=()):
        paths = [write(f"log{i}", "".join(text + "\n" for text in log)) for i, log in enumerate(logs)]
        done = archec("replay", write("main.arche", model), *paths, "--json", *flags)
        done.verdicts = {id: verdict(result) for id, result in done.results.items()}
        return done

    return run
