"""Prints the flash and RAM that the examples' Rust binaries take on a Cortex-M4, as the table in docs/embassy.md."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from c_sizes import cell_for, print_table

BUILD = ["build", "--release", "--no-default-features", "--features", "cortex-m"]
link: Callable[..., dict[str, Path]] = import_module("rust_tools").cortex_m_executables


def keep_what_drivers_call(binary: Path) -> None:
    """The placeholders call nothing, so the linker would drop all that a frame or a command sets off."""
    offered = re.findall(r"^pub fn ((?:command|deliver|is)_\w+)", (binary / "src/app.rs").read_text(), re.MULTILINE)
    kept = ", ".join(["&app::BINARY", *(f"app::{name} as *const ()" for name in offered)])
    main = binary / "src/main.rs"
    main.write_text(main.read_text().replace("set_up(spawner);", f"set_up(spawner); core::hint::black_box(({kept},));"))


def measure(workspace: Path) -> dict[str, str]:
    binaries = [app.parents[1] for app in workspace.glob("*/src/app.rs")]
    for binary in binaries:
        keep_what_drivers_call(binary)
    programs = link(workspace, *BUILD, *(f"-p{binary.name}" for binary in binaries))
    return {name: cell_for(program) for name, program in programs.items()}


if __name__ == "__main__":
    print_table("embassy", measure)
