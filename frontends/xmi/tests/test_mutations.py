"""Whatever is done to a model's elements, it loads: what no longer makes sense is skipped. ARCHEC_SEEDS runs more."""

import os
import random
import re
from pathlib import Path

import pytest

SEEDS = int(os.environ.get("ARCHEC_SEEDS", "3"))
FILES = ["ea/EA_XMI21.xmi", "cameo/SystemStartupAnalysis.xml", "papyrus/SmartMold.uml", "papyrus/Arrowhead-5.0.uml",
         "papyrus/sequence-alt.uml", "cameo/Complex_Junction.xml"]  # fmt: skip
ATTRIBUTE = re.compile(r"""(?<=\s)([\w:]+)=(["'])([^"'<>]*)\2""")
KINDS = "initial junction choice fork join shallowHistory deepHistory entryPoint exitPoint terminate local internal"
ODD = {
    "kind": KINDS.split(),
    "value": ["", "-1", "*", "0", "1e99", "99999999999999999999"],
    "name": ["", "x", "if", "a.b"],
}


def mutated(text, chance):
    """Some attributes get the value of another of their name, or of one nearby, or an odd one; and some are dropped."""
    text = re.sub(r"(?s)<xmi:Extension extender=\"Enterprise.*</xmi:Extension>", "", text)
    found = [each for each in ATTRIBUTE.finditer(text) if not each[1].startswith(("xmlns", "encoding", "version"))]
    values = {}
    for each in found:
        values.setdefault(each[1], []).append(each[3])
    for n in sorted(chance.sample(range(len(found)), len(found) // chance.choice([5, 20, 80])), reverse=True):
        each = found[n]
        nearby = [other[3] for other in found[max(0, n - 40) : n + 40] if other[1] == "xmi:id"]
        value = chance.choice(chance.choice([values[each[1]], ODD.get(each[1], nearby or [""])]))
        text = (
            text[: each.start()]
            + ("" if chance.random() < 0.1 else f"{each[1]}={each[2]}{value}{each[2]}")
            + text[each.end() :]
        )
    return text


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", FILES)
def test_a_mutated_model_loads(loaded, write, corpus, name, seed):
    text = (corpus / "xmi" / name).read_text(encoding="latin-1")
    assert loaded(write(Path(name).name, mutated(text, random.Random(seed)).encode("latin-1"))).text.startswith(
        "foreign"
    )


@pytest.mark.parametrize("seed", range(5 * SEEDS))
def test_any_tangle_of_vertices_loads_and_runs(u, machine, archec, seed):
    chance = random.Random(seed)
    names = []

    def vertices(depth):
        for _ in range(chance.randint(1, 4)):
            names.append(name := f"v{len(names)}")
            kind = chance.choice(["state"] * 8 + ["final", *KINDS.split()[:10]])
            if kind == "state":
                regions = [u.region(*vertices(depth - 1)) for _ in range(chance.randint(0, min(depth, 2)))]
                yield u.state(chance.choice([name, "Same"]), *regions, id=name, exit=chance.choice(["", "x = 0"]))
            else:
                yield u.final(name) if kind == "final" else u.element("subvertex", "Pseudostate", name, kind=kind)

    contents = [*vertices(2)]
    for _ in range(2 * len(names)):
        details = {
            "on": chance.choice(["", "a", "put"]),
            "guard": chance.choice(["", "", "else", "x > 0", "n > 0", "in words"]),
            "do": chance.choice(["", "x = 1", "sing"]),
            "kind": chance.choice(["", "", "local", "internal"]),
        }
        contents.append(u.go(chance.choice(names), chance.choice(names), **details))
    run = archec("simulate", machine(*contents).path, "--for", "5ms", "--seed", "1", "--json")
    assert run.status in (0, 1), run.diagnostics
