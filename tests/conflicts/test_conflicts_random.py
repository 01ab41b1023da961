"""`verify --conflicts` against brute force, on random sets. ARCHEC_SEEDS=2000 runs more of them."""

import os
from random import Random

import pytest
from conflict_game.sets import Writer
from conflict_game.solver import MODEL, Game, minimal_conflicts
from conflict_game.stories import check_story

SEEDS = int(os.environ.get("ARCHEC_SEEDS", "100"))
# Each holds whatever happens, and they join all else into one team that is too large to play subset by subset.
TRUISMS = [
    f"({a}) or not ({a}) or ({b})"
    for a in ["p in A", "q in On", "p sends OUT", "p.n == 1"]
    for b in ["p in C", "q in Off", "p sends OUT", "p.n == 0", "OUT.y == 1"]
]


def conflicts_in(archec, write, model, horizon):
    write("main.arche", model)
    run = archec("verify", "--conflicts", "--tick=10ms", f"--horizon={horizon}", "--json")
    assert [d for d in run.diagnostics if d["severity"] == "error"] == [], model
    results = run.json["results"]
    found = {tuple(result["members"]): result for result in results if result["id"] == "req-conflict"}
    assert [r["verdict"] for r in results] == (["fail"] * len(found) or ["pass"]), model
    assert run.status == (1 if found else 0)
    return found


@pytest.mark.parametrize("kind", [Writer.requirement, Writer.on_two_parts])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_conflicts_are_those_of_brute_force(archec, write, kind, seed):
    random = Random(seed)
    writer = Writer(random)
    drawn = {f"R{n + 1}": kind(writer) for n in range(random.randint(3, 6))}
    formulas = {id: formula for id, (_, formula) in drawn.items()}
    horizon, never_given = random.choice([1, 2, 3]), random.choice([None, None, 0, 1])
    model = MODEL.replace("ASSUMPTION", "" if never_given is None else f"contract {{ assume bus.x != {never_given} }}")
    model += "".join(f"property {id}: {written}\n" for id, (written, _) in drawn.items())
    expected = minimal_conflicts(formulas, horizon, never_given)

    padding = "".join(f"property T{n}: {truism}\n" for n, truism in enumerate(TRUISMS))
    for written in (model + padding, model):
        found = conflicts_in(archec, write, written, horizon)
        assert {members: result["ticks"] for members, result in found.items()} == expected, written
    for members, result in found.items():
        check_story(Game([formulas[id] for id in members], horizon, never_given), members, result["details"])
