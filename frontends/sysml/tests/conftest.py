"""Runs SysML texts as users do: by themselves, or imported into Arche."""

import pytest


class Sysml:
    def __init__(self, archec, write, folder):
        self.archec, self.write, self.folder = archec, write, folder

    def run(self, command, text, arche=None, *flags):
        """`text` is the body of a package. With `arche`, that is the model, and imports it."""
        self.write("model.sysml", f"package P {{\n{text}\n}}\n")
        self.write("main.arche", f'import "model.sysml"\n{arche}\n')
        done = self.archec(command, "model.sysml" if arche is None else "main.arche", "--json", *flags)
        assert [found for found in done.diagnostics if found["severity"] == "error"] == []
        return done

    def verdicts(self, text, arche=None, *flags):
        return {name: result["verdict"] for name, result in self.run("verify", text, arche, *flags).results.items()}

    def passes(self, text, lines):
        """Runs the lines as one case."""
        result = self.run("test", text, f"case C {{\n{lines}\n}}").results["C"]
        assert result["verdict"] == "pass", result["message"]

    def losses(self, text):
        found = self.run("check", text).diagnostics
        return [each["message"] for each in found if each["code"] in ("skipped", "kept-as-words")]

    def as_arche(self, text):
        self.run("gen", text, None, "--target", "arche", "-o", "out")
        return (self.folder / "out" / "arche" / "main.arche").read_text()


@pytest.fixture
def sysml(archec, write, tmp_path):
    return Sysml(archec, write, tmp_path)
