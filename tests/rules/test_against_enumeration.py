"""Random guards and contracts over small types, whose answers come from trying every value."""

import itertools
import random

import pytest

RELATIONS = ["==", "!=", "<", "<=", ">", ">="]
VALUES = [{"x": x, "y": y, "b": b} for x, y, b in itertools.product(range(8), range(-4, 4), [False, True])]


def comparison(rng, name):
    """As Arche and as Python."""
    number, relation = rng.randint(-5, 8), rng.choice(RELATIONS)
    form = rng.randrange(4)
    if form == 0:
        high = number + rng.randint(0, 6)
        return f"{name} in {number}..{high}", f"{number} <= {name} <= {high}"
    text = f"{number} {relation} {name}" if form == 1 else f"{name} {relation} {number}"
    return text, text


def guard(rng, depth):
    form = rng.randrange(7 if depth else 3)
    if form < 3:
        return comparison(rng, "xy"[form]) if form < 2 else ("b", "b")
    if form == 3:
        return tuple(f"not ({text})" for text in guard(rng, depth - 1))
    word = "or" if form == 4 else "and"
    return tuple(f"({a}) {word} ({b})" for a, b in zip(guard(rng, depth - 1), guard(rng, depth - 1), strict=True))


def satisfying(python):
    code = compile(python, "guard", "eval")
    return {i for i, values in enumerate(VALUES) if eval(code, {}, values)}


def findings(archec, write, lines):
    write("main.arche", "\n".join(lines))
    run = archec("check", "--json", "--rules", "deadlock-state=off")
    assert run.status == 0, run.stdout
    return {(found["line"], found["code"]) for found in run.diagnostics}


@pytest.mark.parametrize("seed", range(3))
def test_guards(archec, write, seed):
    rng = random.Random(seed)
    lines = ["component C { var x: u3; var y: i3; var b: bool; states {"]
    expected = set()
    for region in range(400):
        (first, first_python), (second, second_python) = guard(rng, 3), guard(rng, 3)
        lines += [f"region R{region} {{ state S; S if {first}", f"S if {second} }}"]
        earlier, later = satisfying(first_python), satisfying(second_python)
        if not earlier:
            expected.add((len(lines) - 1, "dead-transition"))
        if not later:
            expected.add((len(lines), "dead-transition"))
        elif len(earlier) == len(VALUES):
            expected.add((len(lines), "shadowed-transition"))
        elif earlier & later:
            expected.add((len(lines), "nondeterministic"))
    assert len({code for _, code in expected}) == 3
    assert findings(archec, write, [*lines, "} }"]) == expected


@pytest.mark.parametrize("seed", range(3))
def test_contracts(archec, write, seed):
    rng = random.Random(seed)
    lines = ["message M { y: i3 }"]
    links = []
    expected = set()
    for n in range(300):
        (one, one_python), (two, two_python), (assumed, assumed_python) = (comparison(rng, "y") for _ in range(3))
        promised = f"guarantee {one}; guarantee not ({two})".replace("y", "p.y")
        lines.append(f"component S{n} {{ out p sends M; contract {{ {promised} }} }}")
        lines.append(f"component R{n} {{ in p receives M; contract {{ assume {assumed.replace('y', 'p.y')} }} }}")
        links.append(f"part s{n}: S{n}; part r{n}: R{n}; link s{n}.p -> r{n}.p")
        sent = satisfying(one_python) - satisfying(two_python)
        if not sent:
            expected.add((len(lines), "contract-unknown"))
        elif sent - satisfying(assumed_python):
            expected.add((len(lines), "contract-unmet"))
    assert findings(archec, write, [*lines, "system All {", *links, "}"]) == expected
