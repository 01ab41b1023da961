"""Makes a test of each `tests/*.arche` in a plugin's folder, whose comments mark what `archec check` must find:

    state Island    // expect: warning unreachable-state, hint deadlock-state

The findings must be exactly the marked ones, for every code that the file marks or that is the plugin's name. An error
of any other code fails the test too.
"""

import re
from collections import Counter

import pytest
from archec_fixtures import run_archec

MARK = re.compile(r"//\s*expect:(.*)")
FINDING = re.compile(r"\s*(error|warning|hint)\s+([a-z0-9-]+)\s*")


def marked_findings(path):
    marked = Counter()
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        mark = MARK.search(line.decode(errors="replace"))
        for words in mark[1].split(",") if mark else []:
            finding = FINDING.fullmatch(words)
            if not finding:
                pytest.fail(f"{path.name}:{number}: a mark is `SEVERITY CODE`, not `{words.strip()}`", pytrace=False)
            marked[path.name, number, finding[1], finding[2]] += 1
    return marked


def differences(marked, diagnostics, plugin):
    """A line for each finding that is missing or unexpected."""
    codes = {code for *_, code in marked} | {plugin}
    missing = marked.copy()
    lines = []
    for found in diagnostics:
        key = (found["file"], found["line"], found["severity"], found["code"])
        if missing[key] > 0:
            missing[key] -= 1
        elif found["code"] in codes or found["severity"] == "error":
            lines.append("{}:{}: unexpected {} {}: {}".format(*key, found["message"]))
    return lines + ["{}:{}: missing {} {}".format(*key) for key in missing.elements()]


class MarkedModel(pytest.Item):
    def runtest(self):
        marked = marked_findings(self.path)
        run = run_archec("check", self.path.name, "--json", cwd=self.path.parent)
        if lines := differences(marked, run.diagnostics, plugin=self.path.parents[1].name):
            pytest.fail("\n".join(lines), pytrace=False)
        expected_status = 1 if any(severity == "error" for _, _, severity, _ in marked) else 0
        assert run.status == expected_status, f"the exit status is {run.status}, not {expected_status}"

    def reportinfo(self):
        return self.path, 0, self.path.name


class MarkedFile(pytest.File):
    def collect(self):
        yield MarkedModel.from_parent(self, name="marks")


def pytest_collect_file(file_path, parent):
    in_plugin = file_path.parent.name == "tests" and (file_path.parents[1] / "plugin.yaml").exists()
    return MarkedFile.from_parent(parent, path=file_path) if in_plugin and file_path.suffix == ".arche" else None
