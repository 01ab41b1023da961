"""Commands, flags and positional arguments, as the probe plugin's manifest declares them."""

import pytest


def settings(run):
    return {name: result["message"] for name, result in run.results.items()}


def models_read(run):
    return [found["file"] for found in run.diagnostics if found["code"] == "toy-model"]


def test_version(archec):
    run = archec("--version")
    assert run.status == 0
    assert run.stdout.startswith("archec 0.")


def test_help_lists_the_commands_and_flags_of_the_plugins_found(archec, probe):
    run = probe("--help")
    assert run.status == 0
    for text in ("Gives each of its settings", "shout", "--broken-report FILE", "--junit FILE", "--fail-on VERDICT"):
        assert text in run.stdout
    assert "shout" not in archec("--help").stdout


@pytest.mark.parametrize(
    ("command", "texts"),
    [
        ("echo", ["archec echo [FILE...]", "-o, --into DIR", "(red or green)", "(by default 3)", "--json"]),
        ("judge", ["archec judge [MODEL] LOG..."]),
        ("shout", ["Short for `echo --colour red --loud`"]),
        ("run", ["archec run PIPELINE", "--define CONST=VALUE"]),
        ("plugins", ["archec plugins [NAME"]),
    ],
)
def test_help_of_a_command(probe, command, texts):
    run = probe(command, "-h")
    assert run.status == 0
    for text in texts:
        assert text in run.stdout


def test_every_type_of_option_reaches_the_pass(probe):
    words = "a b --loud --word=--x --count -7 --wait 1.5s --colour green -o d --tags t,u --tags v --levels k=a=b"
    run = probe("echo", *words.split(), "--jobs", "5", "--json", "--", "--c")
    assert run.status == 0
    assert settings(run) == {
        "files 0": "a",
        "files 1": "b",
        "files 2": "--c",
        "loud 0": "true",
        "word 0": "--x",
        "count 0": "-7",
        "wait 0": "1.5s",
        "colour 0": "green",
        "into 0": "d",
        "tags 0": "t,u",
        "tags 1": "v",
        "levels 0": "a=b",
        "output": ".",
        "jobs": "5",
    }
    assert run.results["levels 0"]["title"] == "k"


def test_defaults_and_aliases(probe):
    found = settings(probe("shout", "--json"))
    assert (found["count 0"], found["loud 0"], found["colour 0"]) == ("3", "true", "red")
    assert probe("shout", "--colour", "green", "--json").codes == ["unknown-option"]


def test_shared_flags_may_come_before_the_command(archec, test_plugins):
    run = archec("--plugin-path", test_plugins / "probe", "--json", "echo", "a")
    assert settings(run)["files 0"] == "a"


@pytest.mark.parametrize(
    ("words", "code", "text"),
    [
        ([], "usage", "no command"),
        (["ecoh"], "unknown-command", "did you mean `echo`?"),
        (["echo", "--wrod", "x"], "unknown-option", "did you mean `--word`?"),
        (["echo", "--col", "red"], "unknown-option", "did you mean `--colour`?"),
        (["echo", "-x"], "unknown-option", "`-x`"),
        (["echo", "--word"], "usage", "--word"),
        (["echo", "--word", "--loud"], "usage", "`--word` needs a value"),
        (["echo", "--word="], "usage", "--word"),
        (["echo", "--word", ""], "bad-value", "an empty text"),
        (["echo", "--loud=no"], "usage", "--loud"),
        (["echo", "--word", "a", "--word", "b"], "usage", "given twice"),
        (["echo", "--count", "3x"], "bad-value", "a whole number"),
        (["echo", "--count", "9" * 30], "bad-value", "a whole number"),
        (["echo", "--wait", "20"], "bad-value", "`20ms`"),
        (["echo", "--colour", "gren"], "bad-value", "did you mean `green`?"),
        (["echo", "--levels", "k"], "bad-value", "KEY=VALUE"),
        (["echo", "--levels", "forbidden=1"], "forbidden", "forbidden"),
        (["echo", "--define", "A=1", "--define", "A=2"], "usage", "`--define A` is given twice"),
        (["echo", "--jobs", "0"], "bad-value", "from 1"),
        (["echo", "--fail-on", "skip,inconclusiv"], "bad-value", "did you mean `inconclusive`?"),
        (["echo", "--junit"], "usage", "--junit"),
        (["echo", ""], "bad-value", "an empty text"),
        (["find", "extra"], "usage", "`extra` is one argument too many"),
        (["judge"], "missing-option", "needs LOG"),
        (["run"], "usage", "needs a pipeline"),
        (["run", "absent.yaml"], "unreadable-file", "absent.yaml"),
        (["run", "."], "unreadable-file", "Is a directory"),
        (["plugins", "ecoh"], "unknown-plugin", "did you mean `echo`?"),
    ],
)
def test_a_bad_command_line_is_explained_in_text_and_in_json(probe, words, code, text):
    run = probe("--json", *words)
    assert (run.status, run.codes, run.results) == (2, [code], {})
    plain = probe(*words)
    assert (plain.status, plain.stdout) == (2, "")
    assert text in plain.stderr


def test_a_flag_is_never_taken_for_the_value_before_it(probe, tmp_path):
    run = probe("echo", "--junit", "--json")
    assert (run.status, run.codes) == (2, ["usage"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "model", "logs"),
    [
        ("judge a.toy x.log y.log", "a.toy", ["x.log", "y.log"]),
        ("judge B.TOY x.log", "B.TOY", ["x.log"]),
        ("judge x.log y.log", "default", ["x.log", "y.log"]),
        ("try", "default", []),
        ("try a.toy", "a.toy", []),
        ("try a.toy one two", "a.toy", ["one", "two"]),
        ("dump a.toy x.log", "a.toy", ["x.log"]),
        ("dump x.log y.log", None, ["x.log", "y.log"]),
        ("dump a.toy", None, ["a.toy"]),
    ],
)
def test_which_argument_is_the_model(probe, write, words, model, logs):
    write("a.toy", "")
    write("B.TOY", "")
    run = probe(*words.split(), "--json")
    assert list(settings(run).values()) == logs
    if model == "default":
        assert run.codes == ["unreadable-file"]
        assert "cannot read main." in run.diagnostics[0]["message"]
    else:
        assert models_read(run) == ([model] if model else [])


def test_one_argument_is_a_log_even_if_it_could_be_a_model(probe, write):
    write("main.arche", "")
    assert list(settings(probe("judge", "a.toy", "--json")).values()) == ["a.toy"]
