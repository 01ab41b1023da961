"""Measures `archec verify` beside SPIN and against its own targets, and exits with 1 on a miss or a wrong answer."""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
SHARE_OF_SPIN = 0.25
COLUMNS = {"Model": 14, "What": 30, "Measured": 44, "Target": 12, "": 6}

THREE_INPUTS = """
message ADC { pack: u12; cell: u12; heat: u12 }
component Guard {
  in adc receives ADC
  var pack: u12; var cell: u12; var heat: u12
  on ADC { pack = msg.pack; cell = msg.cell; heat = msg.heat }
  states {
    state Open, Closed, Derated
    Open -> Closed if pack > 3000 and cell > 2500 and heat < 2000
    Closed -> Derated if heat >= 2500
    Derated -> Closed if heat < 2000
    * -> Open if pack <= 2800 or cell <= 2200 or heat > 3500
  }
}
system Battery { part guard: Guard }
property COOL: guard in Closed implies ADC.heat < 2500
property CHARGED: not guard in Open implies ADC.pack > 2800 and ADC.cell > 2200
"""


@dataclass
class Measure:
    output: str
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def measure(command: list[str], folder: Path) -> Measure:
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--quiet", "--format=%M", *command], cwd=folder, capture_output=True, text=True, check=False
    )
    seconds = time.perf_counter() - start
    if done.returncode > 1:
        sys.exit(f"{command[0]} ended with status {done.returncode}:\n{done.stderr}{done.stdout}")
    return Measure(done.stdout, seconds, int(done.stderr.split()[-1]) / 1024)


def number_in(output: str, pattern: str) -> int:
    found = re.search(pattern, output)
    if found is None:
        sys.exit(f"SPIN did not say `{pattern}`:\n{output}")
    return int(found[1])


def spin(model: str, defines: list[str], order: str, folder: Path) -> tuple[Measure, int]:
    """A whole search and its states. A first run, which is not timed, tells how large its table and stack must be."""
    subprocess.run(
        ["spin", *defines, "-a", EXAMPLES / model / "baseline.pml"], cwd=folder, capture_output=True, check=True
    )
    flags = [
        "-O2",
        "-w",
        "-DSAFETY",
        "-DNOREDUCE",
        "-DNOCLAIM",
        "-DMEMLIM=16384",
        *(["-DBFS"] if order == "BFS" else []),
    ]
    subprocess.run(["gcc", *flags, "-o", "pan", "pan.c"], cwd=folder, check=True)
    first = measure(["./pan", "-n", "-w24", "-m20000000"], folder).output
    states, depth = number_in(first, r"(\d+) states, stored"), number_in(first, r"depth reached (\d+)")
    sized = measure(["./pan", "-n", f"-w{states.bit_length()}", f"-m{depth + 2}"], folder)
    if number_in(sized.output, r"errors: (\d+)") > 0 or "too small" in sized.output:
        sys.exit(f"SPIN did not finish:\n{sized.output}")
    return sized, states


def print_row(*cells: str) -> None:
    print("|", *(f"{cell:{width}} |" for cell, width in zip(cells, COLUMNS.values(), strict=True)), flush=True)


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.missed = False

    def row(self, model: str, what: str, measured: object, target: str = "", met: bool | None = None) -> None:
        self.missed |= met is False
        print_row(model, what, str(measured), target, "" if met is None else "ok" if met else "MISSED")

    def verify(self, model: Path, *flags: str, failing: frozenset[str] = frozenset()) -> tuple[Measure, int]:
        """The median of the runs and the states. Every check passes but those that are to fail."""
        command = [str(self.options.archec.resolve()), "verify", str(model), "--json", *flags]
        runs = [measure(command, self.folder) for _ in range(self.options.runs)]
        report = json.loads(runs[0].output)
        if any(each["verdict"] != ("fail" if each["id"] in failing else "pass") for each in report["results"]):
            sys.exit(f"archec's verdicts are wrong:\n{runs[0].output}")
        median = Measure("", statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))
        return median, report["stats"]["states"]

    def faster_spin(self, model: str, defines: list[str]) -> tuple[Measure, int]:
        runs = {order: spin(model, defines, order, self.folder) for order in ("DFS", "BFS")}
        for order, (run, states) in runs.items():
            self.row(model, f"SPIN, {order}", f"{run}, {states:,} states")
        return min(runs.values(), key=lambda each: each[0].seconds)

    def philosophers(self) -> None:
        name, seats = "philosophers", self.options.seats
        flags = ("deadlock", "--no-reduction", f"--define=N={seats}", "--define=REVERSED=True")
        peer, expected = self.faster_spin(name, [f"-DN={seats}", "-DREVERSED"])
        own, states = self.verify(EXAMPLES / name / "main.arche", *flags)
        self.row(name, "archec", f"{own}, {states:,} states", "as many", states == expected)
        self.row(name, "archec, --jobs 1", self.verify(EXAMPLES / name / "main.arche", *flags, "--jobs=1")[0])
        for what, share in (("time", own.seconds / peer.seconds), ("memory", own.megabytes / peer.megabytes)):
            self.row(name, f"its share of SPIN's {what}", f"{share:.3f}", f"<= {SHARE_OF_SPIN}", share <= SHARE_OF_SPIN)

    def traffic(self) -> None:
        self.faster_spin("traffic", ["-DGUARD", "-DRESET", "-DNOECHO"])
        for what, ids in (("SAFE", ["SAFE"]), ("all checks", [])):
            own, states = self.verify(EXAMPLES / "traffic" / "main.arche", *ids)
            self.row("traffic", f"archec, {what}", f"{own}, {states:,} states")

    def within(self, name: str, what: str, run: tuple[Measure, int], seconds: int) -> None:
        self.row(name, what, f"{run[0]}, {run[1]:,} states", f"< {seconds} s", run[0].seconds < seconds)

    def targets(self) -> None:
        brakes = EXAMPLES / "brake-by-wire" / "main.arche"
        self.within("brake-by-wire", "archec", self.verify(brakes), 2)
        broken = frozenset({"REQ-BRK-1", "REQ-BRK-3", "contract brakes #3"})
        self.within("brake-by-wire", "archec, --faults", self.verify(brakes, "--faults", failing=broken), 20)
        (self.folder / "inputs.arche").write_text(THREE_INPUTS)
        self.within("three inputs", "archec", self.verify(self.folder / "inputs.arche"), 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", type=Path, required=True, help="the program to measure")
    parser.add_argument("--seats", type=int, default=18, help="how many philosophers dine (%(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="how often archec is timed (%(default)s)")
    options = parser.parse_args()
    if not 2 <= options.seats <= 20 or options.runs < 1:
        parser.error("--seats must be from 2 to 20, and --runs at least 1")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(options, Path(folder))
        print_row(*COLUMNS)
        print("|" + "".join("-" * (width + 2) + "|" for width in COLUMNS.values()))
        for each in (benchmark.philosophers, benchmark.traffic, benchmark.targets):
            each()
    return int(benchmark.missed)


if __name__ == "__main__":
    sys.exit(main())
