"""Runs each target of targets.py under libFuzzer, and exits with 1 if any finds something.

What a target has learnt stays in FUZZ_BUILD/corpus, so each run goes on from the last.
"""

import argparse
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from targets import ROOT, TARGETS, Target, set_stage

# Sanitizers make archec some twenty times as slow, and keep what it has freed.
LIMITS = ["-timeout=25", "-rss_limit_mb=2048", "-malloc_limit_mb=1024"]
# These two take a third of the time. Run a find again without them, for a whole report.
FOR_SPEED = "detect_stack_use_after_return=0:malloc_context_size=0"
MOST_FINDS = 8
EXTREMES = {"4294967296", "9223372036854775807", "18446744073709551615", "1e308", "1e-320"}


def files_of_tests(target: Target, build: Path, scratch: Path) -> list[Path]:
    """The files of its type that the parser's own tests have or write. They reach far more of it than any sample."""
    ending = Path(target.file).suffix
    folders = [ROOT / folder for folder in target.code.split() if any((ROOT / folder).rglob("test_*.py"))]
    if not folders or not ending:
        return []
    subprocess.run([build / "pytest", "-q", f"--basetemp={scratch}", *folders], capture_output=True, check=False)
    return [file for folder in (scratch, *folders) for file in folder.rglob(f"*{ending}") if file.is_file()]


def dictionary_of(target: Target) -> str:
    sources = [file for folder in target.code.split() for file in (ROOT / folder).rglob("*.[ch]pp")]
    words = {word for file in sources for word in re.findall(r'"([!#-\[\]-~]{2,30})"', file.read_text())}
    return "".join(f'"{word}"\n' for word in sorted(words | EXTREMES) if not word.endswith(".hpp"))


def seconds_used() -> float:
    """Of a processor, by all that this process has started. So a busy machine takes longer, and fuzzes no less."""
    return os.times().children_user + os.times().children_system


@dataclass
class Campaign:
    """One target's time under the fuzzer."""

    target: Target
    build: Path
    fuzz_build: Path
    scratch: Path

    @property
    def corpus(self) -> Path:
        return self.fuzz_build / "corpus" / self.target.name

    def fuzzer(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.fuzz_build / "bin/archec-fuzz", *self.target.flags(), f"-max_len={self.target.longest}", *words],
            cwd=self.target.folder(self.scratch / "stage"),
            env={"ASAN_OPTIONS": FOR_SPEED} | dict(os.environ),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            check=False,
        )

    def seed(self) -> None:
        """Keeps the seeds that reach new code. Tests of limits give slow ones, which are left out."""
        seeds = self.scratch / "seeds"
        seeds.mkdir()
        samples = self.target.samples_in(self.scratch / "stage")
        for number, file in enumerate([*samples, *files_of_tests(self.target, self.build, self.scratch / "tests")]):
            if file.stat().st_size <= self.target.longest:
                shutil.copyfile(file, seeds / str(number))
        self.corpus.mkdir(parents=True, exist_ok=True)
        self.fuzzer("-merge=1", "-timeout=1", self.corpus, seeds)

    def run(self, seconds: int) -> bool:
        """Prints a line on how it went, and gives whether it found nothing. It goes on after a find."""
        set_stage(self.scratch / "stage", self.build)
        if not any(self.corpus.glob("*")):
            self.seed()
        (self.scratch / "words").write_text(dictionary_of(self.target))
        finds = self.fuzz_build / "finds" / self.target.name
        finds.parent.mkdir(exist_ok=True)
        flags = [*LIMITS, "-print_final_stats=1", f"-dict={self.scratch / 'words'}", f"-artifact_prefix={finds}-"]
        said, found, end = "", 0, seconds_used() + seconds
        while (left := end - seconds_used()) > 0 and found < MOST_FINDS:
            done = self.fuzzer(*flags, f"-max_total_time={math.ceil(left)}", self.corpus)
            said += done.stderr
            found += done.returncode != 0
        finds.with_suffix(".log").write_text(said)
        inputs = sum(map(int, re.findall(r"number_of_executed_units: (\d+)", said)))
        edges = max(map(int, re.findall(r" cov: (\d+)", said)), default=0)
        ending = f"{found} FOUND: see {finds}.log" if found else "nothing found"
        print(f"{self.target.name:14}{inputs:9} inputs{edges:7} edges  {ending}", flush=True)
        return found == 0


def fuzz(args: argparse.Namespace, name: str) -> bool:
    target = next(target for target in TARGETS if target.name == name)
    with tempfile.TemporaryDirectory() as scratch:
        return Campaign(target, args.build.resolve(), args.fuzz_build.resolve(), Path(scratch)).run(args.seconds)


def main() -> int:
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"by default all: {', '.join(names)}")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="an ordinary build, which makes seeds")
    parser.add_argument("--fuzz-build", type=Path, default=ROOT / "build-fuzz")
    parser.add_argument("--seconds", type=int, default=300, help="of processor time, for each target")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.targets) - set(names):
        parser.error(f"there is no target {min(unknown)}; there are {', '.join(names)}")
    with ProcessPoolExecutor(args.jobs) as pool:
        return 0 if all(list(pool.map(partial(fuzz, args), args.targets or names))) else 1


if __name__ == "__main__":
    sys.exit(main())
