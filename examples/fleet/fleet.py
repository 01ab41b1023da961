"""Judges drives on a Dask cluster, and gives the reports and the exit status of `archec replay --each`.

What follows `--` goes to `archec merge`, such as `--json`, `--junit FILE` or `--fail-on inconclusive`.
"""

# Much of `distributed` has no annotations.
# mypy: allow-untyped-calls

import argparse
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from distributed import Client, Future, LocalCluster, as_completed

UNUSABLE = 2  # archec's exit status for a run that could not be used.
REPLAY_FLAGS = ("only", "skip", "define", "system", "deny")


class NotJudgedError(Exception):
    """A run judged no drive, since the model or the command has a mistake. It holds the run's result file."""


def is_about(offset: str, drive: str) -> bool:
    """Whether `LOG=D` names the drive, or a log in it."""
    return Path(offset.rpartition("=")[0]).resolve().is_relative_to(Path(drive).resolve())


def replay(options: argparse.Namespace, drive: str, *more_flags: str) -> list[str]:
    flags = [f"--{name}={value}" for name in REPLAY_FLAGS for value in getattr(options, name)]
    flags += [f"--offset={offset}" for offset in options.offset if is_about(offset, drive)]
    return [options.archec, "replay", "--each", *flags, *more_flags, "--", options.model, drive]


def judge(command: list[str], folder: str) -> bytes:
    """On a worker: the result file for one drive."""
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode not in (0, 1, UNUSABLE) or not done.stdout:
        raise RuntimeError(f"archec ended with status {done.returncode}. {done.stderr.decode(errors='replace')}")
    return done.stdout


@contextmanager
def connect(scheduler: str | None) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    # archec does the work in processes of its own, so the threads of one worker keep every core busy.
    cluster = LocalCluster(
        n_workers=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.ERROR,
    )
    with cluster, Client(cluster) as client:
        yield client


def show_progress(done: int, total: int, start: float) -> None:
    if not sys.stderr.isatty():
        return
    left = f", {timedelta(seconds=round((time.monotonic() - start) / done * (total - done)))} left" if done else ""
    print(f"\r\x1b[K{done} of {total} drives{left}", end="\n" if done == total else "", file=sys.stderr, flush=True)


def judge_all(client: Client, options: argparse.Namespace, folder: Path) -> list[Path]:
    """Writes a result file for each drive."""
    if not client.nthreads():
        print("waiting for a worker", file=sys.stderr)
    commands = {drive: replay(options, drive, "--json", "--jobs=1") for drive in options.drives}
    tasks: dict[Future[bytes], str] = {
        client.submit(judge, commands[drive], os.getcwd(), pure=False, retries=2): drive for drive in options.drives
    }
    files: list[Path] = []
    start = time.monotonic()
    show_progress(0, len(options.drives), start)
    for task in as_completed(tasks):
        drive = tasks.pop(task)  # The cluster forgets a result when nothing refers to its task.
        try:
            results = task.result()
        except Exception as error:
            raise OSError(f"{drive} was not judged: {error}") from error
        files.append(folder / f"{len(files)}.json")
        files[-1].write_bytes(results)
        if "drives" not in json.loads(results)["stats"]:
            raise NotJudgedError(results)
        show_progress(len(files), len(options.drives), start)
    return files


def tell_of_mistake(options: argparse.Namespace, results: bytes) -> int:
    """If the mistake is here too, archec tells of it best, and in the reports that were asked for."""
    drive = options.drives[0]
    here = subprocess.run(replay(options, drive, "--json"), stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if "drives" not in json.loads(here.stdout)["stats"]:
        return subprocess.run(replay(options, drive, *options.merge_flags), check=False).returncode
    for found in json.loads(results)["diagnostics"]:
        print(f"on a worker: {found['severity']}: {found['message']}", file=sys.stderr)
    return UNUSABLE


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("drives", nargs="+", metavar="drive", help="a log, or a folder of logs")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="of a running cluster; without it, a local one is started"
    )
    parser.add_argument("--archec", default="archec", metavar="PATH", help="the program, here and on the workers")
    for name in (*REPLAY_FLAGS, "offset"):
        parser.add_argument(f"--{name}", action="append", default=[], help="as for `archec replay`")
    end = words.index("--") if "--" in words else len(words)
    options = parser.parse_intermixed_args(words[:end])
    options.merge_flags = words[end + 1 :]
    if not shutil.which(options.archec):
        parser.error(f"there is no program {options.archec}; name it with --archec")
    for offset in options.offset:
        if not any(is_about(offset, drive) for drive in options.drives):
            parser.error(f"the offset {offset} names none of the drives")
    return options


def main() -> int:
    options = parse(sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        try:
            with connect(options.scheduler) as client:
                files = judge_all(client, options, Path(folder))
            return subprocess.run([options.archec, "merge", *files, *options.merge_flags], check=False).returncode
        except NotJudgedError as error:
            return tell_of_mistake(options, error.args[0])
        except (OSError, ValueError) as error:
            print(f"error: {error}", file=sys.stderr)
            return UNUSABLE


if __name__ == "__main__":
    sys.exit(main())
