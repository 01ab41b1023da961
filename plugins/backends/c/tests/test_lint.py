"""`archec gen --target c --lint`."""

import json
import shutil
from pathlib import Path

import pytest
from c_tools import DEPLOYED, MODULES, append, found, path_with, verdicts

TOOLS = ["cppcheck", "misra", "clang-tidy"]
COMMAND = ["gen", "main.arche", "--target", "c", "-o", "out"]
CPPCHECK, PYTHON = shutil.which("cppcheck"), shutil.which("python3")
# It finds the 77 of the model's sixth line.
MAGIC_NUMBERS = "Checks: '-*,readability-magic-numbers'\nWarningsAsErrors: '*'\n"
FAULTY = """\
static int32_t faulty(int32_t x) {
  int32_t pair[2] = {0, 0};
  if (x) return pair[2];
  return (x > 1) ? pair[0] : pair[0];
}
"""
TERNARY_CODES = {"bugprone-branch-clone", "cppcheck-duplicateExpressionTernary"}


@pytest.fixture
def gen(archec, write, tmp_path):
    """Generates a model into `out/c`, and gives a function that lints it, perhaps on a PATH of `path_with`."""

    def prepare(model, **machine):
        write("main.arche", model)
        assert archec(*COMMAND).status == 0
        path = {"PATH": path_with(tmp_path / "bin", **machine)} if machine else {}
        return lambda *args, **env: archec(*COMMAND, "--lint", *(args or ["--json"]), env={"CFLAGS": ""} | path | env)

    return prepare


@pytest.fixture
def code(tmp_path):
    return tmp_path / "out/c"


def codes_at(run, file, line):
    return {each["code"] for each in run.diagnostics if (each.get("file"), each.get("line")) == (f"out/c/{file}", line)}


def test_each_tool_reports_all_that_it_finds_on_a_line_and_leaves_no_litter(gen, code, tmp_path):
    lint = gen(MODULES)
    line = append(code / "sender.c", FAULTY)
    before, scratch = sorted(code.rglob("*")), tmp_path / "it's tëmporary"
    scratch.mkdir()
    run = lint(TMPDIR=scratch)
    assert (run.status, verdicts(run, "lint")) == (0, dict.fromkeys(TOOLS, "inconclusive"))
    assert {"cppcheck-arrayIndexOutOfBounds", "misra-14.4", "misra-15.5", "misra-15.6"} <= codes_at(
        run, "sender.c", line + 2
    )
    assert codes_at(run, "sender.c", line + 3) >= TERNARY_CODES
    assert found(run, "misra-15.6")[0]["message"].endswith(f"(out/c/sender.c:{line + 2}, in faulty)")
    assert {each["severity"] for each in run.diagnostics} == {"warning"}
    assert (sorted(code.rglob("*")), list(scratch.iterdir())) == (before, [])


def test_the_port_is_clean_and_misra_is_not_applied_to_it(gen, code):
    lint = gen(DEPLOYED)
    line = append(code / "platform/posix_replay.c", FAULTY)
    run = lint()
    in_port = {(each["file"], each["line"] >= line) for each in run.diagnostics if "platform/" in each.get("file", "")}
    assert in_port == {("out/c/platform/posix_replay.c", True)}
    assert codes_at(run, "platform/posix_replay.c", line + 3) >= TERNARY_CODES
    assert len(found(run, "bugprone-branch-clone")) == 1
    assert "not applied to platform/" in run.results["lint misra"]["message"]
    assert not [each for each in run.diagnostics if each["code"].startswith("misra") and "platform/" in each["message"]]


@pytest.mark.parametrize("folder", ["out", "out/c"])
def test_every_report_has_the_model_line_and_then_the_generated_one(gen, write, code, tmp_path, folder):
    lint = gen(MODULES, without=["cppcheck"])
    write(f"{folder}/.clang-tidy", MAGIC_NUMBERS)
    lines = (code / "sender.c").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "77" in text and "/*" not in text)
    place = f"(out/c/sender.c:{line}, in sender_pulse)"

    run = lint()
    [finding] = [each for each in found(run, "readability-magic-numbers") if each["message"].endswith(place)]
    assert (run.status, finding["severity"], finding["file"], finding["line"]) == (0, "warning", "main.arche", 6)
    assert [(note["file"], note["line"]) for note in finding["notes"]] == [("out/c/sender.c", line)]
    assert f"{folder}/.clang-tidy" in run.results["lint clang-tidy"]["message"]

    text = lint("--sarif", "lint.sarif")
    [shown] = [each for each in (text.stdout + text.stderr).splitlines() if place in each]
    assert shown.startswith("main.arche:6:")
    results = json.loads((tmp_path / "lint.sarif").read_text())["runs"][0]["results"]
    [entry] = [each for each in results if place in each["message"]["text"]]
    assert entry["locations"][0]["physicalLocation"]["region"]["startLine"] == 6


def test_rules_on_a_whole_program_are_for_each_binary_and_any_binary_may_use_a_name(gen, code):
    lint = gen(DEPLOYED, without=["clang-tidy*"])
    header = append(code / "arche_runtime.h", "#define USED_BY_ONE 1\n#define USED_BY_NONE 2\n")
    text = "int32_t shared(void) { return 1; }\nint32_t hoarded(void) { return 2; }\n"
    line = append(code / "arche_runtime.c", text + "int32_t sum(void) { return shared() + hoarded(); }\n")
    append(
        code / "sender_fw/drivers.c", "int32_t shared(void);\nint32_t mine(void) { return shared() + USED_BY_ONE; }\n"
    )
    append(code / "listener_fw/drivers.c", "int32_t mine(void) { return 0; }\n")
    clash = append(code / "sender_fw/drivers.c", "static int32_t twice;\n")
    append(code / "sender_fw/main.c", "static int32_t twice;\n")
    run = lint()
    assert ["misra-8.7" in codes_at(run, "arche_runtime.c", line + i) for i in (0, 1)] == [False, True]
    assert ["misra-2.5" in codes_at(run, "arche_runtime.h", header + i) for i in (0, 1)] == [False, True]
    assert "misra-5.9" in codes_at(run, "sender_fw/drivers.c", clash)
    assert found(run, "misra-8.6") == [], "each binary may define its own `main` and `mine`"


def test_suppressed_findings_are_counted_as_deviations(gen, code):
    lint = gen(MODULES, without=["clang-tidy*"])
    before = lint().results
    comment = "  /* cppcheck-suppress [misra-c2012-15.5, arrayIndexOutOfBounds, misra-c2012-21.3, zerodiv] */\n"
    line = append(code / "sender.c", FAULTY.replace("  if", comment + "  if")) + 3
    macro = append(code / "sender.h", "/* cppcheck-suppress misra-c2012-2.5 ; for later */\n#define SPARE 1\n") + 1
    run = lint()
    assert {"misra-15.6", "misra-15.5", "cppcheck-arrayIndexOutOfBounds"} & codes_at(run, "sender.c", line) == {
        "misra-15.6"
    }
    assert codes_at(run, "sender.h", macro) == set()
    for tool, added in [("lint misra", 2), ("lint cppcheck", 1)]:
        count = before[tool]["deviations"] + added
        assert run.results[tool]["deviations"] == count and f"with {count} deviation" in run.results[tool]["message"]
    assert f"deviation: misra-15.5 at out/c/sender.c:{line}" in run.results["lint misra"]["details"]


def test_the_analysers_see_the_macros_and_headers_of_cflags(gen, code, write):
    lint = gen(MODULES)
    vendor = write("vendor files/size.h", "#define SIZE (BASE + 1)\n").parent
    line = append(code / "sender.c", f'#include "size.h"\n#if SIZE * 2 == 6\n{FAULTY}#endif\n') + 5
    assert codes_at(lint(CFLAGS=f"-D BASE=2 -I'{vendor}'"), "sender.c", line) >= TERNARY_CODES


def test_the_analysers_see_the_macros_of_cppflags_and_of_local_mk(gen, code, write):
    lint = gen(DEPLOYED, without=["cppcheck"])
    write("out/c/sender_fw/local.mk", "CFLAGS += -DLOCAL -include board.h\n")
    write("out/c/sender_fw/board.h", "#define BOARD\n")
    guarded = f"#if defined(LOCAL) && defined(BOARD) && defined(OUTER)\n{FAULTY}#endif\n"
    line = append(code / "sender_fw/drivers.c", guarded) + 4
    assert "bugprone-branch-clone" in codes_at(lint(CPPFLAGS="-DOUTER"), "sender_fw/drivers.c", line)


# It takes the flag of version 2.11, and says what that version says if it goes without.
NEWER_CPPCHECK = f"""
for word; do shift; if [ "$word" = --check-level=exhaustive ]; then whole=$KNOWS; else set -- "$@" "$word"; fi; done
[ "$whole" ] || printf 'finding\\tnofile\\t0\\t0\\tinformation\\tnormalCheckLevelMaxBranches\\tLimiting analysis\\n'
exec {CPPCHECK} "$@"
"""


@pytest.mark.parametrize(("knows", "verdict"), [("yes", "pass"), ("", "inconclusive")])
def test_an_analysis_that_cppcheck_cuts_short_is_no_pass(gen, knows, verdict):
    run = gen(MODULES, without=["clang-tidy*"], scripts={"cppcheck": NEWER_CPPCHECK})(KNOWS=knows)
    assert verdicts(run, "lint")["cppcheck"] == verdict


def test_a_rule_that_the_addon_has_checked_is_no_finding(gen):
    logged = json.dumps({"file": "", "linenr": 0, "message": "Misra C: 1.2", "errorId": "logChecker"})
    run = gen(MODULES, without=["clang-tidy*"], scripts={"python3": f"echo '{logged}'; exec {PYTHON} \"$@\""})()
    assert verdicts(run, "lint")["misra"] == "pass"


@pytest.mark.parametrize(
    ("machine", "missing"),
    [
        ({"without": ["cppcheck", "clang-tidy*"]}, {"cppcheck": "cppcheck", "misra": "cppcheck"}),
        ({"without": ["python3", "clang-tidy*"]}, {"misra": "python3"}),
        ({"without": ["clang-tidy*"], "scripts": {"cppcheck": f'exec {CPPCHECK} "$@"'}}, {"misra": "misra.py"}),
    ],
)
def test_a_tool_that_is_not_installed_is_named(gen, machine, missing):
    missing = missing | {"clang-tidy": "clang-tidy"}
    run = gen(MODULES, **machine)()
    assert run.status == 0
    assert {tool for tool, verdict in verdicts(run, "lint").items() if verdict == "not-checkable"} == set(missing)
    assert [each["message"].split("`")[1] for each in found(run, "missing-tool")] == list(missing.values())


def test_the_newest_clang_tidy_is_taken(gen):
    scripts = {"clang-tidy-9": "exit 9", "clang-tidy-100": "exit 100", "clang-tidy-200.py": "exit 1"}
    run = gen(MODULES, without=["cppcheck", "clang-tidy*"], scripts=scripts)()
    assert "status 100" in run.results["lint clang-tidy"]["message"]


@pytest.mark.parametrize(
    ("name", "script", "broken"),
    [
        ("cppcheck", "kill -SEGV $$", ["cppcheck", "misra"]),
        ("cppcheck", "exit 0", ["cppcheck", "misra"]),
        ("python3", f'{PYTHON} "$@"; exit 1', ["misra"]),
        ("python3", "exit 0", ["misra"]),
        ("python3", f'case "$*" in *.ctu-info) exit 0;; esac; exec {PYTHON} "$@"', ["misra"]),
        ("cppcheck", f'{CPPCHECK} "$@" && echo Bailing out', ["cppcheck", "misra"]),
        ("clang-tidy", "kill -SEGV $$", ["clang-tidy"]),
        ("clang-tidy", "exit 0", ["clang-tidy"]),
        ("clang-tidy", "echo 'Skipping sender.c. Compile command not found.'", ["clang-tidy"]),
    ],
)
def test_a_tool_that_breaks_down_is_no_pass(gen, name, script, broken):
    addon = next(Path(CPPCHECK).resolve().parents[1].glob("lib/*/cppcheck/addons/misra.py"))
    run = gen(MODULES, without=["clang-tidy*"], scripts={name: script})(ARCHEC_MISRA_ADDON=addon)
    assert run.status == 1
    assert [tool for tool, verdict in verdicts(run, "lint").items() if verdict == "error"] == broken


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("#if defined(__clang_analyzer__)\nint wrong = undeclared;\n#endif\n", ["clang-tidy"]),
        ("#if __STDC_HOSTED__ + 0 == 0\n#error not hosted\n#endif\n", ["cppcheck", "misra"]),
        ("#if defined(NEVER)\nvoid open(void) { (\n#endif\n", ["cppcheck", "misra"]),
    ],
)
def test_a_source_that_a_tool_cannot_parse_is_no_pass(gen, code, text, broken):
    lint = gen(MODULES)
    append(code / "sender.c", text)
    run = lint()
    assert run.status == 1
    assert [tool for tool, verdict in verdicts(run, "lint").items() if verdict == "error"] == broken
    assert "sender.c" in run.results[f"lint {broken[0]}"]["message"]


@pytest.mark.parametrize("text", ["Checks: [", "Checks: '-*'", "Checks: 'no-such-check'\nNoSuchKey: 1"])
def test_a_configuration_that_clang_tidy_cannot_use_is_no_pass(gen, write, text):
    lint = gen(MODULES, without=["cppcheck"])
    write("out/c/.clang-tidy", text)
    run = lint()
    assert (run.status, verdicts(run, "lint")["clang-tidy"]) == (1, "error")


def test_code_that_does_not_build_is_not_linted(gen, code):
    lint = gen(MODULES)
    append(code / "sender.c", "int wrong = undeclared;\n")
    run = lint()
    assert (run.status, verdicts(run, "lint")) == (1, dict.fromkeys(TOOLS, "skip"))
