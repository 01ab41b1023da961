"""A build folder, as packaging/Evidence.cmake describes it."""

import configparser
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from .tools import Unusable, output_of, run_aloud

DESCRIPTION = Path("packaging/build.ini")


@dataclass(frozen=True)
class Part:
    """The program, the SDK or a plugin."""

    name: str
    folder: Path
    file: Path | None  # None for what is linked into a static program.
    extensions: list[str]  # Of a plugin, each as KIND/NAME.
    objects: list[Path]


@dataclass(frozen=True)
class Build:
    folder: Path
    source: Path
    version: str
    compiler: str
    flags: list[str]
    generator: str
    builder: str
    extras: list[str]
    has_tests: bool
    static: bool
    werror: bool
    bundle: bool
    parts: dict[str, Part]

    @property
    def plugins(self) -> list[Part]:
        return [part for part in self.parts.values() if part.extensions]

    def is_ours(self, plugin: Part) -> bool:
        """Whether it comes with archec, and not by ARCHEC_EXTRA_PLUGINS."""
        return plugin.folder.parent == self.source / "frontends" or plugin.folder.parents[1] == self.source / "plugins"


def items(text: str) -> list[str]:
    return [item for item in text.split(";") if item]


def read_part(section: configparser.SectionProxy) -> Part:
    objects = sorted({Path(os.path.normpath(name)) for name in items(section["objects"]) if name.endswith(".o")})
    file = Path(section["file"]) if section["file"] else None
    return Part(section.name, Path(section["folder"]), file, items(section["extensions"]), objects)


def is_configured(folder: Path) -> bool:
    return (folder / DESCRIPTION).is_file()


def read_build(folder: Path) -> Build:
    if not is_configured(folder):
        raise Unusable(f"{folder} is no build folder of archec. Make one with `cmake --preset release -B {folder}`.")
    ini = configparser.ConfigParser(interpolation=None)
    ini.read(folder / DESCRIPTION, encoding="utf-8")
    settings = ini["build"]
    return Build(
        folder=folder,
        source=Path(settings["source"]),
        version=settings["version"],
        compiler=settings["compiler"],
        flags=shlex.split(settings["flags"]),
        generator=settings["generator"],
        builder=settings["builder"],
        extras=items(settings["extras"]),
        has_tests=settings["has-tests"] == "1",
        static=settings["static"] == "1",
        werror=settings["werror"] == "1",
        bundle=settings["bundle"] == "1",
        parts={name: read_part(ini[name]) for name in ini.sections() if name != "build"},
    )


def built(folder: Path, jobs: int) -> Build:
    """Brings the folder up to date, which may configure it again."""
    read_build(folder)
    run_aloud("cmake", "--build", folder, "--parallel", str(jobs))
    return read_build(folder)


def flags_by_part(build: Build) -> dict[str, list[str]]:
    """The flags that each part's sources were really compiled with, but for those that name files."""
    of_object = {}
    for entry in json.loads((build.folder / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        made = Path(os.path.normpath(Path(entry["directory"], words[words.index("-o") + 1])))
        of_object[made] = [w for w in words if w[0] == "-" and w not in ("-o", "-c") and not w.startswith(("-I", "-i"))]
    return {
        name: list(dict.fromkeys(flag for made in part.objects for flag in of_object.get(made, [])))
        for name, part in build.parts.items()
    }


def headers_by_part(build: Build) -> dict[str, set[Path]]:
    """Every file that the compiler read for each part. Ninja keeps those lists itself; make leaves them in files."""
    read = lists_of_ninja(build) if build.generator == "Ninja" else lists_of_make(build)
    # The compiler does not name again what it has from the precompiled header, which all parts use.
    precompiled = {name for made, names in read.items() if made.suffix in (".gch", ".pch") for name in names}
    found = {}
    for part in build.parts.values():
        if unknown := [made for made in part.objects if made not in read]:
            raise Unusable(f"{build.folder} has no record of the headers of {unknown[0]}. Remove it, and build again.")
        names = precompiled.union(*(read[made] for made in part.objects))
        found[part.name] = {Path(os.path.normpath(build.folder / name)) for name in names}
    return found


def lists_of_ninja(build: Build) -> dict[Path, list[str]]:
    blocks = output_of(build.builder, "-C", build.folder, "-n", "-t", "deps").split("\n\n")
    lines = (block.splitlines() for block in blocks if block.strip())
    return {build.folder / first.rpartition(": #deps")[0]: [name.strip() for name in rest] for first, *rest in lines}


def lists_of_make(build: Build) -> dict[Path, list[str]]:
    lists = {}
    for file in build.folder.glob("**/CMakeFiles/*.dir/**/*.d"):
        names = shlex.split(file.read_text(encoding="utf-8").replace("\\\n", " ").partition(": ")[2])
        compiled_in = next(folder.parent for folder in file.parents if folder.name == "CMakeFiles")
        lists[file.with_suffix("")] = [str(compiled_in / name) for name in names]
    return lists
