"""Reads the traces that `archec simulate` and `archec test` write."""

import json

KINDS = ("print", "sends", "receives", "dropped", "message", "state", "vars", "error")


def read_trace(path):
    """Its lines, with `t` in milliseconds and `state` always a list."""
    lines = [json.loads(text) for text in path.read_text().splitlines()]
    for line in lines:
        line["t"] = round(line["t"] * 1e9) / 1e6
        if isinstance(line.get("state"), str):
            line["state"] = [line["state"]]
    return lines


def of_kind(lines, kind):
    """Only lines of one kind have a fixed order within a step, so traces are compared kind by kind."""
    chosen = [line for line in lines if kind in line]
    if kind == "vars":  # A step may show its variables on one line or on several.
        return [line | {"vars": {name: value}} for line in chosen for name, value in line["vars"].items()]
    return chosen
