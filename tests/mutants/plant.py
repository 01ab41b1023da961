"""Plants the faults of faults.py in archec, one at a time, and sees whether the tests catch each.

The sources and the build are only read: each fault gets a scratch copy of the build, with one library linked anew.
The exit status is 1 if a fault survived, and 2 if one could not be tried.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from faults import AREAS, Fault

ROOT = Path(__file__).resolve().parents[2]
C_RUNTIME = "plugins/backends/c/runtime/"
CARRIER_OF_C_RUNTIME = "plugins/backends/c/runtime_texts.cpp"  # In the build.


class Trouble(Exception):
    """A fault cannot be tried, which says nothing about the tests."""


class Fate(Enum):
    """Each has the exit status that it leads to."""

    CAUGHT = 0
    SURVIVED = 1
    ERROR = 2


def run(command: Sequence[str | Path], folder: Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
    )


def output_of(command: Sequence[str | Path], folder: Path, what: str) -> str:
    done = run(command, folder)
    if done.returncode != 0:
        raise Trouble(f"{what} failed:\n{done.stdout.rstrip()}")
    return done.stdout


def replace_once(text: str, before: str, after: str, complaint: str) -> str:
    if text.count(before) != 1:
        raise Trouble(complaint)
    return text.replace(before, after)


def link_or_copy(source: str, copy: str) -> None:
    same_disk = os.stat(source).st_dev == os.stat(os.path.dirname(copy)).st_dev
    (os.link if same_disk else shutil.copy2)(source, copy)


@dataclass(frozen=True)
class Command:
    words: list[str]

    @property
    def output(self) -> str:
        return self.words[self.words.index("-o") + 1]

    def with_words(self, new: dict[str, str]) -> list[str]:
        return [new.get(word, word) for word in self.words]


class Build:
    """A finished build of these sources, which is only read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        entries = json.loads((folder / "compile_commands.json").read_text(encoding="utf-8"))
        self.compiles = [(Path(entry["file"]).resolve(), entry["command"]) for entry in entries]
        commands = output_of(["ninja", "-t", "commands"], folder, "ninja").splitlines()
        # CMake writes each as `: && LINKER ... && :`.
        self.links = [Command(shlex.split(line.split(" && ")[1])) for line in commands if " -shared " in line]

    def source_with(self, fault: Fault) -> tuple[str, str]:
        """The C++ file that has the fault's code, and its text with the fault."""
        text = (ROOT / fault.file).read_text(encoding="utf-8")
        changed = replace_once(text, fault.before, fault.after, f"its text is not in {fault.file} exactly once")
        if not fault.file.startswith(C_RUNTIME):
            return fault.file, changed
        carrier = (self.folder / CARRIER_OF_C_RUNTIME).read_text(encoding="utf-8")
        return CARRIER_OF_C_RUNTIME, replace_once(carrier, text, changed, f"the build is older than {fault.file}")

    def command_for(self, file: str) -> tuple[Path, Path, Command]:
        """The file, what the compiler is given for it, which may be a bundle that includes it, and how."""
        original = (self.folder if file == CARRIER_OF_C_RUNTIME else ROOT) / file
        found = [
            (given, command)
            for given, command in self.compiles
            if given == original or (given.parent.name == "Unity" and f'"{original}"' in given.read_text("utf-8"))
        ]
        if len(found) != 1:
            raise Trouble(f"the build does not compile {file} exactly once")
        return original, found[0][0], Command(shlex.split(found[0][1]))

    def compile(self, file: str, text: str, scratch: Path) -> tuple[str, Path]:
        """Compiles `text` in place of `file`. Gives the build's object, and the one to link instead."""
        original, given, command = self.command_for(file)
        if original.stat().st_mtime > (self.folder / command.output).stat().st_mtime:
            raise Trouble(f"the build is older than {file}")
        (scratch / original.name).write_text(text, encoding="utf-8")
        if given != original:
            bundle = given.read_text(encoding="utf-8").replace(f'"{original}"', f'"{original.name}"')
            (scratch / given.name).write_text(bundle, encoding="utf-8")
        words = command.with_words({command.words[-1]: given.name, command.output: "changed.o"})
        # A fault may well leave something unused, hence no warnings.
        output_of([*words, "-w", "-iquote", original.parent], scratch, "compiling")
        return command.output, scratch / "changed.o"

    def copy(self, to: Path, objects: dict[str, Path]) -> None:
        """Makes a build whose libraries have these objects in place of their own."""
        to.mkdir()
        for entry in self.folder.iterdir():
            if entry.name in ("bin", "lib"):
                shutil.copytree(entry, to / entry.name, copy_function=link_or_copy)
            elif entry.name != "pytest":
                (to / entry.name).symlink_to(entry)
        script = (self.folder / "pytest").read_text(encoding="utf-8")
        script = re.sub(r"(?m)^(export ARCHEC_BUILD=).*", lambda found: found[1] + shlex.quote(str(to)), script)
        (to / "pytest").write_text(script, encoding="utf-8")

        links = [link for link in self.links if link.output.startswith("lib/") and objects.keys() & set(link.words)]
        if objects and not links:
            raise Trouble(f"no library of the build has {', '.join(objects)}")
        for link in links:
            library = to / link.output
            library.unlink()  # It is the build's own file, by another name.
            new = {old: str(new) for old, new in objects.items()} | {link.output: str(library)}
            output_of(link.with_words(new), self.folder, "linking")


def failing_test(build: Path, selection: str) -> str | None:
    """The first that fails. If pytest ends in any other way, as after a skip, nothing is known."""
    done = run(["sh", build / "pytest", "-q", "-x", "--color=no", selection], ROOT)
    failure = re.search(r"(?m)^(?:FAILED|ERROR) (.+?)(?: - .*)?$", done.stdout)
    if done.returncode == 1 and failure:
        return failure[1]
    if done.returncode != 0:
        raise Trouble(f"pytest ended with {done.returncode}:\n{done.stdout.rstrip()}")
    return None


def trial(build: Build, fault: Fault) -> tuple[Fate, str]:
    with tempfile.TemporaryDirectory(prefix="archec-mutant-") as folder:
        scratch = Path(folder)
        try:
            # This is a copy too, so that only the fault tells the two apart.
            build.copy(scratch / "sound", {})
            if test := failing_test(scratch / "sound", fault.test):
                raise Trouble(f"{test} fails without it")
            build.copy(scratch / "faulty", dict([build.compile(*build.source_with(fault), scratch)]))
            test = failing_test(scratch / "faulty", fault.test)
        except (Trouble, OSError) as trouble:
            return Fate.ERROR, str(trouble)
    return (Fate.CAUGHT, test) if test else (Fate.SURVIVED, fault.test)


def main() -> int:
    faults = {fault.name: fault for area in AREAS.values() for fault in area}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the faults to plant; all, if none is named")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="an up-to-date Ninja build; default: build")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="how many to try side by side")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in faults]:
        parser.error(f"tests/mutants/faults.py has no {', '.join(unknown)}")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        build = Build(options.build.resolve())
    except (Trouble, OSError) as trouble:
        parser.error(f"{options.build} is no finished build: {trouble}")

    names = list(dict.fromkeys(options.names or faults))
    fates: dict[str, Fate] = {}
    with ThreadPoolExecutor(options.jobs) as pool:
        for name, (fate, why) in zip(names, pool.map(lambda name: trial(build, faults[name]), names), strict=True):
            print(f"{fate.name.lower():9}{name}: {why}", flush=True)
            fates[name] = fate
    for title, area in AREAS.items():
        if tried := [fates[fault.name] for fault in area if fault.name in fates]:
            print(f"{title}: {tried.count(Fate.CAUGHT)} of {len(tried)} caught")
    return max(fate.value for fate in fates.values())


if __name__ == "__main__":
    sys.exit(main())
