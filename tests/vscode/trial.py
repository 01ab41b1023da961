"""Writes and tests a model in a real editor, with the packaged extension. `make vscode-trial` runs it.

Each step goes on from the one before, and leaves a screenshot in BUILD/vscode-trial.
"""

import argparse
import json
import os
import re
import shutil
import signal
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

from editor import Editor, browsing, find_code_server, serving, until

STEPS = []


def step(take):
    STEPS.append(take)
    return take


@dataclass
class Desk:
    editor: Editor
    folder: Path
    archec: Path

    def configure(self, **settings):
        (self.folder / ".vscode").mkdir(exist_ok=True)
        named = {f"arche.{name.replace('_', '.')}": value for name, value in settings.items()}
        (self.folder / ".vscode/settings.json").write_text(json.dumps(named))

    def wrap_archec(self):
        """Has the workspace name a script as the program. It notes each start, with its process id."""
        script = self.folder / "archec.sh"
        script.write_text(f'#!/bin/sh\necho "$$ $*" >> "$0.log"\nexec "{self.archec}" "$@"\n')
        script.chmod(0o755)
        self.configure(path="./archec.sh")

    def starts(self):
        log = self.folder / "archec.sh.log"
        return log.read_text().splitlines() if log.exists() else []


@step
def highlighting_in_restricted_mode(editor, desk):
    editor.open("main.arche")
    tokens = [("component Lamp", "component"), ("component Lamp", "Lamp"), ("after 1000h", "1000"), ("/// A", "lamp")]
    until(lambda: len({editor.colour_of(*token) for token in tokens}) == len(tokens), "a colour for each kind of token")
    expect(editor.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    assert desk.starts() == []


@step
def trust_starts_the_server(editor, desk):
    editor.command("Workspaces: Manage Workspace Trust")
    editor.page.get_by_role("button", name="Trust", exact=True).click()
    until(lambda: any(" lsp " in line for line in desk.starts()), "the workspace's own program to start")
    editor.page.get_by_role("button", name="Close Modal Editor").click()


@step
def an_error_is_underlined_before_it_is_saved(editor, _desk):
    editor.replace_line(22, "    Lit -> Drak on OFF do part()")
    editor.expect_lines(".squiggly-error", [22])
    editor.go_to(22, 13)
    editor.command("Show or Focus Hover")
    expect(editor.page.locator(".monaco-hover:visible")).to_contain_text(re.compile("Drak.*Dark", re.DOTALL))


@step
def completion(editor, _desk):
    editor.replace_line(22, "    Lit -> Da on OFF do part()")
    editor.go_to(22, 14)
    editor.command("Trigger Suggest")
    expect(editor.page.locator(".suggest-widget .monaco-list-row.focused")).to_contain_text("Dark")


@step
def hover(editor, _desk):
    editor.keys.press("Enter")
    expect(editor.line("Lit -> Dark on OFF")).to_be_visible()
    editor.expect_lines(".squiggly-error", [])
    editor.go_to(28, 15)
    editor.command("Show or Focus Hover")
    expect(editor.page.locator(".monaco-hover:visible")).to_contain_text("A lamp that a switch turns on and off.")


@step
def definition_and_formatting(editor, desk):
    editor.keys.press("Escape")
    editor.go_to(28, 15)
    editor.keys.press("F12")
    expect(editor.page.locator(".statusbar")).to_contain_text("Ln 8, Col 11")
    editor.replace_line(21, "Dark->Lit   on ON do greet ( )   // kept")
    editor.command("Format Document")
    expect(editor.line("Dark -> Lit on ON do greet() // kept")).to_be_visible()
    editor.keys.press("Control+s")
    until(lambda: "\n    Dark -> Lit on ON do greet() // kept\n" in (desk.folder / "main.arche").read_text(), "a save")


@step
def a_rule_of_ones_own_at_a_chosen_level(editor, desk):
    rules = desk.archec.parents[1] / "tests/test-plugins/unruly"
    desk.configure(path="./archec.sh", pluginPaths=[str(rules)], server_arguments=["--deny=hint"])
    editor.command("Problems: Focus on Problems View")
    expect(editor.page.locator(".markers-panel")).to_contain_text("unruly")


@step
def a_server_that_dies_is_started_again(editor, desk):
    def servers():
        return [int(line.split()[0]) for line in desk.starts() if " lsp " in line]

    before = servers()
    os.kill(before[-1], signal.SIGKILL)
    until(lambda: len(servers()) > len(before), "another server")
    desk.configure(path="./archec.sh")
    until(lambda: len(servers()) == len(before) + 3, "a server without the rule")  # One start is only to try it.
    expect(editor.page.locator(".markers-panel")).not_to_contain_text("unruly")
    until(lambda: sum(Path("/proc", str(server)).exists() for server in servers()) == 1, "all but one server to end")
    editor.command("View: Toggle Panel Visibility")


@step
def a_pass_and_a_failure_at_its_line(editor, _desk):
    editor.open("cases.arche")
    editor.command("Testing: Focus on Test Explorer View")
    editor.expand("main.arche")
    editor.expand("TP-LAMP")
    editor.expect_lines(".testing-run-glyph", [4, 8])
    editor.expect_state("TC-LIGHTS", "Not yet run")
    editor.command("Test: Run All Tests")
    editor.expect_state("TC-LIGHTS", "Passed")
    editor.expect_state("TC-WRONG", "Failed")
    editor.expect_lines(".test-error-content-widget", [10])
    expect(editor.pane.locator(".test-error-content-widget")).to_contain_text("expected `lamp in Lit`")


@step
def coverage_at_each_function_state_transition_and_link(editor, _desk):
    editor.open("main.arche")
    editor.command("Test: Run All Tests with Coverage")
    editor.expect_lines(".coverage-deco-gutter.coverage-deco-hit", [13, 17, 18, 21, 30])
    editor.expect_lines(".coverage-deco-gutter.coverage-deco-miss", [14, 19, 22, 23, 31])


@step
def a_case_is_mended_and_another_written(editor, _desk):
    editor.open("cases.arche")
    editor.replace_line(10, "    expect lamp in Dark")
    editor.replace_line(2, "case TC-NEW { expect spare in Dark }")
    editor.command("Test: Run All Tests")  # It saves first.
    for label in ("TC-WRONG", "TC-NEW", "main.arche"):
        editor.expect_state(label, "Passed")


@step
def a_changed_import_outdates_the_verdicts(editor, desk):
    expect(editor.test_row("TC-NEW")).not_to_have_attribute("aria-label", re.compile("outdated"))
    sheet = desk.folder / "needs.csv"
    sheet.write_text(sheet.read_text().replace("It lasts", "It lasts long"))
    expect(editor.test_row("TC-NEW")).to_have_attribute("aria-label", re.compile("outdated"))


@step
def an_unsaved_spreadsheet_is_checked_and_renamed_in(editor, desk):
    editor.open("prices.csv")
    editor.open("needs.csv")
    editor.go_to(2)
    editor.keys.insert_text("R0,A new row,never lamp in Nowhere\n")
    editor.expect_lines(".squiggly-error", [2])
    editor.replace_line(2, "R0,A new row,never lamp in Worn")
    editor.expect_lines(".squiggly-error", [])
    editor.open("main.arche")
    editor.go_to(19, 12)
    editor.keys.press("F2")
    expect(editor.page.locator(".rename-box input")).to_be_focused()
    editor.page.locator(".rename-box input").fill("Spent")
    editor.keys.press("Enter")
    rows = ["R0,A new row,never lamp in Spent", "R1,It lasts long,never spare in Spent"]
    until(lambda: (desk.folder / "needs.csv").read_text().splitlines()[1:] == rows, "both rows to be renamed")


@step
def a_spreadsheet_that_no_model_imports_is_left_alone(editor, _desk):
    editor.open("prices.csv")
    expect(editor.line("Bulb,2")).to_be_visible()
    editor.page.wait_for_timeout(1000)  # Nothing shows that the server has nothing to say.
    assert editor.lines_with("[class*=squiggly]") == []
    editor.open("cases.arche")


@step
def a_broken_model_passes_nothing(editor, _desk):
    editor.replace_line(2, "case TC-NEW { expect spare in Nowhere }")
    editor.command("Test: Run All Tests")
    for label in ("TC-LIGHTS", "TC-WRONG", "TC-NEW", "main.arche"):
        editor.expect_state(label, "Errored")


@step
def cancelling_ends_archec(editor, desk):
    desk.configure(path="./archec.sh", test_arguments=["--max-steps=1000000000000"])
    editor.replace_line(2, "case TC-NEW { every 1us do send(lamp.switch, OFF()); wait 1000h }")
    editor.keys.press("Control+s")
    editor.page.wait_for_timeout(2000)  # Nothing shows that the editor has read the settings.
    editor.command("Test: Run All Tests")
    started = until(lambda: [line for line in desk.starts() if "=1000000000000" in line], "the long run")
    editor.expect_state("TC-NEW", "Running")
    editor.command("Test: Cancel Test Run")
    editor.expect_state("TC-NEW", "Skipped")
    editor.expect_state("TC-LIGHTS", "Skipped")
    until(lambda: not Path("/proc", started[0].split()[0]).exists(), "archec to end")


@step
def each_of_two_systems_has_its_cases(editor, _desk):
    editor.replace_line(2, "system Bench { part probe: Lamp }; case TC-BENCH { expect probe in Dark }")
    editor.command("Test: Run All Tests")
    for label in ("Room", "Bench", "main.arche"):
        editor.expect_state(label, "Passed")
    editor.expand("Bench")
    editor.expect_state("TC-BENCH", "Passed")


@step
def a_missing_archec_is_explained_and_passes_nothing(editor, desk):
    desk.configure(path="no-such-archec")
    expect(editor.page.locator(".notifications-toasts")).to_contain_text("no-such-archec is not on the PATH")
    editor.command("Test: Run All Tests")
    for label in ("TC-BENCH", "Room", "main.arche"):
        editor.expect_state(label, "Errored")


def take_steps(desk, shots):
    for number, take in enumerate(STEPS, 1):
        try:
            take(desk.editor, desk)
        finally:
            desk.editor.page.screenshot(path=shots / f"{number:02}-{take.__name__}.png", animations="disabled")
        print("ok", take.__name__.replace("_", " "), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default="build", help="holds bin/archec and arche.vsix")
    build = parser.parse_args().build.resolve()
    shots = build / "vscode-trial"
    shutil.rmtree(shots, ignore_errors=True)
    archec = build / "bin/archec"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(shutil.copytree(Path(__file__).parent / "workspace", Path(scratch, "lamp")))
        desk = Desk(None, folder, archec)
        desk.wrap_archec()
        settings = {"testing.automaticallyOpenTestResults": "neverOpen", "testing.automaticallyOpenPeekView": "never"}
        with (
            serving(find_code_server(build), build / "arche.vsix", Path(scratch, "home"), settings) as server,
            browsing(*server, folder) as desk.editor,
        ):
            take_steps(desk, shots)
    print(f"The screenshots are in {shots}")


if __name__ == "__main__":
    main()
