"""For the tests of generated Rust. All share one target folder, so that each dependency is compiled once.

`build/pytest` names that folder in CARGO_TARGET_DIR, so `archec gen --build` uses it too. Cargo cannot tell two
workspaces' crates apart there, so run it only through `cargo` and `executables`, which take turns as archec does.
"""

import fcntl
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache
from pathlib import Path

TARGET_FOLDER = Path(os.environ["CARGO_TARGET_DIR"])
# Give it to archec as CARGO too, to save a few seconds for each workspace.
THRIFTY_CARGO = Path(__file__).with_name("thrifty-cargo")
CORTEX_M = "thumbv7em-none-eabihf"


@contextmanager
def turn_of(workspace):
    """Has the target folder to itself, and makes cargo doubt what it has of this workspace's crates."""
    TARGET_FOLDER.mkdir(parents=True, exist_ok=True)
    with open(TARGET_FOLDER / "archec.lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for pattern in ("*/src/lib.rs", "*/src/main.rs", "*/build.rs", "*/tests/*.rs", "*/examples/*.rs"):
            for root in Path(workspace).glob(pattern):
                root.touch()
        yield


def run_cargo(workspace, words, env, check):
    done = subprocess.run(
        [THRIFTY_CARGO, *map(str, words)], cwd=workspace, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert done.returncode == 0 or not check, f"cargo {words[0]} failed:\n{done.stderr}\n{done.stdout[-4000:]}"
    return done


def cargo(workspace, *words, env=None, check=True):
    """`cargo(folder, "test")` gives the finished process. Unless `check` is off, a failure fails the test."""
    with turn_of(workspace):
        return run_cargo(workspace, words, env, check)


def executables(workspace, *words, env=None):
    """`executables(folder, "build")` gives each by its name. They are copies, which no later build replaces."""
    kept = Path(workspace) / "executables"
    kept.mkdir(exist_ok=True)
    with turn_of(workspace):
        done = run_cargo(workspace, [*words, "--message-format=json-render-diagnostics"], env, check=True)
        return {
            said["target"]["name"]: Path(shutil.copy(said["executable"], kept))
            for said in map(json.loads, done.stdout.splitlines())
            if said.get("executable")
        }


@cache
def has_cortex_m_target():
    libraries = subprocess.check_output(["rustc", "--print=target-libdir", "--target", CORTEX_M], text=True).strip()
    return any(Path(libraries).glob("libcore-*"))


def rust_sources():
    """The folder `library` of rust-src."""
    sysroot = subprocess.check_output(["rustc", "--print=sysroot"], text=True).strip()
    own = Path(sysroot) / "lib/rustlib/src/rust/library"
    return own if own.is_dir() else Path(os.environ["RUST_SRC_PATH"])


def cortex_m_executables(workspace, *words, env=None):
    """As `executables`, but linked for a Cortex-M. Without that target, `core` is compiled from its sources."""
    if has_cortex_m_target():
        return executables(workspace, *words, "--target", CORTEX_M, env=env)
    unstable = {
        "RUSTC_BOOTSTRAP": "1",
        "__CARGO_TESTS_ONLY_SRC_ROOT": str(rust_sources()),
        # Build scripts notice RUSTC_BOOTSTRAP, and would run again for each test that does not set it.
        "CARGO_TARGET_DIR": str(TARGET_FOLDER / "build-std"),
    }
    return executables(workspace, *words, "--target", CORTEX_M, "-Zbuild-std=core", env=unstable | (env or {}))
