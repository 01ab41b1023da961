"""Prints the flash and RAM that the examples' binaries take on a Cortex-M4, as the table in docs/c.md."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
OPTIONS = [[], ["--defensive"], ["--defensive", "--monitors"]]
COMPILE = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb", "-Os", "-std=c99", "-ffreestanding"]
# What a platform and the drivers supply is left out. libgcc's arithmetic is counted.
LINK = ["-ffunction-sections", "-fdata-sections", "-nostdlib", "-Wl,--gc-sections,--unresolved-symbols=ignore-all"]


def output_of(words: list[str], folder: Path) -> str:
    return subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def cell_for(image: Path) -> str:
    text, data, bss = map(int, output_of(["arm-none-eabi-size", image.name], image.parent).splitlines()[1].split()[:3])
    return f"{text + data:,} / {data + bss:,}"


def sizes_of(binary: Path) -> str:
    listed = output_of(["make", "-s", "sources"], binary).split()
    sources = [source for source in listed if "platform/" not in source and source not in ("main.c", "drivers.c")]
    modules = "".join((binary / source).read_text() for source in sources)
    for_drivers = re.findall(r"^bool (\w+_command_\w+|\w+_input_stale)\(", modules, re.MULTILINE)
    roots = [f"-Wl,-e,{binary.name}_binary", *(f"-Wl,-u,{name}" for name in for_drivers)]
    output_of([*COMPILE, *LINK, *roots, *sources, "-lgcc", "-o", "image.elf"], binary)
    return cell_for(binary / "image.elf")


def print_table(target: str, measure: Callable[[Path], dict[str, str]]) -> None:
    """`measure` is given the target's folder, and gives each binary's cell."""
    parser = argparse.ArgumentParser(description="Prints the sizes of the examples' firmware.")
    parser.add_argument("--archec", type=Path, required=True)
    archec = str(parser.parse_args().archec.resolve())
    rows: dict[str, list[str]] = {}
    for example in ("brake-by-wire", "car"):
        for options in OPTIONS:
            with tempfile.TemporaryDirectory() as scratch:
                model = str(EXAMPLES / example / "main.arche")
                output_of([archec, "gen", model, "--target", target, *options], Path(scratch))
                for name, cell in sorted(measure(Path(scratch) / "generated" / target).items()):
                    rows.setdefault(f"{example}: `{name}`", []).append(cell)
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    print_table("c", lambda folder: {made.parent.name: sizes_of(made.parent) for made in folder.glob("*/Makefile")})
