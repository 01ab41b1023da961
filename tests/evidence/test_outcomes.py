"""What the evidence says when things go wrong. The build is real; its bench is a stand-in with the same objects."""

import json
import os
import re
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from archec_fixtures import BUILD
from installing import attempt, same_flags, succeed

OURS, THEIRS = "plugins/reporters/text", "extra/rule-house/marks"
EXTRA = {
    "rule/plugin.yaml": "kind: rule\nname: house\nsummary: Finds nothing\n",
    "rule/help.md": "Finds nothing.\n",
    "rule/CMakeLists.txt": """project(house VERSION 2.3.4 LANGUAGES CXX)
add_library(house-helper STATIC helper.cpp)
archec_add_plugin(SOURCES rule.cpp LIBRARIES house-helper)
""",
    "rule/helper.cpp": "int helper() { return 1; }\n",
    "rule/rule.cpp": """#include "../vendor/tiny.h"
#include <archec/rule.hpp>
namespace {
class House final : public archec::Rule {
  void check(const archec::System&, archec::Lint&) const override {}
};
} // namespace
ARCHEC_PLUGIN(House)
""",
    "vendor/tiny.h": "// A library that no package owns.\n",
}


@pytest.fixture(scope="module")
def extra(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extra")
    for name, text in EXTRA.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder / "rule"


@pytest.fixture(scope="module")
def build(repository, extra):
    settings = ("BUILD=build-evidence-extra", "PLUGINS=text;house", f"EXTRA_PLUGINS={extra}")
    succeed("make", "shipped", *settings, f"CMAKE_FLAGS={same_flags()}", cwd=repository)
    return repository / "build-evidence-extra"


@pytest.fixture
def bench(build, tmp_path):
    folder = tmp_path / "a bench"
    description = (build / "packaging/build.ini").read_text()
    for file in re.findall(rf"{re.escape(str(build))}/([^;\n]+)", description):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(build / file, folder / file)
    (folder / "packaging").mkdir()
    description = description.replace(str(build), str(folder)).replace("has-tests = 0", "has-tests = 1")
    (folder / "packaging/build.ini").write_text(description)
    return folder


@pytest.fixture
def evidence(build, bench, repository):
    """`evidence({entry: command})` gives the bench those tests, and runs the script over an older report."""

    def run(entries, *flags):
        lines = [f"add_test({name} {command})\n" for name, command in entries.items()]
        lines += [f"set_tests_properties({name} PROPERTIES SKIP_RETURN_CODE 77)\n" for name in entries]
        (bench / "CTestTestfile.cmake").write_text("".join(lines))
        (build / "evidence").mkdir(exist_ok=True)
        for name in ("report.md", "results.xml", "components.cdx.json"):
            (build / "evidence" / name).write_text("stale")
        done = attempt("python3", "-B", "-m", "evidence", build, "--bench", bench, *flags, cwd=repository / "packaging")
        done.files = {file.name: file.read_text() for file in (build / "evidence").iterdir()}
        assert "stale" not in done.files.values() and "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def pytest_of(write):
    return lambda text: f'"{BUILD}/pytest" "{write("test_it.py", text)}"'


def verdict(done):
    return done.returncode, done.files["report.md"].splitlines()[0].rpartition(" ")[2]


def row(done, plugin):
    return next(line for line in done.files["report.md"].splitlines() if line.startswith(f"| `{plugin}` |"))


def not_passed(done):
    cases = xml.fromstring(done.files["results.xml"]).iter("testcase")
    return [(case.get("classname"), child.tag) for case in cases for child in case]


def test_all_pass_and_no_other_test_runs(evidence, extra):
    others = {"plugins/reporters/text-table": "false", "extra/rule-household/marks": "false", "sdk/base": "false"}
    done = evidence({OURS: "true", THEIRS: "true"} | others)
    assert (verdict(done), not_passed(done)) == ((0, "PASSED"), [])
    assert "| `2.3.4` | passed | `extra/rule-house/marks`: 1 passed |" in row(done, "rule-house")
    assert "| Source of rule-house | **of no known commit**" in done.files["report.md"]
    components = {each["name"]: each for each in json.loads(done.files["components.cdx.json"])["components"]}
    assert "purl" not in components[str(extra.parent / "vendor")]
    assert "hashes" in components["rule-house"] and "licenses" not in components["rule-house"]


def test_a_failed_test(evidence, pytest_of):
    tests = pytest_of("def test_good(): pass\ndef test_bad(): assert 0, '<b>`a` | b</b>\\n# PASSED'")
    done = evidence({OURS: tests, THEIRS: "true"})
    assert (verdict(done), not_passed(done)) == ((1, "FAILED"), [("reporter-text", "failure")])
    assert f"| **FAILED** | `{OURS}`: 1 FAILED, 1 passed |" in row(done, "reporter-text")
    assert "test_bad` `` AssertionError: <b>`a` | b</b> # PASSED" in done.files["report.md"]


def test_a_missing_test_program_and_a_crash_after_the_last_test(evidence, pytest_of):
    tests = pytest_of("import atexit, os\natexit.register(os.abort)\ndef test_good(): pass")
    done = evidence({OURS: tests, THEIRS: "/no/such/program"})
    assert verdict(done) == (1, "FAILED")
    assert not_passed(done) == [("reporter-text", "failure"), ("rule-house", "failure")]


def test_skipped_tests(evidence, pytest_of):
    tests = pytest_of("import pytest\ndef test_good(): pass\ndef test_far(): pytest.skip('no board')")
    done = evidence({OURS: tests, THEIRS: 'sh -c "exit 77"'})
    assert verdict(done) == (0, "INCOMPLETE")
    assert not_passed(done) == [("reporter-text", "skipped"), ("rule-house", "skipped")]
    assert "**INCOMPLETE**" in row(done, "reporter-text") and "**INCOMPLETE**" in row(done, "rule-house")
    assert "test_far`: `no board`" in done.files["report.md"].partition("## What was NOT tested")[2]


def test_a_plugin_with_no_tests(evidence):
    done = evidence({OURS: "true"}, "--fail-on", "incomplete")
    assert (verdict(done), not_passed(done)) == ((1, "INCOMPLETE"), [("rule-house", "skipped")])
    assert "**NOT TESTED**" in row(done, "rule-house")
    assert "- The plugin `rule-house`: it has no tests." in done.files["report.md"]


def test_a_bench_with_other_code(evidence, bench):
    changed = [next(bench.rglob(pattern)) for pattern in ("sdk/**/*.o", "reporter-text.dir/**/*.o", "helper.cpp.o")]
    for file in changed:
        file.write_bytes(file.read_bytes()[:-1] + b"\x01")
        os.utime(file, (0, 0))
    done = evidence({OURS: "true", THEIRS: "true"})
    assert verdict(done) == (1, "FAILED")
    assert not_passed(done).count(("object files", "failure")) == 3
    assert all(f"`{file.relative_to(bench)}`" in done.files["report.md"] for file in changed)
    assert "**NOT TESTED**" in row(done, "reporter-text")


def test_a_bench_that_was_not_linked_again(evidence, bench):
    os.utime(bench / "lib/archec/plugins/reporter-text.so", (0, 0))
    done = evidence({OURS: "true", THEIRS: "true"})
    assert (done.returncode, done.files) == (2, {}) and "reporter-text.so is older than" in done.stderr


def test_a_bench_that_changes_under_the_tests(evidence, bench):
    done = evidence({OURS: f'cp /bin/true "{bench}/lib/libarchec.so"', THEIRS: "true"})
    assert (done.returncode, done.files) == (2, {}) and "was built again while the tests ran" in done.stderr


def test_no_report_survives_a_build_that_fails(build, extra, repository):
    report = Path(build, "evidence/report.md")
    report.parent.mkdir(exist_ok=True)
    (extra / "helper.cpp").write_text("not C++")
    try:
        for command in (
            ("cmake", "--build", build, "--target", "evidence"),
            ("make", "evidence", f"BUILD={build}"),
            ("make", "evidence", f"BUILD={build}", "PLUGINS=no-such-plugin"),
        ):
            report.write_text("stale")
            assert attempt(*command, cwd=repository).returncode != 0
            assert not report.exists()
    finally:
        (extra / "helper.cpp").write_text(EXTRA["rule/helper.cpp"])
