"""Prints the flash and RAM that the examples' Rust binaries take on a Cortex-M4, as the table in docs/embassy.md."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from c_sizes import EXAMPLES, OPTIONS, output_of

BUILD = ["build", "--release", "--no-default-features", "--features", "cortex-m"]
link: Callable[..., dict[str, Path]] = import_module("rust_tools").cortex_m_executables


def keep_what_drivers_call(binary: Path) -> None:
    """The placeholders call nothing, so the linker would drop all that a frame or a command sets off."""
    offered = re.findall(r"^pub fn ((?:command|deliver|is)_\w+)", (binary / "src/app.rs").read_text(), re.MULTILINE)
    kept = ", ".join(["&app::BINARY", *(f"app::{name} as *const ()" for name in offered)])
    main = binary / "src/main.rs"
    main.write_text(main.read_text().replace("set_up(spawner);", f"set_up(spawner); core::hint::black_box(({kept},));"))


def sizes_of(program: Path) -> str:
    text, data, bss = map(int, subprocess.check_output(["arm-none-eabi-size", program]).splitlines()[1].split()[:3])
    return f"{text + data:,} / {data + bss:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", type=Path, required=True)
    archec = str(parser.parse_args().archec.resolve())
    rows: dict[str, list[str]] = {}
    for example in ("brake-by-wire", "car"):
        for options in OPTIONS:
            with tempfile.TemporaryDirectory() as scratch:
                model = str(EXAMPLES / example / "main.arche")
                output_of([archec, "gen", model, "--target", "embassy", *options], Path(scratch))
                workspace = Path(scratch) / "generated/embassy"
                binaries = [app.parents[1] for app in workspace.glob("*/src/app.rs")]
                for binary in binaries:
                    keep_what_drivers_call(binary)
                for name, program in sorted(link(workspace, *BUILD, *(f"-p{each.name}" for each in binaries)).items()):
                    rows.setdefault(f"{example}: `{name}`", []).append(sizes_of(program))
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
