"""Random assemblies of protocols, against one naive product of all their parts."""

import os
import random
import re
from collections import Counter

from interface_automata import Product, Seen, automaton, draw_protocol, refines, spell

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "300")))
MESSAGES = "abcdefg"
HEAD = "".join(f"message {message}\n" for message in MESSAGES)


def component(name, protocol, receives, sends):
    ports = [f"in i_{m} receives {m}" for m in sorted(receives)] + [f"out o_{m} sends {m}" for m in sorted(sends)]
    return f"component {name} {{ {'; '.join(ports)}; protocol {{ {spell(protocol)} }}\n"


def draw_part(dice, name, receives, sends):
    """Most start by waiting, or nearly every assembly would be incompatible."""
    taking = [("receive", m) for m in sorted(receives)]
    body = draw_protocol(dice, taking * 2 + [("send", m) for m in sorted(sends)] + [("internal", f"work_{name}")])
    if taking and dice.random() < 0.9:
        body = (("alt", tuple((act, *(body if dice.random() < 0.6 else ())) for act in taking)),)
    return (("loop", (body,)),)


def draw_system(seed):
    dice = random.Random(seed)
    count = dice.randint(2, 4)
    sender = {m: dice.choice([None, *range(count)]) for m in MESSAGES[:5]}
    takers = {m: dice.sample([i for i in range(count) if i != sender[m]], 1) for m in sender}
    for message in filter(lambda m: sender[m] is not None and dice.random() < 0.3, sender):
        takers[message] = [i for i in range(count) if i != sender[message] and dice.random() < 0.7]
    text, parts = "", []
    for i in range(count):
        receives, sends = {m for m in sender if i in takers[m]}, {m for m in sender if sender[m] == i}
        parts.append((draw_part(dice, i, receives, sends), receives))
        text += component(f"C{seed}_{i}", parts[-1][0], receives, sends).replace("{ ;", "{") + "}\n"
    lines = [f"part p{i}: C{seed}_{i}" for i in dice.sample(range(count), count)]
    lines += [f"link p{sender[m]}.o_{m} -> p{i}.i_{m}" for m in sender if sender[m] is not None for i in takers[m]]
    whole = f"component S{seed} {{ {'; '.join(lines)} }}\n"
    return text + whole, Product(parts, {m for m in sender if sender[m] is not None})


def test_compatibility(archec, write):
    drawn = {seed: draw_system(seed) for seed in SEEDS}
    write("main.arche", HEAD + "".join(text for text, _ in drawn.values()))
    results = archec("verify", "--interfaces", "--json").results
    kinds = Counter()
    for seed, (text, product) in drawn.items():
        result, pruned = results[f"compatible S{seed}"], product.pruned()
        if pruned is None:
            assert result["verdict"] == "fail", text
            assert int(re.search(r"of (\d+) move", result["details"][0])[1]) == product.moves_to_a_clash(), text
            kinds["incompatible"] += 1
            continue
        size = len(pruned), sum(map(len, pruned.values()))
        assert (result["verdict"], result["states"], result["transitions"]) == ("pass", *size), text
        held = {act[1] for state in pruned for act, _ in product.graph[state] - pruned[state]}
        assert set(re.findall(r"hold back `(\w)`", "\n".join(result.get("details", [])))) == held, text
        kinds["holds back" if held else "free"] += 1
    assert min(kinds[kind] for kind in ("incompatible", "holds back", "free")) >= len(SEEDS) // 20, kinds


def draw_composite(seed):
    """`a` and `b` come in, `c` and `d` go out, and `e` and `f` pass between two parts."""
    dice = random.Random(seed)
    ports = [({"a", "f"}, {"c", "e"}), ({"b", "e"}, {"d", "f"})]
    parts = [(draw_part(dice, i, *ports[i]), ports[i][0]) for i in range(2)]
    protocol = draw_part(dice, "whole", {"a", "b"} if dice.random() < 0.5 else {"a"}, {"c", "d"})
    if dice.random() < 0.6:
        sending = ("loop", ((("alt", ((("send", "c"),), (("send", "d"),), (("internal", "rest"),))),),))
        protocol = draw_protocol(dice, [("receive", "a"), ("receive", "b"), sending, sending, ("internal", "rest")])
    protocol += (("opt", ((("internal", "end"), ("send", "c"), ("send", "d")),)),)
    text = "".join(component(f"C{seed}_{i}", parts[i][0], *ports[i]) + "}\n" for i in range(2))
    links = "i_a -> p.i_a", "i_b -> q.i_b", "p.o_c -> o_c", "q.o_d -> o_d", "p.o_e -> q.i_e", "q.o_f -> p.i_f"
    text += component(f"W{seed}", protocol, "ab", "cd") + f"part p: C{seed}_0; part q: C{seed}_1\n"
    return text + "; ".join(f"link {link}" for link in links) + " }\n", Product(parts, {"e", "f"}), protocol


def test_refinement(archec, write):
    drawn = {seed: draw_composite(seed) for seed in SEEDS}
    write("main.arche", HEAD + "".join(text for text, _, _ in drawn.values()))
    results = archec("verify", "--interfaces", "--json").results
    verdicts = Counter()
    for seed, (text, product, protocol) in drawn.items():
        expected = pruned = product.pruned()
        taken = {act for each in product.automata for moves in each.values() for act, _ in moves}
        if {act for moves in automaton(protocol).values() for act, _ in moves if act[0] == "receive"} - taken:
            expected = False
        elif pruned:
            inside, promised = (Seen(graph, lambda act: act[1] in "abcd") for graph in (pruned, automaton(protocol)))
            expected = refines(inside, product.start, promised)
            assert not expected or refines(inside, product.start, promised, strictly=False)
        assert results[f"refines W{seed}"]["verdict"] == ("pass" if expected else "fail"), text
        verdicts[bool(expected)] += 1
    assert min(verdicts[True], verdicts[False]) >= len(SEEDS) // 20, verdicts
