"""Takes the paths of DBC files, one a line. Prints, as JSON, what cantools reads in each and in random frames."""

import json
import random
import sys
from typing import Any

import cantools

FRAMES = 12


def described(signal: Any) -> dict[str, Any]:
    kept = ("start", "length", "byte_order", "is_signed", "is_float", "scale", "offset", "minimum", "maximum", "unit")
    return {name: getattr(signal, name) for name in (*kept, "receivers", "comment", "multiplexer_signal")} | {
        "pages": sorted(signal.multiplexer_ids or []),
        "labels": {raw: str(label) for raw, label in (signal.choices or {}).items()},
    }


def with_raw(data: bytes, signal: Any, raw: int) -> bytes:
    if signal.byte_order == "little_endian":
        number, shift = int.from_bytes(data, "little"), signal.start
    else:
        number, shift = int.from_bytes(data, "big"), 8 * len(data) - (signal.start ^ 7) - signal.length
    number = number & ~((1 << signal.length) - 1 << shift) | raw << shift
    return number.to_bytes(len(data), "little" if signal.byte_order == "little_endian" else "big")


def random_frame(message: Any, dice: random.Random) -> bytes:
    """cantools refuses a page that has no signals, so each multiplexer that is in the frame gets one that has."""
    data = dice.randbytes(message.length)
    branches = list(message.signal_tree)
    while branches:
        if isinstance(branch := branches.pop(), dict):
            ((name, pages),) = branch.items()
            page = dice.choice(sorted(pages))
            data = with_raw(data, message.get_signal_by_name(name), page)
            branches += pages[page]
    return data


def view(message: Any, dice: random.Random) -> dict[str, Any]:
    kept = ("frame_id", "is_extended_frame", "is_fd", "length", "senders", "cycle_time", "comment", "protocol")
    frames = []
    for _ in range(FRAMES):
        data = random_frame(message, dice)
        try:
            frames.append({"data": data.hex(), "values": message.decode(data, decode_choices=False)})
        except cantools.database.DecodeError as error:
            frames.append({"data": data.hex(), "refused": str(error)})
    signals = {signal.name: described(signal) for signal in message.signals}
    return {name: getattr(message, name) for name in kept} | {"signals": signals, "frames": frames}


def main() -> None:
    views = []
    for path in sys.stdin.read().splitlines():
        try:
            database, complaint = cantools.database.load_file(path, strict=True), None
        except cantools.database.UnsupportedDatabaseFormatError as error:
            database, complaint = cantools.database.load_file(path, strict=False), str(error)
        dice = random.Random(1)
        views.append(
            {
                "complaint": complaint,
                "bus": {name: getattr(database.buses[0], name) for name in ("name", "baudrate", "comment")},
                "nodes": {node.name: node.comment for node in database.nodes},
                "messages": {message.name: view(message, dice) for message in database.messages},
            }
        )
    json.dump(views, sys.stdout)


if __name__ == "__main__":
    main()
