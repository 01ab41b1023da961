"""Reads the lines under a conflict as a user would, and plays them: each claim in them must be true."""

import re
from dataclasses import dataclass, field

from .rules import INVALID
from .solver import START

HEADING = re.compile(r"ticks? (\d+)(?: to (\d+))? \(.*?\): (.*)|at the start")
NOT_SHOWN = "any other choice: lasts no longer, and is not shown"


@dataclass
class Scene:
    given: dict | None  # None at the start.
    breaks: list = field(default_factory=list)
    sequels: list = field(default_factory=list)
    is_cut: bool = False


def read_input(words):
    given = {"p.inbox": None, "q.inbox": None, "GO.x": 0}
    for part, message, x in re.findall(r"(\w) receives (\w+)(?: with GO.x = (\w+))?", words):
        given[part + ".inbox"] = message
        if x:
            given["GO.x"] = INVALID["GO.x"] if x == "invalid" else int(x)
    return given


def read_scenes(lines, indent, tick):
    """Takes the scenes at this indent off `lines`, and gives the first."""
    scenes = []
    while lines and lines[0].startswith(indent) and (heading := HEADING.fullmatch(lines[0][len(indent) :])):
        first, last = int(heading[1] or 0), int(heading[2] or heading[1] or 0)
        assert first == tick + len(scenes), lines[0]
        del lines[0]
        told = Scene(read_input(heading[3]) if first else None)
        while lines and lines[0].startswith(indent + "  "):
            choice, _, outcome = (line := lines.pop(0).strip()).rpartition(": ")
            if line == NOT_SHOWN:
                told.is_cut = True
            elif outcome == "then":
                told.sequels.append((choice, read_scenes(lines, indent + "    ", last + 1)))
            else:
                told.breaks.append((choice, outcome.removeprefix("breaks ")))
        scenes += [Scene(told.given, told.breaks, list(told.sequels), told.is_cut) for _ in range(first, last + 1)]
    for scene, following in zip(scenes, scenes[1:], strict=False):
        scene.sequels.append(("any choice", following))
    return scenes[0]


def is_so(words, move):
    if words in ("p sends OUT", "p does not send OUT"):
        return move["OUT"] == (words == "p sends OUT")
    name, _, options = re.fullmatch(r"(\S+) (in|=) (.*)", words).groups()
    options = re.split(", | or ", options)
    if name in ("p", "q"):
        return any(f"{move[name]}.".startswith(state + ".") for state in options)
    return any(int(option.split("..")[0]) <= move[name] <= int(option.split("..")[-1]) for option in options)


def fits(choice, move):
    return choice in ("any choice", "") or any(
        all(is_so(words, move) for words in way.split(" and ")) for way in choice.split("; or ")
    )


def play(game, ids, scene, position, seen):
    if (id(scene), position) in seen:
        return
    seen.add((id(scene), position))
    if scene.given:
        assert any(given.items() <= scene.given.items() for given in game.inputs), "the input is not allowed"
    for move in [scene.given | chosen for chosen in game.outputs] if scene.given else [START]:
        after = game.after(position, move)
        broken = {id for id, state in zip(ids, after, strict=True) if state is None}
        blamed = {id for choice, id in scene.breaks if fits(choice, move)}
        assert blamed <= broken and bool(blamed) == bool(broken), (move, blamed, broken)
        sequels = [] if broken else [sequel for choice, sequel in scene.sequels if fits(choice, move)]
        assert broken or sequels or scene.is_cut, f"nothing is said of {move}"
        for sequel in sequels:
            play(game, ids, sequel, after, seen)


def check_story(game, ids, details):
    lines = [line for line in details if not line.startswith(("R", "note:"))]
    if lines[0] == "at the start":
        opening = read_scenes(lines, "", 0)
    else:
        opening = Scene(None, sequels=[("any choice", read_scenes(lines, "", 1))])
    assert lines == []
    play(game, ids, opening, game.before_the_start, set())
