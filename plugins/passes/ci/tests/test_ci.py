"""`archec ci` is the pipeline of check, verify and test."""

import shutil
from xml.etree import ElementTree

import pytest
from archec_fixtures import BUILD
from simulating import verdicts

LAMP = """const DELAY = 10ms
component Lamp { states { state On; state Off; On -> Off after DELAY; Off -> On after DELAY } }
system S { part lamp: Lamp }
property DARKENS: rises(lamp in On) leads to lamp in Off within 50ms
case BLINKS { within 15ms expect lamp in Off }
"""
BROKEN = LAMP + "property TYPO: never lamp in Of\n"


def passes_run(run):
    return run.stdout.splitlines()[-1].split(":")[0]


@pytest.mark.parametrize("model", [LAMP, BROKEN, LAMP.replace("15ms", "5ms"), LAMP.replace("50ms", "5ms")])
def test_it_gives_what_the_three_steps_give(archec, write, model):
    write("main.arche", model)
    write("three.yaml", "steps: [check, verify, test]\n")
    write("one.yaml", "steps: [ci]\n")

    def found(*words):
        run = archec(*words, "--json")
        return run.status, run.codes, verdicts(run)

    assert found("ci") == found("run", "one.yaml") == found("run", "three.yaml")


def test_a_good_model_goes_through_all_three(archec, write):
    write("lamp.arche", LAMP)
    run = archec("ci", "lamp.arche")
    assert (run.status, passes_run(run)) == (0, "check, verify, test")
    assert "PASS BLINKS" in run.stdout


def test_a_failed_step_skips_the_rest_and_reports_are_written(archec, write, tmp_path):
    write("main.arche", BROKEN)
    run = archec("ci", "--json", "--junit", "ci.xml")
    assert (run.status, run.codes) == (1, ["unresolved"])
    assert verdicts(run) == {"rules": "skip", "step 2 verify": "skip", "step 3 test": "skip"}
    assert ElementTree.parse(tmp_path / "ci.xml").getroot().get("failures") == "1"


def test_the_shared_flags_reach_every_step(archec, write):
    write("main.arche", LAMP)
    slow = archec("ci", "--define", "DELAY=20ms", "--json")
    assert (slow.status, verdicts(slow)["BLINKS"]) == (1, "fail")
    strict = archec("ci", "--fail-on", "pass", "--json")
    assert (strict.status, set(strict.codes)) == (1, {"fail-on"})


def test_in_a_pipeline_it_may_go_on_and_the_model_is_read_once(archec, write):
    write("main.arche", BROKEN)
    write("p.yaml", "steps:\n  - ci: { continue-on-error: true }\n")
    run = archec("run", "p.yaml")
    assert (run.status, passes_run(run), run.stdout.count("error[unresolved]")) == (1, "check, verify, test", 1)


def test_a_missing_plugin_is_named_and_nothing_runs(archec, write, tmp_path):
    for folder in ("bin", "lib"):
        shutil.copytree(BUILD / folder, tmp_path / "copy" / folder)
    (tmp_path / "copy/lib/archec/plugins/pass-verify.so").unlink()
    write("main.arche", LAMP)
    run = archec("ci", "--json", program=tmp_path / "copy/bin/archec")
    assert (run.status, run.codes, run.results) == (2, ["missing-plugin"], {})
    assert "`verify`" in run.diagnostics[0]["message"]


def test_a_pipeline_must_allow_each_of_its_plugins(archec, write):
    write("main.arche", LAMP)
    write("p.yaml", "plugins: { only: [arche, ci, check, verify, text] }\nsteps: [ci]\n")
    run = archec("run", "p.yaml")
    assert run.status == 2
    assert "`ci` needs the plugin `pass/test`" in run.stderr
