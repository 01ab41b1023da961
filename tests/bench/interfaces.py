"""Times `archec verify --interfaces` on chains of parts, and exits with 1 on a miss or a wrong answer.

A second message could catch up with the first, so a chain has room for one. Its composition is therefore one circle,
with a state for each place that the message can be in, and one for none. Parts that tidy up afterwards are the
exception: their composition doubles with each, and so has no figures.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

TARGET_PARTS, MOST_SECONDS, RUNS = 50, 1, 5
# What each part does, and how many states that adds to the circle.
SHAPES = {
    "protocols": ("protocol { loop { receive i.go; send o.go } }", 1),
    "protocols that work in between": (
        "protocol { loop { receive i.go; internal check; internal work; send o.go } }",
        3,
    ),
    "machines": ("states { state A, B; A -> B on i.go; B -> A after 1ms do send(o, go()) }", 1),
    "protocols that tidy up afterwards": ("protocol { loop { receive i.go; send o.go; internal tidy } }", 0),
}


def model(behaviour: str, parts: int) -> str:
    lines = [f"part p{n}: Relay" for n in Random(parts).sample(range(parts), parts)]
    lines += [f"link p{n - 1}.o -> p{n}.i" for n in range(1, parts)]
    relay = f"component Relay {{ in i receives go; out o sends go; {behaviour} }}"
    return f"message go\n{relay}\nsystem Chain {{ {'; '.join(lines)} }}\n"


def measure(archec: str, text: str) -> tuple[float, int | None]:
    """The wall time of the whole process, and the states of the composition."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "main.arche"
        path.write_text(text)
        start = time.perf_counter()
        done = subprocess.run([archec, "verify", path, "--interfaces", "--json"], capture_output=True, check=False)
        seconds = time.perf_counter() - start
    (result,) = json.loads(done.stdout)["results"]
    return seconds, result.get("states") if result["verdict"] == "pass" else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", default="build/bin/archec")
    archec = parser.parse_args().archec
    print("| A chain of | Parts | States | Time | Target |\n|---|---|---|---|---|")
    missed = False
    for shape, (behaviour, each) in SHAPES.items():
        for parts in (TARGET_PARTS, 10 * TARGET_PARTS):
            times, states = zip(*(measure(archec, model(behaviour, parts)) for _ in range(RUNS)), strict=True)
            seconds = statistics.median(times)
            met = set(states) == {parts * each + 1 if each else None} and (
                parts > TARGET_PARTS or seconds < MOST_SECONDS
            )
            missed |= not met
            print(
                f"| {shape} | {parts} | {states[0] or 'too many'} | {seconds:.3f} s | {'ok' if met else 'MISSED'} |",
                flush=True,
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
