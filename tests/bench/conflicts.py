"""Times `archec verify --conflicts` on 100 requirements over 10 parts, and exits with 1 on a miss or a wrong answer.

The answer is known by construction. Each part is forbidden to be in Fault, and four planted requirements send some
there: two on an input, and two that pass a fault on from part to part. That makes four conflicts, of two to four
members. Any set without one of those is met by parts that go round five slots in step, one for each working state and
one for Fault or else Idle, and that answer each POLL at once.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

PARTS, MOST_SECONDS = 10, 5
STATES = ["Idle", "Low", "Mid", "High"]
HEAD = f"""message LOW; message MID; message HIGH; message TRIP; message POLL
message STATUS {{ level: u8 }}
component Unit {{
  in bus receives LOW, MID, HIGH, TRIP, POLL
  out line sends STATUS
  states {{ state {", ".join(STATES)}, Fault }}
}}
system Plant {{ {"; ".join(f"part p{n}: Unit" for n in range(PARTS))} }}
"""
# Whose state the requirements of part n speak of, beside its own.
SHAPES: dict[str, Callable[[int, Random], int]] = {
    "apart": lambda n, _: n,
    "chain": lambda n, _: max(n - 1, 0),
    "star": lambda *_: 0,
    "ring": lambda n, _: (n + 1) % PARTS,
    "web": lambda _, random: random.randrange(PARTS),
}


def requirements_of(n: int, shape: str, random: Random) -> list[str]:
    def within() -> str:
        return f"within {10 * random.randint(len(STATES), 16)}ms"

    def other() -> str:
        return f"p{SHAPES[shape](n, random)}"

    part = f"p{n}"
    texts = [f"never {part} in Fault", f"when {part} receives POLL, {part} shall send STATUS {within()}"]
    texts += [f"when {part} receives {state.upper()}, {part} shall be in {state} {within()}" for state in STATES[1:]]
    for cause, effect in (random.sample(STATES, 2) for _ in range(3)):
        texts.append(f"when {other()} is in {cause}, {part} shall be in {effect} {within()}")
    texts.append("while {} is in {}, {part} shall not be in {}".format(other(), *random.sample(STATES, 2), part=part))
    return [*texts, f"{part} sends STATUS and {part} in High implies STATUS.level > 100"]


def model(shape: str, seed: int) -> tuple[str, list[list[str]]]:
    """With the conflicts that it has."""
    random = Random(seed)
    texts = [requirements_of(n, shape, random) for n in range(PARTS)]
    a, b, c, d = random.sample(range(PARTS), 4)
    for n in (a, d):
        texts[n][9] = f"if p{n} receives TRIP then p{n} shall be in Fault within 40ms"
    for cause, n in ((a, b), (b, c)):
        texts[n][9] = f"when p{cause} is in Fault, p{n} shall be in Fault within 50ms"
    lines = [f"property R{n}-{number}: {text}\n" for n in range(PARTS) for number, text in enumerate(texts[n])]
    paths = [[a], [a, b], [a, b, c], [d]]
    return HEAD + "".join(lines), sorted(sorted([*(f"R{n}-9" for n in path), f"R{path[-1]}-0"]) for path in paths)


def measure(archec: str, shape: str, seed: int) -> tuple[float, bool]:
    """The wall time of the whole process, and whether it found those conflicts and nothing else."""
    text, conflicts = model(shape, seed)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "main.arche"
        path.write_text(text)
        start = time.perf_counter()
        done = subprocess.run([archec, "verify", path, "--conflicts", "--json"], capture_output=True, check=False)
        seconds = time.perf_counter() - start
    return seconds, sorted(result.get("members", []) for result in json.loads(done.stdout)["results"]) == conflicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", default="build/bin/archec")
    parser.add_argument("--seeds", type=int, default=10, help="how many models of each shape")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    options = parser.parse_args()
    print("| Shape | Median | Slowest | Answered in full | Target |\n|---|---|---|---|---|")
    missed = False
    for shape in options.shapes:
        times, right = zip(*(measure(options.archec, shape, seed) for seed in range(options.seeds)), strict=True)
        met = all(right) and max(times) < MOST_SECONDS
        missed |= not met
        figures = f"{statistics.median(times):.2f} s | {max(times):.2f} s | {sum(right)} of {len(right)}"
        print(f"| {shape} | {figures} | under {MOST_SECONDS} s: {'ok' if met else 'MISSED'} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
