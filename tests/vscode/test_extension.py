"""The VS Code extension, without an editor: its own tests, and its package. `trial.py` tries it in one."""

import json
import os
import re
import subprocess
import zipfile

import pytest


@pytest.fixture
def script(repository, program):
    def run(*words):
        done = subprocess.run(
            [repository / ".ci/vscode", *words],
            env=os.environ | {"ARCHEC": str(program)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


def test_its_logic_and_its_grammar(script):
    counts = dict(re.findall(r"(?m)^\W+ (tests|pass) (\d+)$", script("test")))
    assert int(counts["pass"]) == int(counts["tests"]) > 0


def test_it_packages_to_a_vsix_with_all_that_its_manifest_names(script, archec, tmp_path):
    script("package", "--out", tmp_path / "arche.vsix")
    with zipfile.ZipFile(tmp_path / "arche.vsix") as package:
        files = {name.removeprefix("extension/"): package.read(name).decode() for name in package.namelist()}
    manifest = json.loads(files["package.json"])
    (language,), (grammar,) = manifest["contributes"]["languages"], manifest["contributes"]["grammars"]
    for path in (manifest["main"], language["configuration"], grammar["path"]):
        assert files[path.removeprefix("./")]
    assert manifest["version"] in archec("--version").stdout.split()
    assert "vscode-languageclient" in files["dist/NOTICES.txt"]
    assert not [name for name in files if "node_modules" in name or name.endswith(".ts")]
    assert not re.search(r'require\("vscode-', files["dist/extension.js"])


def test_the_lock_file_works_with_any_registry(repository):
    packages = json.loads((repository / "frontends/arche/vscode/package-lock.json").read_text())["packages"]
    assert [
        name for name, package in packages.items() if name and ("resolved" in package or "integrity" not in package)
    ] == []
