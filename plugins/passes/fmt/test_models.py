"""Whole models: the tree's own, random ones, and copies of both whose layout is spoilt. ARCHEC_SEEDS=200 tries more."""

import os
import random
import re
import shutil

import pytest
from random_models import generate, to_arche

SEEDS = range(int(os.environ.get("ARCHEC_SEEDS", "8")))
KEPT = re.compile(r'("(?:\\.|[^"\\\n])*"|`[^`\n]*`|//[^\n]*|/\*.*?\*/)', re.DOTALL)
COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|`[^`\n]*`|(//[^\n]*|/\*.*?\*/)', re.DOTALL)


def in_code(text, pattern, replace):
    """`re.sub`, outside strings, quoted names and comments."""
    parts = KEPT.split(text)
    parts[::2] = [re.sub(pattern, replace, part) for part in parts[::2]]
    return "".join(parts)


def respaced(text, dice):
    """The same lines with other indentation and spaces, so the standard layout of both is the same."""

    def blanks(*choices):
        return lambda found: dice.choice(choices) + found[1] + dice.choice(choices)

    text = in_code(text, r" ([{}?+*=]|==|!=|<=|>=|->|<->) ", blanks("", " ", "  "))
    text = in_code(text, r"([,;]) ", blanks("", " "))
    text = in_code(text, r"(\.\.|[)\]])(?=[\w)\], ])", lambda found: dice.choice(["", " "]) + found[1])
    text = in_code(text, r" ", lambda _: dice.choice([" ", " ", "  ", "\t"]))
    text = in_code(text, r"\n\n", lambda _: dice.choice(["\n\n", "\n\n\n", "\n \n\t\n"]))
    return in_code(text, r"\n[ \t]*", lambda _: dice.choice(["", "  "]) + "\n" + dice.choice(["", " ", "\t", "     "]))


def rebroken(text, dice):
    """With further line breaks and comments, where the language's manual says that a statement goes on."""
    breaks = [" ", " ", "\n", "\n      ", " // why\n", " /* why */ ", "\n\n// why\n"]
    return in_code(text, r"(?<= )(and|=|==|\+|->|\{) (?=[\w(])", lambda found: found[1] + dice.choice(breaks))


def comments(text):
    return [" ".join(comment.split()) for comment in COMMENT.findall(text) if comment]


@pytest.fixture
def examples(repository):
    found = sorted((repository / "examples").glob("**/*.arche"))
    return [path for path in found if not {"out", "generated", "build"} & set(path.parts[len(repository.parts) :])]


def test_the_examples_and_a_new_project_are_formatted(archec, examples):
    assert archec("init", "project").status == archec("init", "--plugin", "rule", "our-rule").status == 0
    run = archec("fmt", "--check", ".", *examples, "--json")
    assert (run.status, run.diagnostics) == (0, [])
    assert run.json["stats"]["files"] > len(examples) > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_an_example_with_spoilt_spacing_comes_back_as_it_was(archec, write, examples, seed):
    dice = random.Random(seed)
    copies = {write(f"{n}.arche", respaced(path.read_text(), dice)): path for n, path in enumerate(examples)}
    run = archec("fmt", ".", "--json")
    assert (run.status, run.diagnostics) == (0, [])
    assert run.json["stats"]["changed"] >= len(examples) - 2
    for copy, original in copies.items():
        assert copy.read_text() == original.read_text(), original


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_model_keeps_its_comments_and_its_run(archec, write, tmp_path, seed):
    def run_of_model():
        archec("simulate", "--for", "200ms", "--seed", seed, "--trace", "run.jsonl")
        return (tmp_path / "run.jsonl").read_text()

    dice = random.Random(seed)
    text = to_arche(generate(seed))
    write("main.arche", text)
    expected = run_of_model()
    (tmp_path / "run.jsonl").unlink()
    spoilt = respaced(rebroken(text, dice), dice)
    main = write("main.arche", spoilt)
    assert archec("fmt", "--check").status == 1
    run = archec("fmt")
    assert run.status == 0, run.stderr
    assert archec("fmt", "--check").status == 0
    assert comments(main.read_text()) == comments(spoilt) != []
    assert run_of_model() == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_every_form_of_the_language_keeps_its_comments_and_settles_at_once(archec, write, repository, seed):
    dice = random.Random(seed)
    spoilt = rebroken((repository / "frontends/arche/tests/every_form.arche").read_text(), dice)
    main = write("main.arche", spoilt)
    run = archec("fmt")
    assert run.status == 0, run.stderr
    assert archec("fmt", "--check").status == 0
    assert comments(main.read_text()) == comments(spoilt)


def test_allow_comments_allow_what_they_did(archec, repository, tmp_path):
    def findings():
        return [(d["code"], d["line"]) for d in archec("check", "allow.arche", "--json").diagnostics]

    shutil.copytree(repository / "plugins/passes/check/tests", tmp_path, dirs_exist_ok=True)
    model = tmp_path / "allow.arche"
    before = findings()
    model.write_text(re.sub(r"(?m)^ +", "", model.read_text()))
    assert archec("fmt", model, "--json").json["stats"]["changed"] == 1
    assert findings() == before != []
