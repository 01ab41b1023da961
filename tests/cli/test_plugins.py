"""Finding, refusing, loading and explaining plugins."""

import os
import shutil
import struct

import pytest
from archec_fixtures import BUILD, PROGRAM


@pytest.fixture
def tripwire(test_plugins):
    return (test_plugins / "tripwire/pass-tripwire.so").read_bytes()


def patched(plugin, old, new):
    """Changes a text of the manifest, and moves nothing in the file."""
    assert old.encode() in plugin and len(new) <= len(old)
    return plugin.replace(old.encode(), new.ljust(len(old)).encode())


def test_plugins_are_found_beside_the_real_program(archec, tmp_path):
    (tmp_path / "link").symlink_to(PROGRAM)
    assert "junit" in archec("plugins", program=tmp_path / "link").stdout


@pytest.fixture
def other_plugin(test_plugins):
    return (test_plugins / "unruly/rule-unruly.so").read_bytes()


def test_each_way_to_name_a_folder(archec, write, tripwire, other_plugin):
    write("ci/rule-unruly.so", other_plugin)
    write("ci/mine/pass-tripwire.so", tripwire)
    write("ci/p.yaml", "plugins: { paths: [mine] }\nsteps: [tripwire]\n")
    assert archec("tripwire").status == 2
    assert archec("tripwire", "--plugin-path", "ci/mine").status == 0
    assert archec("tripwire", env={"ARCHEC_PLUGIN_PATH": "ci:ci/mine"}).status == 0
    assert archec("run", "ci/p.yaml").status == 0


@pytest.mark.parametrize("variable", ["", ":", "other:", ":other", "other::other"])
def test_the_current_folder_is_never_searched_unasked(archec, write, tripwire, other_plugin, variable):
    write("pass-tripwire.so", tripwire)
    write("other/rule-unruly.so", other_plugin)
    assert archec("tripwire", "--json", env={"ARCHEC_PLUGIN_PATH": variable}).codes == ["unknown-command"]
    assert archec("tripwire", "--plugin-path", ".").status == 0


def test_one_folder_by_several_names_is_no_duplicate(archec, write, tripwire, tmp_path):
    write("mine/pass-tripwire.so", tripwire)
    (tmp_path / "link").symlink_to("mine")
    (tmp_path / "mine/again.so").symlink_to("pass-tripwire.so")
    folders = ["mine", "./mine/", "link", BUILD / "lib/archec/plugins"]
    assert archec("tripwire", *(f"--plugin-path={folder}" for folder in folders)).status == 0


def test_a_missing_folder_is_an_error(probe):
    assert probe("find", "--plugin-path", "absent", "--json").codes == ["bad-plugin-path"]


def test_a_plugin_is_loaded_only_when_needed(probe, test_plugins, tmp_path):
    mark = tmp_path / "mark"
    for words in ("--help", "tripwire --help", "plugins", "plugins tripwire", "find", "tripwire"):
        assert not mark.exists()
        assert probe(*words.split(), "--plugin-path", test_plugins / "tripwire", env={"TRIPWIRE": mark}).status == 0
    assert mark.exists()


def with_field(plugin, offset, layout, value):
    return plugin[:offset] + struct.pack(layout, value) + plugin[offset + struct.calcsize(layout) :]


UNUSABLE = {
    "empty": (lambda plugin: b"", "truncated"),
    "text": (lambda plugin: b"not a program\n" * 9, "not a shared object"),
    "cut-in-header": (lambda plugin: plugin[:20], "truncated"),
    "cut-in-half": (lambda plugin: plugin[: len(plugin) // 2], "truncated"),
    "cut-at-end": (lambda plugin: plugin[:-1], "truncated"),
    "other-processor": (lambda plugin: with_field(plugin, 18, "=H", 8), "another processor"),
    "sections-nowhere": (lambda plugin: with_field(plugin, 40, "=Q", 2**64 - 8), "damaged"),
    "names-nowhere": (lambda plugin: with_field(plugin, 62, "=H", 60000), "damaged"),
    "segment-too-long": (lambda plugin: with_field(plugin, 64 + 32, "=Q", 2**40), "damaged"),
    "other-library": (lambda plugin: patched(plugin, ".archec.manifest", ".other"), "not an archec plugin"),
    "other-abi": (lambda plugin: patched(plugin, "sdk 2,", "sdk 0,"), "built for the ABI `sdk 0,"),
    "bad-yaml": (lambda plugin: patched(plugin, "model: none", "model: [no"), "not valid YAML"),
    "bad-kind": (lambda plugin: patched(plugin, "kind: pass", "kind: pas"), "did you mean `pass`?"),
    "bad-key": (lambda plugin: patched(plugin, "model: none", "modle: none"), "did you mean `model`?"),
    "bad-name": (lambda plugin: patched(plugin, "name: tripwire", "name: Trip"), "lower-case"),
    "own-command": (lambda plugin: patched(plugin, "name: tripwire", "name: run"), "a command of archec itself"),
    "no-summary": (lambda plugin: patched(plugin, "summary:", "#"), "`summary` is missing"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_an_unusable_plugin_stops_any_run_before_its_code_runs(probe, write, tripwire, tmp_path, kind):
    spoil, words = UNUSABLE[kind]
    write("mine/bad.so", spoil(tripwire))
    run = probe("print", "--plugin-path", "mine", "--json", env={"TRIPWIRE": "mark"})
    assert (run.status, run.codes, run.json["stats"]) == (2, ["bad-plugin"], {})
    [found] = run.diagnostics
    assert "mine/bad.so" in found["message"] and found["mend"]
    assert words in found["message"] + found["mend"]
    assert not (tmp_path / "mark").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("type: duration", "type: duraton", "did you mean `duration`?"),
        ("default: 3", "default: x", "a whole number"),
        ("choices: [red, green], ", "", "a choice needs `choices`"),
        ("implied: some", "implied: sone", "did you mean `some`?"),
        ("type: choice, choices: [some", "type: list, choices: [some", "`implied` is for a choice"),
        ("short: d, value: HOW", "required: true", "neither positional nor required"),
        ("  word: {", "  jobs: {", "an option of archec itself"),
        ("value: TAG, help: A list", "positional: true", "only one option"),
        ("{ loud: true,", "{ luod: true,", "did you mean `loud`?"),
        ("[print, shout]", "[]", "`steps` names no command"),
        ("prints-data: true", "steps: [echo]", "no code to take `options`"),
        ("[.toy]", "[.TOY]", "lower case"),
        ("shout:", "print:", "the command `print`"),
        ("flag: broken-report", "flag: junit", "the flag `--junit`"),
    ],
)
def test_manifests_are_validated(archec, write, test_plugins, old, new, words):
    write("mine/bad.so", patched((test_plugins / "probe/pass-echo.so").read_bytes(), old, new))
    run = archec("plugins", "--plugin-path", "mine")
    assert run.status == 2
    assert words in run.stderr and "mine/bad.so" in run.stderr


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to("absent")])
def test_something_that_is_no_file(probe, tmp_path, make):
    make(tmp_path / "odd.so")
    assert probe("find", "--plugin-path", ".", "--json").codes == ["bad-plugin"]


@pytest.mark.parametrize(("folder", "mend"), [("ours/build", "did you mean ours/build/plugins?"), ("src", "build its")])
def test_a_folder_with_no_plugin_is_not_passed_over(probe, write, tripwire, folder, mend):
    write("ours/build/plugins/pass-tripwire.so", tripwire)
    write("src/rule.cpp", "")
    run = probe("find", "--plugin-path", folder, "--json")
    assert (run.status, run.codes, mend in run.diagnostics[0]["mend"]) == (2, ["bad-plugin-path"], True)


@pytest.mark.parametrize("victim", ["words.txt", "mine/rule-unruly.so"])
def test_a_report_replaces_no_plugin_and_no_file_of_its_options(archec, write, other_plugin, tmp_path, victim):
    write("main.arche", "message M")
    write("words.txt", "banned")
    write("mine/rule-unruly.so", other_plugin)
    plugins = "plugins: { paths: [mine], options: { unruly: { from: words.txt } } }"
    write("p.yaml", f"{plugins}\nsteps: [check]\nreports: {{ text: ../{victim} }}\n")
    before = (tmp_path / victim).read_bytes()
    assert archec("run", "p.yaml", "--json").codes == ["report-clash"]
    assert (tmp_path / victim).read_bytes() == before


def test_a_duplicate_names_both_files(probe, write, tripwire):
    write("a/one.so", tripwire)
    write("b/two.so", tripwire)
    run = probe("find", "--plugin-path", "a", "--plugin-path", "b", "--json")
    assert (run.status, run.diagnostics[0]["message"]) == (2, "a/one.so and b/two.so both provide the pass `tripwire`")


@pytest.mark.parametrize(
    ("change", "env", "words"),
    [
        (("libarchec.so", "libabsent.so"), {}, "cannot be loaded: libabsent.so: cannot open"),
        (("model: none", "model: none"), {"TRIPWIRE_THROWS": 1}, "tripped"),
        (
            ("Leaves a mark when it is loaded\nmodel: none", "a\n---\nkind: rule\nname: b\nsummary: c"),
            {},
            "declares 2 extensions but has 1",
        ),
    ],
)
def test_a_plugin_that_fails_to_load_is_named(archec, write, tripwire, change, env, words):
    write("mine/bad.so", patched(tripwire, *change))
    write("p.yaml", "model: unused\nsteps: [tripwire]\n")
    run = archec("run", "p.yaml", "--plugin-path", "mine", "--json", env=env)
    assert (run.status, run.codes) == (2, ["bad-plugin"])
    assert "mine/bad.so" in run.diagnostics[0]["message"] and words in run.diagnostics[0]["message"]


@pytest.mark.parametrize(
    ("only", "rest", "status", "words"),
    [
        ("find, text", "steps: [find]", 0, ""),
        ("pass/find, reporter/junit", "steps: [find]\nreports: { junit: j.xml }", 0, ""),
        ("find, text", "steps: [tripwire]", 2, "needs the plugin `pass/tripwire`"),
        ("find, text", "steps: [find]\nreports: { junit: j.xml }", 2, "needs the plugin `reporter/junit`"),
        ("try, text", "steps: [try]\nmodel: a.toy", 2, "needs the plugin `frontend/toy`"),
        ("find", "steps: [find]", 2, "needs the plugin `reporter/text`"),
        ("fnid, text", "steps: [find]", 2, "did you mean `find`?"),
        ("rule/find, text", "steps: [find]", 2, "there is no plugin `rule/find`"),
    ],
)
def test_only(probe, write, test_plugins, tmp_path, only, rest, status, words):
    write("p.yaml", f"plugins: {{ only: [{only}] }}\n{rest}\n")
    run = probe("run", "p.yaml", "--plugin-path", test_plugins / "tripwire", env={"TRIPWIRE": "mark"})
    assert run.status == status
    assert words in run.stderr
    assert not (tmp_path / "mark").exists()


def test_plugins_lists_and_explains(probe):
    assert "Reads a file as an empty model" in probe("plugins").stdout
    explained = probe("plugins", "pass/echo").stdout
    for text in ("Gives each of its settings", "pass-echo.so", "--tags TAG", "Passes that show tests"):
        assert text in explained


def test_plugins_as_json(probe):
    names = {(plugin["kind"], plugin["name"]) for plugin in probe("plugins", "--json").json["plugins"]}
    assert {("frontend", "toy"), ("reporter", "sarif")} <= names
    [echo] = probe("plugins", "echo", "--json").json["plugins"]
    [count] = [option for option in echo["options"] if option["name"] == "count"]
    assert (count["type"], count["default"]) == ("integer", ["3"])


def test_a_run_that_nobody_would_see_is_refused(archec, write, test_plugins, tmp_path):
    for folder in ("bin", "lib"):
        shutil.copytree(test_plugins.parents[1] / folder, tmp_path / "copy" / folder)
    (tmp_path / "copy/lib/archec/plugins/reporter-text.so").unlink()
    write("main.arche", "message M")
    run = archec("check", program=tmp_path / "copy/bin/archec")
    assert (run.status, "no reporter" in run.stderr) == (2, True)
    assert archec("check", "--json", program=tmp_path / "copy/bin/archec").status == 0


@pytest.mark.parametrize(("frontend", "is_listed"), [("arche", True), ("absent", False)])
def test_help_lists_an_alias_only_if_the_plugin_that_it_names_is_there(
    archec, write, test_plugins, frontend, is_listed
):
    plugin = (test_plugins / "probe/pass-echo.so").read_bytes()
    plugin = patched(plugin, "value: WORD, help: A text", "names: frontend")
    write("mine/pass-echo.so", patched(plugin, "loud: true, colour: red", f"word: {frontend}"))
    run = archec("--help", "--plugin-path", "mine")
    assert (run.status, "shout" in run.stdout, "dig" in run.stdout) == (0, is_listed, True)
