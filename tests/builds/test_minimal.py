"""Builds with ARCHEC_PLUGINS, ARCHEC_STATIC and ARCHEC_EXTRA_PLUGINS.

They share one folder beside `build`, so that they find its objects in the compiler's cache.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess

import pytest
from archec_fixtures import BUILD, PROGRAM
from installing import same_flags

CHOSEN = "arche;check;unreachable-state;gen;c;text"
OTHERS_LIBRARIES = ("ZLIB", "simdjson", "pugixml", "LibXml2", "doctest")
PIPELINE = """plugins: { only: [arche, check, unreachable-state, gen, c, text] }
steps:
  - check
  - gen: { target: c, defensive: true, monitors: true }
reports: { text: report.txt }
"""
ISLAND = "\ncomponent Lost { states { state Home; state Island; Island -> Home after 1s } }\n"


def output_of(*words, **options):
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options)
    return done.returncode, " ".join(done.stdout.split())


@pytest.fixture(scope="module")
def configure(repository):
    """CMake stops if it is made to look for a library that none of CHOSEN needs."""
    folder = repository / "build-test-minimal"
    env = os.environ | {"PKG_CONFIG_LIBDIR": str(folder / "nothing"), "PKG_CONFIG_PATH": ""}

    def run(plugins, static, extra=""):
        flags = {"PLUGINS": plugins, "STATIC": static, "EXTRA_PLUGINS": extra}
        words = [f"-DARCHEC_{name}={value}" for name, value in flags.items()] + shlex.split(same_flags())
        words += [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in OTHERS_LIBRARIES]
        return folder, *output_of("cmake", "--preset", "release", "-B", folder, *words, cwd=repository, env=env)

    return run


@pytest.fixture(scope="module")
def build(configure):
    def run(*choice):
        folder, status, said = configure(*choice)
        assert status == 0, said
        status, said = output_of("cmake", "--build", folder, "--parallel", "2")
        assert status == 0, said
        return folder / "bin/archec"

    return run


@pytest.fixture(scope="module")
def static(build, tmp_path_factory):
    """The program by itself, far from its build folder."""
    return shutil.copy(build(CHOSEN, "ON"), tmp_path_factory.mktemp("static"))


def plugins_of(archec, program):
    listed = archec("plugins", "--json", program=program).json["plugins"]
    return {f"{each['kind']}/{each['name']}" for each in listed}


def test_a_static_program_has_the_chosen_plugins_and_those_that_share_their_code(archec, static):
    expected = "frontend/arche backend/arche pass/check rule/unreachable-state pass/gen backend/c backend/c-tests"
    assert plugins_of(archec, static) == {*expected.split(), "reporter/text"}


@pytest.mark.parametrize("example", ["brake-by-wire", "car", "traffic"])
def test_it_gives_the_output_of_the_dynamic_one(archec, static, repository, tmp_path, example):
    def outcome(program, name):
        folder = shutil.copytree(
            repository / "examples" / example, tmp_path / name, ignore=shutil.ignore_patterns("out")
        )
        (folder / "p.yaml").write_text(PIPELINE)
        with (folder / "main.arche").open("a") as model:
            model.write(ISLAND)
        run = archec("run", "p.yaml", program=program, cwd=folder)
        return run, json.loads((folder / "out/manifest.json").read_text())["outputs"]

    run, outputs = outcome(static, "static")
    assert (run, outputs) == outcome(PROGRAM, "dynamic")
    assert run.status == 0 and "unreachable-state" in run.stdout
    assert any(each["file"].endswith(".c") for each in outputs)


def test_it_cannot_load_a_plugin_and_says_so(archec, static, write, test_plugins, tmp_path):
    status, needs = output_of("readelf", "--wide", "--dynamic", "--dyn-syms", static)
    assert status == 0 and "libstdc++" in needs
    assert not re.search(r"dlm?open|libarchec|simdjson|zstd|libz\b|pugixml|z3", needs)
    folder = test_plugins / "tripwire"
    write("main.arche", "message M")
    write("p.yaml", f"plugins: {{ paths: [{folder}] }}\nsteps: [check]\n")
    for words, env in [
        (["check", "--plugin-path", folder], {}),
        (["check"], {"ARCHEC_PLUGIN_PATH": folder}),
        (["run", "p.yaml"], {}),
    ]:
        run = archec(*words, program=static, env=env | {"TRIPWIRE": "mark"})
        assert (run.status, "this archec is static" in run.stderr) == (2, True)
    assert not (tmp_path / "mark").exists()


@pytest.mark.parametrize("step", ["verify", "sysml"])
def test_a_step_that_it_lacks_points_to_the_build(archec, static, write, step):
    write("main.arche", "message M")
    run = archec("run", write("p.yaml", f"steps: [{step}]\n"), program=static)
    assert (run.status, "add that to ARCHEC_PLUGINS" in run.stderr) == (2, True)


def test_its_lock_pins_the_program(archec, static, write, tmp_path):
    write("main.arche", "message M")
    write("p.yaml", "plugins: { lock: a.lock }\nsteps: [check]\n")
    pins = archec("lock", "p.yaml", "--json", program=static).json["pins"]
    with open(static, "rb") as program:
        assert {pin["sha256"] for pin in pins} == {hashlib.file_digest(program, "sha256").hexdigest()}
    assert archec("run", "p.yaml", program=static).status == 0
    assert archec("run", "p.yaml").status == 2


@pytest.mark.parametrize("is_static", ["ON", "OFF"])
def test_a_teams_own_plugins_are_built_with_ours(archec, build, write, tmp_path, is_static):
    chosen = "frontend/arche\ncheck, gen, text, part-list;twin-one;rule/twin-two"
    program = build(chosen, is_static, "tests/builds/extra")
    write("main.arche", "component Lamp\nsystem S { part left: Lamp; part right: Lamp }")
    assert archec("gen", "--target", "part-list", program=program).status == 0
    assert (tmp_path / "generated/part-list/parts.txt").read_text() == "left: Lamp\nright: Lamp\n"
    said = archec("check", program=program).stdout
    assert "[twin-one]: I am one" in said and "[twin-two]: I am two" in said
    assert "Version 2.5.0" in archec("plugins", "twin-two", program=program).stdout


def test_a_narrower_choice_leaves_nothing_of_the_last(archec, build):
    assert "rule/twin-one" in plugins_of(archec, build("text;twin-one", "OFF", "tests/builds/extra/twin-one"))
    assert plugins_of(archec, build("text;ci", "OFF")) == {"reporter/text", "pass/ci"}


@pytest.mark.parametrize(
    ("plugins", "extra", "words"),
    [
        ("text;chekc", "", "there is no plugin `chekc`"),
        ("off", "", "there is no plugin `off`"),
        ("rule/text", "", "there is no plugin `rule/text`"),
        ("text", "docs", "has a plugin.yaml"),
        ("text", "plugins/rules/bus-load", "both provide rule/bus-load"),
        ("text;candump", "", "CMAKE_DISABLE_FIND_PACKAGE_"),
    ],
)
def test_a_wrong_choice_is_refused(configure, plugins, extra, words):
    _, status, said = configure(plugins, "OFF", extra)
    assert status != 0 and words in said, said


def test_each_plugin_that_needs_the_log_readers_says_so(repository):
    """Otherwise a minimal build with it would lack them."""

    def symbols(*words):
        return {
            line.split()[-1] for line in subprocess.check_output(["nm", *words], text=True).splitlines() if " " in line
        }

    objects = list((BUILD / "CMakeFiles/archec-logs.dir").rglob("*.o"))
    core = symbols("--defined-only", *(BUILD / "sdk/CMakeFiles/archec-sdk.dir").rglob("*.o"))
    readers = symbols("--defined-only", "--extern-only", *objects) - core
    needing = {file.stem for file in (BUILD / "lib/archec/plugins").glob("*.so") if symbols("-Du", file) & readers}
    saying = set()
    for manifest in [*repository.glob("frontends/*/plugin.yaml"), *repository.glob("plugins/*/*/plugin.yaml")]:
        kind, name = (re.search(rf"^{key}: (\S+)", manifest.read_text(), re.MULTILINE)[1] for key in ("kind", "name"))
        if kind == "decoder" or "READS_LOGS" in manifest.with_name("CMakeLists.txt").read_text():
            saying.add(f"{kind}-{name}")
    assert needing == saying
