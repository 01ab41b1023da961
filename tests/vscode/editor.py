"""code-server with the extension installed, in Chromium. Neither reaches anything but the other."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CODE_SERVER_VERSION = "4.114.0"
PATIENCE_SECONDS = 60
QUIET_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "workbench.enableExperiments": False,
    "json.schemaDownload.enable": False,
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "security.workspace.trust.startupPrompt": "never",
    "files.autoSave": "off",
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
}
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_code_server(build):
    """The one in the conda environment that ARCHEC_CODE_SERVER names, or else one that is fetched into the build."""
    prefix = Path(os.environ.get("ARCHEC_CODE_SERVER") or build / "code-server")
    if "ARCHEC_CODE_SERVER" not in os.environ and not (prefix / "bin/code-server").exists():
        if not shutil.which("micromamba"):
            raise SystemExit("Fetching code-server takes micromamba. Or give its folder in ARCHEC_CODE_SERVER.")
        fetch = ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge"]
        subprocess.run([*fetch, f"code-server={CODE_SERVER_VERSION}"], check=True)
    return prefix / "bin/code-server"


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return found


@contextmanager
def serving(program, vsix, home, settings):
    """Gives its address and password. All that it keeps is under `home`."""
    (home / "data/User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(QUIET_SETTINGS | settings))
    password = secrets.token_hex(16)
    env = {
        "HOME": str(home),
        "PATH": f"{program.parent}:/usr/bin:/bin",
        "PASSWORD": password,
        "EXTENSIONS_GALLERY": "{}",
    }
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True)
    log = home / "code-server.log"
    with log.open("w") as out:
        command += ["--bind-addr", "127.0.0.1:0", "--auth", "password", "--disable-proxy"]
        server = subprocess.Popen(command, env=env, stdout=out, stderr=out, start_new_session=True)
    try:
        yield until(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()), "code-server")[0], password
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


@contextmanager
def browsing(address, password, folder):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
        page = browser.new_page(viewport={"width": 1500, "height": 1000})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.request.post(f"{address}/login", form={"password": password})
        page.goto(f"{address}/?folder={folder}")
        expect(page.locator(".explorer-folders-view .monaco-list-row").first).to_be_visible()
        yield Editor(page)
        browser.close()


class Editor:
    """What a user does and sees."""

    def __init__(self, page):
        self.page = page
        self.keys = page.keyboard
        self.pane = page.locator(".part.editor .editor-instance > .monaco-editor").first

    def pick(self, typed, shown):
        """Takes the entry of the quick input that has the text `shown`."""
        self.keys.press("F1")
        self.page.locator(".quick-input-box input").fill(typed)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=shown).first.click()

    def command(self, title):
        self.pick(f">{title}", title)

    def open(self, name):
        self.pick(name, name)
        expect(self.page.locator(".tab.active")).to_contain_text(name)

    def go_to(self, line, column=1):
        self.pick(f":{line}:{column}", f"line {line}")

    def line(self, text):
        return self.pane.locator(".view-line", has_text=re.compile(r"\s".join(map(re.escape, text.split(" "))))).first

    def colour_of(self, line, word):
        token = self.line(line).locator("span > span", has_text=word).first
        return token.evaluate("token => getComputedStyle(token).color")

    def lines_with(self, selector):
        """The numbers of the lines at whose height the editor shows such an element."""
        return self.pane.evaluate(
            """(pane, selector) => {
              const middle = (of) => (of.getBoundingClientRect().top + of.getBoundingClientRect().bottom) / 2;
              const marks = [...pane.querySelectorAll(selector)].map(middle);
              return [...pane.querySelectorAll(".line-numbers")]
                .filter((number) => marks.some((y) => Math.abs(y - middle(number)) < 9))
                .map((number) => Number(number.textContent)).sort((a, b) => a - b);
            }""",
            selector,
        )

    def test_row(self, label):
        return self.page.locator(".test-explorer .monaco-list-row", has_text=label).first

    def expect_state(self, label, state):
        expect(self.test_row(label)).to_have_attribute("aria-label", re.compile(rf"\({state}\)"))

    def expect_lines(self, selector, numbers):
        until(lambda: self.lines_with(selector) == numbers, f"{selector} at just the lines {numbers}")

    def expand(self, label):
        if self.test_row(label).get_attribute("aria-expanded") == "false":
            self.test_row(label).locator(".monaco-tl-twistie").click()

    def replace_line(self, number, text):
        self.go_to(number)
        self.keys.press("Shift+End")
        self.keys.insert_text(text)
