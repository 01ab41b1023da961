"""A pass that stands for other commands: the probe's `both`, which is `print` and then `shout`."""

import pytest


def test_each_step_gets_its_defaults_and_what_its_alias_fixes(probe):
    run = probe("both", "--json")
    assert (run.status, run.json["stats"]) == (0, {"lines": 1})
    assert [run.results[name]["message"] for name in ("count 0", "colour 0")] == ["3", "red"]


def test_its_steps_are_counted_among_a_pipelines(probe, write):
    write("p.yaml", "steps:\n  - both: { fail-on: pass }\n  - find\n")
    run = probe("run", "p.yaml", "--json")
    assert (run.status, run.codes, run.diagnostics[0]["line"]) == (1, ["fail-on"], 2)
    assert run.results["step 3 find"]["message"] == "did not run, because step 2 (`shout`) failed"


def test_it_takes_no_option_of_its_steps(probe):
    assert probe("both", "--lines", "2", "--json").codes == ["unknown-option"]


def test_plugins_names_its_steps(probe):
    assert "Steps: print and shout" in probe("plugins", "both").stdout
    assert probe("plugins", "both", "--json").json["plugins"][0]["steps"] == ["print", "shout"]


@pytest.mark.parametrize(
    ("step", "code"), [("nosuc", "missing-plugin"), ("both ", "bad-plugin"), ("judge", "bad-plugin")]
)
def test_a_step_that_cannot_run_stops_all(archec, write, test_plugins, step, code):
    plugin = (test_plugins / "probe/pass-echo.so").read_bytes()
    write("mine/probe.so", plugin.replace(b"[print, shout]", f"[print, {step}]".encode()))
    run = archec("both", "--plugin-path", "mine", "--json")
    assert (run.status, run.codes, run.json["stats"]) == (2, [code], {})
    assert f"`{step.strip()}`" in run.diagnostics[0]["message"]
