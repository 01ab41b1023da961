"""Measures `archec replay` against its targets, checks its answers, and exits with 1 on a miss or a wrong answer."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import answers
import peers
from drive import FEWEST_FRAMES, Drive
from inputs import FORMATS, Format, Inputs
from requirements import requirements

FEW, MANY = 30, 1000
MOST_COST_OF_MANY = 10
MOST_MEGABYTES = 100
MOST_GROWTH = 1.1  # Threads make the peak vary a little from run to run.
LONGER = 10
PARTS = ("peers", "jobs", "many", "longer")


@dataclass(frozen=True)
class Replay:
    report: answers.Json
    seconds: float
    megabytes: float


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.inputs = Inputs(options.data)
        self.drive = Drive(options.frames, options.seed)
        self.missed = False

    def row(self, format: Format, what: str, measured: str, target: str = "", met: bool | None = None) -> None:
        self.missed |= met is False
        outcome = "" if met is None else "ok" if met else "MISSED"
        print(f"| {format.name:7} | {what:34} | {measured:28} | {target:12} | {outcome:6} |", flush=True)

    def replay(self, format: Format, drive: Drive, count: int, *flags: str) -> Replay:
        """GNU time starts it, since a child of this process would inherit this process's peak memory."""
        inputs = self.inputs.model(format, count, drive.seed), self.inputs.log(drive, format)
        command = ["time", "--quiet", "--format=%M", self.options.archec, "replay", *inputs, "--json", *flags]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 1):
            sys.exit(f"archec ended with status {done.returncode}:\n{done.stderr}{done.stdout}")
        return Replay(json.loads(done.stdout), seconds, int(done.stderr.split()[-1]) * 1024 / 1e6)

    def timed(self, format: Format, count: int) -> Replay:
        """The median time and the highest peak of several runs."""
        runs = [self.replay(format, self.drive, count) for _ in range(self.options.runs)]
        self.verify(format, self.drive, count, runs[0].report)
        seconds = statistics.median(run.seconds for run in runs)
        self.row(format, f"archec, {count:,} requirements", self.speed(seconds))
        return Replay(runs[0].report, seconds, max(run.megabytes for run in runs))

    def speed(self, seconds: float) -> str:
        return f"{seconds:.3f} s, {self.drive.frames / seconds / 1e6:.3f} M frames/s"

    def verify(self, format: Format, drive: Drive, count: int, report: answers.Json) -> None:
        mistakes = list(answers.mistakes(report, drive, requirements(count, drive.seed), format.is_bag))
        self.expect_none(format, f"answers, {count:,} on {drive.frames:,} frames", mistakes)

    def expect_none(self, format: Format, what: str, mistakes: list[str]) -> None:
        self.row(format, what, f"{len(mistakes)} wrong", "0 wrong", not mistakes)
        for mistake in mistakes[:10]:
            print(f"{format.name}: {mistake}", file=sys.stderr)

    def peers(self, format: Format, base: Replay) -> None:
        log = self.inputs.log(self.drive, format)
        count, seconds = peers.mcap_ros2(log) if format.is_bag else peers.python_can(log, self.inputs.dbc)
        if count != self.drive.frames - format.is_bag:
            sys.exit(f"the peer decoded {count} messages of {log}, which is not all of them")
        self.row(format, "mcap-ros2-support" if format.is_bag else "python-can + cantools", self.speed(seconds))
        ratio = seconds / base.seconds
        self.row(
            format, "archec's speed against that", f"{ratio:.1f} x", f">= {format.target} x", ratio >= format.target
        )

    def jobs(self, format: Format, base: Replay) -> None:
        runs = {jobs: self.replay(format, self.drive, FEW, f"--jobs={jobs}") for jobs in (1, 2, 8)}
        self.row(format, "archec, --jobs 1", self.speed(runs[1].seconds))
        wrong = [f"--jobs {jobs} gives another report" for jobs, run in runs.items() if run.report != base.report]
        self.expect_none(format, "reports of --jobs 1, 2 and 8", wrong)

    def many(self, format: Format, base: Replay) -> None:
        cost = self.timed(format, MANY).seconds / base.seconds
        what = f"cost of {MANY:,} against {FEW}"
        self.row(format, what, f"{cost:.1f} x", f"<= {MOST_COST_OF_MANY} x", cost <= MOST_COST_OF_MANY)

    def longer(self, format: Format, base: Replay) -> None:
        drive = Drive(self.drive.frames * LONGER, self.drive.seed)
        run = self.replay(format, drive, FEW)
        self.verify(format, drive, FEW, run.report)
        self.memory(format, f"peak memory, {LONGER} x as long", run)
        growth = run.megabytes / base.megabytes
        self.row(format, "growth of the peak", f"{growth:.2f} x", f"<= {MOST_GROWTH} x", growth <= MOST_GROWTH)

    def memory(self, format: Format, what: str, run: Replay) -> None:
        self.row(format, what, f"{run.megabytes:.1f} MB", f"< {MOST_MEGABYTES} MB", run.megabytes < MOST_MEGABYTES)

    def run(self) -> None:
        formats = [format for format in FORMATS if format.name in self.options.formats]
        for format in formats:
            self.inputs.log(self.drive, format)
        print(f"{self.drive.frames:,} frames, seed {self.drive.seed}, {len(os.sched_getaffinity(0))} cores\n")
        print(f"| {'Log':7} | {'What':34} | {'Measured':28} | {'Target':12} | {'':6} |")
        print("|" + "".join("-" * (width + 2) + "|" for width in (7, 34, 28, 12, 6)))
        reports = {}
        for format in formats:
            base = self.timed(format, FEW)
            reports[format] = base.report
            self.memory(format, "peak memory", base)
            for part in PARTS:
                if part not in self.options.skip:
                    getattr(self, part)(format, base)
        for one, other in itertools.pairwise(formats):
            wrong = [f"{id} differs" for id in answers.differences(reports[one], reports[other])]
            self.expect_none(other, f"results against {one.name}", wrong)
        if self.options.skip:
            print(f"\nNot measured: {', '.join(self.options.skip)}")


def main() -> int:
    names = [format.name for format in FORMATS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", type=Path, required=True, help="the program to measure")
    parser.add_argument("--data", type=Path, required=True, help="the folder that keeps the generated logs")
    parser.add_argument("--frames", type=int, default=5_000_000, help="the length of the drive (%(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the drive and the requirements (%(default)s)")
    parser.add_argument("--runs", type=int, default=5, help="how often archec is timed (%(default)s)")
    parser.add_argument("--formats", nargs="+", choices=names, default=names, help="the logs to measure (all)")
    parser.add_argument("--skip", nargs="+", choices=PARTS, default=[], help="the measurements to leave out")
    options = parser.parse_args()
    if options.frames < FEWEST_FRAMES or options.runs < 1:
        parser.error(f"--frames must be at least {FEWEST_FRAMES}, and --runs at least 1")
    benchmark = Benchmark(options)
    benchmark.run()
    return int(benchmark.missed)


if __name__ == "__main__":
    sys.exit(main())
