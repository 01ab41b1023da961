"""For tests that build, install and use archec as a user does."""

import json
import os
import re
import shlex
import shutil
import subprocess

from archec_fixtures import BUILD

# Nothing in it leads to the source or to a build: no PYTHONPATH, no MAKEFLAGS, no ARCHEC_BUILD.
USER = {
    name: value
    for name, value in os.environ.items()
    if name in ("PATH", "HOME", "TMPDIR", "CCACHE_DIR", "XDG_CACHE_HOME")
}
USER["LANG"] = "C.UTF-8"


def attempt(*command, cwd=None, env=None):
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, env=USER | (env or {}), capture_output=True, text=True, check=False)


def succeed(*command, cwd=None, env=None):
    """Gives its standard output."""
    done = attempt(*command, cwd=cwd, env=env)
    assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stdout[-8000:]}{done.stderr[-8000:]}"
    return done.stdout


def same_flags():
    """For CMAKE_FLAGS: another build then compiles as this one did, and finds its objects in the compiler's cache."""
    names = (
        "ARCHEC_BUNDLE:",
        "ARCHEC_WERROR:",
        "CMAKE_BUILD_TYPE:",
        "CMAKE_CXX_FLAGS:",
        "CMAKE_CXX_FLAGS_DEBUG:",
        "CMAKE_CXX_FLAGS_RELEASE:",
    )
    cache = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return shlex.join(f"-D{line}" for line in cache if line.startswith(names))


def run_example(prefix, name, folder):
    """Runs a copy of an installed example, and gives each verdict by its step and id."""
    copy = shutil.copytree(prefix / "share/doc/archec/examples" / name, folder / f"my {name}")
    run = json.loads(succeed(prefix / "bin/archec", "run", "pipeline.yaml", "--json", cwd=copy))
    return copy, {(result["pass"], result["id"]): result["verdict"] for result in run["results"]}


def check_main_job(prefix, folder):
    copy, verdicts = run_example(prefix, "brake-by-wire", folder)
    assert set(verdicts.values()) - {"skip"} == {"pass"}
    assert verdicts["verify", "REQ-BRK-1"] == verdicts["replay", "REQ-BRK-1"] == "pass"
    assert {"verify", "test", "difftest", "replay"} <= {step for step, _ in verdicts}
    assert list((copy / "out").rglob("main.c")) and (copy / "out/junit.xml").is_file()
    late = ("replay", "main.arche", "logs/run-late.log", "logs/states-late.jsonl")
    failed = attempt(prefix / "bin/archec", *late, cwd=copy)
    assert failed.returncode == 1 and re.search(r"^fail +REQ-BRK-1", failed.stdout, re.MULTILINE)


def files_that_name(prefix, *folders):
    files = [file for file in prefix.rglob("*") if file.is_file()]
    assert files
    return [file for file in files if any(os.fsencode(f"{folder}/") in file.read_bytes() for folder in folders)]
