"""The bench: a full build with the tests. A plugin's tests use other plugins, which the shipped build may lack."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from .build import Build, Part, built, is_configured, read_build
from .tools import Unusable, run_aloud, sha256, sha256_of_listing


def suits(bench: Build, shipped: Build) -> bool:
    def settings(build: Build) -> object:
        return build.source, Path(build.compiler).resolve(), build.flags, build.bundle, build.extras

    return bench.has_tests and settings(bench) == settings(shipped)


def bench_for(shipped: Build, jobs: int) -> Build:
    """The build itself or `build`, where that suits. Neither gets other settings; `build-bench` does."""
    if shipped.has_tests:
        return shipped
    usual, spare = shipped.source / "build", shipped.source / "build-bench"
    if is_configured(usual) and suits(read_build(usual), shipped):
        return built(usual, jobs)
    if not (is_configured(spare) and suits(read_build(spare), shipped)):
        configure(spare, shipped)
    return built(spare, jobs)


def configure(folder: Path, shipped: Build) -> None:
    (folder / "CMakeCache.txt").unlink(missing_ok=True)  # CMake would drop the other settings for a new compiler.
    settings = {
        "CMAKE_CXX_COMPILER": shipped.compiler,
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_CXX_FLAGS": "",
        "CMAKE_CXX_FLAGS_RELEASE": shlex.join(shipped.flags),
        "ARCHEC_EXTRA_PLUGINS": ";".join(shipped.extras),
        "ARCHEC_WERROR": "ON" if shipped.werror else "OFF",
        "ARCHEC_BUNDLE": "ON" if shipped.bundle else "OFF",
    }
    defines = (f"-D{name}={value}" for name, value in settings.items())
    run_aloud("cmake", "-S", shipped.source, "-B", folder, "-G", shipped.generator, *defines)


@dataclass(frozen=True)
class Comparison:
    """Of one part's object files, in the shipped build and on the bench."""

    count: int
    digest: str
    different: list[str]  # Shipped, but missing on the bench or not the same there.


def digests(build: Build, part: Part | None) -> dict[str, str]:
    objects = part.objects if part else []
    return {str(file.relative_to(build.folder)): sha256(file) for file in objects if file.is_file()}


def compare(shipped: Build, bench: Build) -> dict[str, Comparison]:
    comparisons = {}
    for name, part in shipped.parts.items():
        ours, theirs = digests(shipped, part), digests(bench, bench.parts.get(name))
        if not ours or len(ours) < len(part.objects):
            raise Unusable(f"{shipped.folder} lacks object files of {name}. Remove it, and build again.")
        different = [file for file, digest in ours.items() if theirs.get(file) != digest]
        comparisons[name] = Comparison(len(ours), sha256_of_listing(ours), different)
    return comparisons


def files_under_test(bench: Build) -> dict[str, str]:
    """The digest of each file that the tests run. Equal objects prove nothing of a file that was linked before them."""
    found = {}
    for name, part in bench.parts.items():
        files = [part.file, *part.objects] if part.file else []
        if not files or not all(file.is_file() for file in files):
            raise Unusable(f"{bench.folder} has not built {name}. Run `cmake --build {bench.folder}`.")
        if any(file.stat().st_mtime_ns > files[0].stat().st_mtime_ns for file in part.objects):
            raise Unusable(f"{part.file} is older than its object files. Run `cmake --build {bench.folder}`.")
        found[name] = sha256(files[0])
    return found
