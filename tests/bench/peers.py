"""The tools that archec is compared with. They only decode, and are timed without their start-up."""

import time
from collections.abc import Iterator
from pathlib import Path

import can
import cantools
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory


def timed(decoded: Iterator[object]) -> tuple[int, float]:
    """How many messages there were, and in how many seconds."""
    start = time.perf_counter()
    count = sum(1 for _ in decoded)
    return count, time.perf_counter() - start


def python_can(log: Path, dbc: Path) -> tuple[int, float]:
    database = cantools.database.load_file(dbc)
    assert isinstance(database, cantools.database.Database)
    decoders = {message.frame_id: message.decode for message in database.messages}
    with can.LogReader(log) as frames:
        return timed(decoders[frame.arbitration_id](bytes(frame.data), decode_choices=False) for frame in frames)


def mcap_ros2(log: Path) -> tuple[int, float]:
    with log.open("rb") as file:
        return timed(make_reader(file, decoder_factories=[DecoderFactory()]).iter_decoded_messages())
