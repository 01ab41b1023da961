"""Holds a trace against the reference's."""

from traces import KINDS, of_kind

from . import description as d
from .reference.values import to_f32

CONTEXT = 3


def single_precision_names(model):
    members = [field for message in model.messages for field in message.fields]
    members += [variable for _, part in model.system.all_parts() for variable in part.component.variables]
    return {member.name for member in members if member.type == d.Real(32)}


def essence(lines, kind, singles):
    """Leaves out what is free: the words of an error or a cause, and the digits of an `f32` beyond its precision."""
    result = []
    for line in of_kind(lines, kind):
        keys = ("t", "part", "port", kind) + ("fields",) * (kind != "dropped")
        line = {key: line[key] for key in keys if line.get(key) not in (None, {})}
        for key in {"fields", "vars"} & line.keys():
            line[key] = {name: to_f32(value) if name in singles else value for name, value in line[key].items()}
        result.append(line | {"error": True} if kind == "error" else line)
    # A step may meet several errors, and need not report them all.
    return result[:1] if kind == "error" else result


def disagreement(model, found, expected):
    """The earliest place where two traces part, in words, or None."""
    singles, places = single_precision_names(model), []
    for kind in KINDS:
        ours, theirs = essence(found, kind, singles), essence(expected, kind, singles)
        if ours != theirs:
            at = next(i for i in range(max(len(ours), len(theirs))) if ours[i : i + 1] != theirs[i : i + 1])
            agreed, one, other = ours[max(0, at - CONTEXT) : at], ours[at : at + CONTEXT], theirs[at : at + CONTEXT]
            time = min(line["t"] for line in one + other)
            places.append((time, f"after    {agreed}\nfound    {one}\nexpected {other}"))
    return min(places, key=lambda place: place[0])[1] if places else None
