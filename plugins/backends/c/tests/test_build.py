"""`archec gen --target c --build`."""

import re
import subprocess

import pytest
from c_tools import DEPLOYED, MODULES, append, found, path_with, verdicts

COMPILERS = ["gcc", "clang-19"]
BOTH_BUILT = {"sender_fw": "pass", "listener_fw": "pass"}
CARELESS = "void careless(void);\nvoid careless(void) {\n  int idle;\n}\n"


@pytest.fixture
def gen(archec, write, tmp_path):
    """Generates a model, and gives a function that builds it. That function's `folder` holds the C."""

    def prepare(model, output="out"):
        write("main.arche", model)
        command = ["gen", "main.arche", "--target", "c", "-o", output, "--json"]
        assert archec(*command).status == 0

        def build(**env):
            return archec(*command, "--build", env={"CFLAGS": "-O0"} | env)

        build.folder = tmp_path / output / "c"
        return build

    return prepare


@pytest.mark.parametrize("compiler", COMPILERS)
def test_each_binary_is_built_and_runs(gen, compiler):
    build = gen(DEPLOYED, output='it\'s "my" $folder: ü')
    run = build(CC=compiler)
    assert (run.status, run.diagnostics) == (0, [])
    assert BOTH_BUILT.items() <= verdicts(run, "build").items()
    sender = [build.folder / "sender_fw/sender_fw", "--replay", "--for", "50ms"]
    assert " wire 100#01\n" in subprocess.run(sender, input="", capture_output=True, text=True).stdout


def test_with_no_deployment_each_module_is_compiled_and_nothing_is_left(gen):
    build = gen(MODULES)
    before = sorted(build.folder.rglob("*"))
    run = build()
    assert (run.status, run.diagnostics) == (0, [])
    assert verdicts(run, "build") == {file.name: "pass" for file in before if file.suffix == ".c"}
    assert sorted(build.folder.rglob("*")) == before


def test_a_module_that_is_in_no_binary_is_compiled_alone(gen):
    build = gen(re.sub(r"  binary listener_fw.*\n", "", DEPLOYED))
    built = verdicts(build(), "build")
    assert built["sender_fw"] == built["listener.c"] == "pass" and "sender.c" not in built


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_warning_is_given_once_and_again_on_the_next_run(gen, compiler):
    build = gen(DEPLOYED, output="o ut")
    line = append(build.folder / "arche_runtime.c", CARELESS) + 2
    for _ in range(2):
        run = build(CC=compiler, CFLAGS="-fdiagnostics-color=always", LC_ALL="de_DE.UTF-8", LANGUAGE="de")
        [warning] = found(run, "cc-unused-variable")
        assert (run.status, warning["severity"]) == (0, "warning")
        assert (warning["file"], warning["line"], warning["column"]) == ("o ut/c/arche_runtime.c", line, 7)
        assert warning["message"] == f"unused variable 'idle' (o ut/c/arche_runtime.c:{line}, in careless)"
        assert run.results["build sender_fw"]["warnings"] == run.results["build listener_fw"]["warnings"] == 1


def test_a_finding_is_at_its_model_line_until_the_file_is_edited(gen, write):
    build = gen(MODULES)
    header = write("poison.h", "#include <stdint.h>\n#pragma GCC poison sent\n")
    poisoned = {"CFLAGS": f"-include '{header}'"}
    code = (build.folder / "sender.c").read_text().splitlines()
    line = next(number for number, text in enumerate(code, 1) if "77" in text and "sent" in text and "/*" not in text)
    place = f"(out/c/sender.c:{line}, in sender_pulse)"

    def places():
        return {
            (each["file"], each["line"]) for each in found(build(**poisoned), "cc-error") if place in each["message"]
        }

    assert places() == {("main.arche", 6)}
    (build.folder / "sender.c").write_bytes("".join(text + "\r\n" for text in code).encode())
    assert places() == {("main.arche", 6)}
    append(build.folder / "sender.c", "/* Mine now. */\n")
    assert places() == {("out/c/sender.c", line)}


@pytest.mark.parametrize("compiler", COMPILERS)
def test_each_compiler_error_is_a_diagnostic(gen, compiler):
    build = gen(DEPLOYED)
    line = append(
        build.folder / "sender_fw/drivers.c", "int one = first;\nint two = second; /* a.c:1:1: error: no */\n"
    )
    append(build.folder / "sender_fw/main.c", CARELESS)
    run = build(CC=compiler, CFLAGS="-Werror", MAKEFLAGS="-i")
    assert run.status == 1
    assert [(each["file"], each["line"]) for each in found(run, "cc-error")] == [
        ("out/c/sender_fw/drivers.c", line),
        ("out/c/sender_fw/drivers.c", line + 1),
    ]
    assert [each["severity"] for each in found(run, "cc-unused-variable")] == ["error"]
    assert {"sender_fw": "fail", "listener_fw": "pass"}.items() <= verdicts(run, "build").items()


@pytest.mark.parametrize("flags", ["", "-g"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_each_linker_error_is_a_diagnostic(gen, compiler, flags):
    build = gen(DEPLOYED, output="o ut")
    text = "void absent(void);\nvoid caller(void) {\n  absent();\n}\nint main(void) { return 0; }\n"
    append(build.folder / "sender_fw/drivers.c", text)
    run = build(CC=compiler, CFLAGS=flags)
    errors = sorted(each["message"] for each in run.diagnostics if each["severity"] == "error")
    assert (run.status, len(errors), len(found(run, "link-error"))) == (1, 2, 2)
    assert errors[0].startswith("multiple definition of `main'")
    assert errors[1].startswith("undefined reference to `absent'") and errors[1].endswith(", in caller)")


@pytest.mark.parametrize("model", [MODULES, DEPLOYED], ids=["modules", "binaries"])
def test_cc_and_cflags_may_have_several_words(gen, model):
    build = gen(model)
    append(build.folder / "sender.c", "typedef char is_given[sizeof(TEXT) == 4 && NUMBER == 5 ? 1 : -1];\n")
    assert build().status == 1
    assert build(CC="gcc -DNUMBER=5", CFLAGS="""-O0 -DTEXT='"a b"'""").status == 0


@pytest.mark.parametrize("model", [MODULES, DEPLOYED], ids=["modules", "binaries"])
def test_a_missing_compiler_is_named_and_fails(gen, model):
    run = gen(model)(CC="no-such-cc")
    assert (run.status, run.codes, set(verdicts(run, "build").values())) == (1, ["missing-tool"], {"error"})
    assert "`no-such-cc`" in run.diagnostics[0]["message"]


def test_a_missing_make_is_named_and_fails(gen, tmp_path):
    run = gen(DEPLOYED)(PATH=path_with(tmp_path / "bin", without=["make"]))
    assert (run.status, run.codes, verdicts(run, "build")["sender_fw"]) == (1, ["missing-tool"], "error")
    assert "`make`" in run.diagnostics[0]["message"]


def test_a_compiler_that_crashes_fails_with_its_last_words(gen, tmp_path):
    run = gen(MODULES)(CC="bad-cc", PATH=path_with(tmp_path / "bin", scripts={"bad-cc": "echo oh dear; kill -9 $$"}))
    assert (run.status, set(run.codes)) == (1, {"build-failed"})
    assert "signal 9" in run.diagnostics[0]["message"]
    assert run.results["build sender.c"]["details"] == ["oh dear"]


def test_no_command_in_cflags_is_run(gen, tmp_path):
    run = gen(MODULES)(CFLAGS=f"$(touch {tmp_path}/ran)")
    assert (run.status, run.codes, (tmp_path / "ran").exists()) == (2, ["bad-option"], False)


def test_a_makefile_that_the_environment_names_is_not_read(archec, write):
    write("main.arche", DEPLOYED)
    lenient = {"MAKEFILES": write("lenient.mk", ".IGNORE:\n"), "CC": "false"}
    assert set(verdicts(archec("gen", "--target", "c", "--build", "--json", env=lenient), "build").values()) == {"fail"}


@pytest.mark.parametrize("idle", [{"CC": "true"}, {"CPPFLAGS": "-fsyntax-only"}], ids=["no compiler", "no objects"])
@pytest.mark.parametrize("model", [MODULES, DEPLOYED], ids=["modules", "binaries"])
def test_a_compiler_that_writes_nothing_has_built_nothing_whatever_an_earlier_one_left(gen, model, idle):
    build = gen(model)
    assert build().status == 0
    run = build(**idle)
    assert (run.status, set(verdicts(run, "build").values())) == (1, {"fail"})
