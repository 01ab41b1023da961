"""Measures `archec simulate` on one core against its target and SimPy, and exits with 1 on a miss or a wrong count."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import simpy_brakes

EXAMPLES = Path(__file__).parents[2] / "examples"
BRAKES, CAR = "brake-by-wire", "car"
SEEDS = (None, 1)
FEWEST_STEPS_A_SECOND = 5e6
# The car takes more steps in a second, and SimPy longer over each, so their runs are this many times shorter.
CAR_SHORTER, PEER_SHORTER = 5, 40
COLUMNS = {"Model": 13, "Seed": 4, "What": 27, "Measured": 45, "Target": 12, "": 6}


def print_row(*cells: str) -> None:
    print("|", *(f"{cell:{width}} |" for cell, width in zip(cells, COLUMNS.values(), strict=True)), flush=True)


def spread(rates: list[float]) -> str:
    best, median, worst = (pick(rates) / 1e6 for pick in (max, statistics.median, min))
    return f"{median:.2f} M steps/s; best {best:.2f}, worst {worst:.2f}"


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.missed = False

    def row(
        self, model: str, seed: int | None, what: str, measured: str, target: str = "", met: bool | None = None
    ) -> None:
        self.missed |= met is False
        outcome = "" if met is None else "ok" if met else "MISSED"
        print_row(model, "none" if seed is None else str(seed), what, measured, target, outcome)

    def simulate(self, model: str, seconds: int, seed: int | None) -> tuple[int, float]:
        """The steps and the wall time of the whole process, which also loads the model and judges the run."""
        command = [self.options.archec, "simulate", EXAMPLES / model / "main.arche", f"--for={seconds}s", "--json"]
        command += [] if seed is None else [f"--seed={seed}"]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        elapsed = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"archec ended with status {done.returncode}:\n{done.stderr}{done.stdout}")
        return json.loads(done.stdout)["stats"]["steps"], elapsed

    def timed(self, run: Callable[[], tuple[int, float]]) -> tuple[int, list[float]]:
        """The steps of one run, and the steps a second of each."""
        runs = [run() for _ in range(self.options.runs)]
        return runs[0][0], [steps / seconds for steps, seconds in runs]

    def brakes(self, seed: int | None) -> None:
        steps, rates = self.timed(lambda: self.simulate(BRAKES, self.options.seconds, seed))
        rate, target = statistics.median(rates), f">= {FEWEST_STEPS_A_SECOND / 1e6:g} M"
        self.row(BRAKES, seed, f"archec, {steps:,} steps", spread(rates), target, rate >= FEWEST_STEPS_A_SECOND)
        self.peer(seed, rate)

    def peer(self, seed: int | None, archec_rate: float) -> None:
        seconds = self.options.seconds // PEER_SHORTER
        steps, rates = self.timed(lambda: simpy_brakes.simulate(seconds, seed))
        self.row(BRAKES, seed, f"SimPy, {steps:,} steps", spread(rates))
        if seed is None:  # With a seed, the two draw different numbers.
            own, _ = self.simulate(BRAKES, seconds, seed)
            self.row(BRAKES, seed, "archec's steps in that run", f"{own:,}", "the same", own == steps)
        self.row(BRAKES, seed, "archec's speed against that", f"{archec_rate / statistics.median(rates):.1f} x")

    def car(self, seed: int | None) -> None:
        steps, rates = self.timed(lambda: self.simulate(CAR, self.options.seconds // CAR_SHORTER, seed))
        self.row(CAR, seed, f"archec, {steps:,} steps", spread(rates))

    def run(self) -> None:
        core = max(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {core})  # archec inherits it.
        print(f"The median, best and worst of {self.options.runs} runs, on core {core}\n")
        print_row(*COLUMNS)
        print("|" + "".join("-" * (width + 2) + "|" for width in COLUMNS.values()))
        for measure in (self.brakes, self.car):
            for seed in SEEDS:
                measure(seed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", type=Path, required=True, help="the program to measure")
    parser.add_argument("--seconds", type=int, default=72_000, help="how long brake-by-wire drives (%(default)s)")
    parser.add_argument("--runs", type=int, default=5, help="how often each is timed (%(default)s)")
    options = parser.parse_args()
    if options.seconds < PEER_SHORTER or options.runs < 1:
        parser.error(f"--seconds must be at least {PEER_SHORTER}, and --runs at least 1")
    benchmark = Benchmark(options)
    benchmark.run()
    return int(benchmark.missed)


if __name__ == "__main__":
    sys.exit(main())
