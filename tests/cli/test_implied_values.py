"""A choice whose value may be left out: the probe's `depth`, which is `some` or `all`, and implies `some`."""

import pytest


def given(run, option):
    return [result["message"] for name, result in run.results.items() if name.startswith(option + " ")]


@pytest.mark.parametrize(
    ("words", "depth", "files"),
    [
        ("", [], []),
        ("--depth", ["some"], []),
        ("--depth=all", ["all"], []),
        ("--depth=some a", ["some"], ["a"]),
        ("--depth main.arche", ["some"], ["main.arche"]),
        ("-d main.arche", ["some"], ["main.arche"]),
        ("--depth --loud", ["some"], []),
        ("all --depth", ["some"], ["all"]),
        ("--depth -- all", ["some"], ["all"]),
        ("-- --depth all", [], ["--depth", "all"]),
    ],
)
def test_on_the_command_line(probe, words, depth, files):
    run = probe("--json", "echo", *words.split())
    assert (run.status, given(run, "depth"), given(run, "files")) == (0, depth, files)


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        ("--depth all", "usage", "write `--depth=all`"),
        ("-d some", "usage", "write `--depth=some`"),
        ("--depth=al", "bad-value", "did you mean `all`?"),
        ("--depth=", "usage", "--depth"),
        ("--depth --depth=all", "usage", "given twice"),
        ("--word --depth", "usage", "`--word` needs a value before `--depth`"),
    ],
)
def test_mistakes_name_the_mend(probe, words, code, text):
    assert probe("--json", "echo", *words.split()).codes == [code]
    run = probe("echo", *words.split())
    assert (run.status, text in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("value", "depth"), [("true", ["some"]), ("yes", ["some"]), ("false", []), ("off", []), ("all", ["all"])]
)
def test_in_a_pipeline(probe, write, value, depth):
    write("p.yaml", f"steps:\n  - echo: {{ depth: {value} }}\n")
    run = probe("run", "p.yaml", "--json")
    assert (run.status, given(run, "depth")) == (0, depth)


def test_only_such_a_choice_takes_true(probe, write):
    write("p.yaml", "steps:\n  - echo: { colour: true, depth: most }\n")
    assert probe("run", "p.yaml", "--json").codes == ["bad-value", "bad-value"]


def test_help(probe):
    text = probe("echo", "--help").stdout
    assert "-d, --depth[=HOW]" in text and "(some or all; some if no value is given)" in text
    assert "Short for `echo --depth=all`" in probe("dig", "--help").stdout
    [echo] = probe("plugins", "echo", "--json").json["plugins"]
    assert {option["name"]: option["implied"] for option in echo["options"] if option["implied"]} == {"depth": "some"}
