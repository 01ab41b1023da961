import pytest

# A hint, a warning of a rule, and a warning of reading.
MODEL = """message SPEED { value: u8 unit "km/h" }
component Pump { states {
  state Idle
  state Island
} }
property R1: SPEED.value < 90mph
"""
FOUND = {"deadlock-state": "hint", "unreachable-state": "warning", "unit-mismatch": "warning"}


@pytest.fixture(autouse=True)
def model(write):
    write("main.arche", MODEL)


def severities(run):
    return {found["code"]: found["severity"] for found in run.diagnostics}


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("", {}),
        ("--deny warning", {"unreachable-state": "error", "unit-mismatch": "error"}),
        ("--deny hint", dict.fromkeys(FOUND, "error")),
        ("--rules deadlock-state=error", {"deadlock-state": "error"}),
        (
            "--rules unit-mismatch=off --rules unreachable-state=hint",
            {"unit-mismatch": None, "unreachable-state": "hint"},
        ),
        ("--deny warning --rules unreachable-state=hint", {"unreachable-state": "hint", "unit-mismatch": "error"}),
    ],
)
def test_levels(archec, flags, changes):
    run = archec("check", "--json", *flags.split())
    expected = {code: level for code, level in (FOUND | changes).items() if level}
    assert list(severities(run).items()) == list(expected.items())
    assert run.status == ("error" in expected.values())


@pytest.mark.parametrize(
    ("setting", "code", "mend"),
    [("deadlock-sate: off", "unknown-rule", "`deadlock-state`"), ("bus-load: warnig", "bad-value", "`warning`")],
)
def test_a_misspelling_is_reported_before_anything_runs(archec, write, setting, code, mend):
    write("pipeline.yaml", f"model: main.arche\nsteps:\n  - check\n  - check:\n      rules:\n        {setting}\n")
    run = archec("run", "pipeline.yaml", "--json")
    [found] = run.diagnostics
    assert (run.status, found["code"], found["file"], found["line"]) == (2, code, "pipeline.yaml", 6)
    assert mend in found["mend"]


def test_deny_fails_on_a_warning_that_an_earlier_step_reported(archec, write):
    write("empty.log", "(0.0) can0 001#00\n")
    steps = "[decode: { logs: [empty.log] }, check: { %s rules: { unreachable-state: off } }]"
    for deny, status, levels in [("", 0, ["warning"]), ("deny: warning,", 1, ["warning", "error"])]:
        write("pipeline.yaml", f"model: main.arche\nsteps: {steps % deny}\n")
        run = archec("run", "pipeline.yaml", "--json")
        assert run.status == status
        assert [found["severity"] for found in run.diagnostics if found["code"] == "unit-mismatch"] == levels


def test_errors_of_reading_stay_errors_and_stop_the_rules(archec, write):
    write("main.arche", MODEL + "type Empty = u8 in 5..1 // archec: allow out-of-range\n")
    run = archec("check", "--json", "--rules", "out-of-range=off")
    assert run.status == 1
    assert severities(run) == {"unit-mismatch": "warning", "out-of-range": "error"}
    assert run.results["rules"]["verdict"] == "skip"
    assert "did not run" in archec("check").stdout


def test_every_system_is_checked_and_shared_findings_come_once(archec, write):
    parts = "message A\nmessage B\ncomponent S { out p sends A }\ncomponent R { in p receives B }\n"
    write(
        "main.arche", MODEL + parts + "system One { part s: S }\nsystem Two { part s: S; part r: R; link s.p -> r.p }"
    )
    assert archec("check", "--json").codes == [*FOUND, "link-mismatch"]
    assert archec("check", "--json", "--system", "One").codes == [*FOUND]


def run_only(archec, write, plugins, options="{}"):
    only = f"plugins: {{ only: [arche, check, text, json, {plugins}] }}"
    write("pipeline.yaml", f"model: main.arche\n{only}\nsteps: [check: {options}]\n")
    return archec("run", "pipeline.yaml", "--json")


def test_no_rule_at_all_is_a_warning(archec, write):
    assert severities(run_only(archec, write, "dbc")) == {"no-rules": "warning", "unit-mismatch": "warning"}


def test_a_rule_that_is_left_out_may_be_turned_off_or_allowed_but_not_given_a_level(archec, write):
    write("main.arche", MODEL + "// archec: allow bus-load\n")
    run = run_only(archec, write, "unreachable-state", "{ rules: { bus-load: off } }")
    assert (run.status, run.codes) == (0, ["unreachable-state", "unit-mismatch"])
    run = run_only(archec, write, "unreachable-state", "{ rules: { bus-load: error } }")
    assert (run.status, run.codes[0]) == (2, "plugin-not-allowed")


def test_a_rule_that_throws_is_named_and_the_others_still_run(archec, test_plugins):
    run = archec("check", "--json", "--plugin-path", test_plugins / "survey", "--rules", "survey=off")
    assert run.status == 2
    assert severities(run) == FOUND | {"plugin-failed": "error"}
    assert "`throwing` failed: out of order" in run.stdout


def test_a_rule_that_is_off_is_not_loaded(archec):
    loaded = archec("check", "--rules", "bus-load=off", env={"LD_DEBUG": "files"}).stderr
    assert "rule-duplicate-id.so" in loaded
    assert "rule-bus-load.so" not in loaded
