"""The benchmark's logs and models, in a folder that keeps them for the next run."""

import hashlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import bag
import can_logs
import vehicle
from drive import Drive
from requirements import requirements


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    write: Callable[[Drive, BinaryIO], None]
    target: int  # How many times as fast as its peer archec must be.

    @property
    def is_bag(self) -> bool:
        return self.name == "mcap"


FORMATS = (
    Format("candump", ".log", can_logs.write_candump, 60),
    Format("asc", ".asc", can_logs.write_asc, 60),
    Format("blf", ".blf", can_logs.write_blf, 50),
    Format("mcap", ".mcap", bag.write_mcap, 50),
)


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.dbc = folder / "vehicle.dbc"
        folder.mkdir(parents=True, exist_ok=True)
        self.dbc.write_text(vehicle.dbc())
        # A log is made anew when the code that makes it has changed.
        sources = (Path(__file__).with_name(f"{name}.py") for name in ("vehicle", "drive", "can_logs", "bag"))
        self.version = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]

    def log(self, drive: Drive, format: Format) -> Path:
        stem = f"drive-{drive.frames}-{drive.seed}"
        path = self.folder / f"{stem}-{self.version}{format.suffix}"
        if not path.exists():
            for outdated in self.folder.glob(f"{stem}-{'?' * len(self.version)}{format.suffix}"):
                outdated.unlink()
            print(f"writing {path}", file=sys.stderr)
            unfinished = path.with_name(f"{stem}{format.suffix}.part")
            with unfinished.open("wb") as file:
                format.write(drive, file)
            unfinished.rename(path)
        return path

    def model(self, format: Format, count: int, seed: int) -> Path:
        path = self.folder / f"{'ros' if format.is_bag else 'can'}-{count}.arche"
        properties = "".join(f"property {each.id}: {each.formula}\n" for each in requirements(count, seed))
        path.write_text((vehicle.ros_model() if format.is_bag else vehicle.can_model()) + properties)
        return path
