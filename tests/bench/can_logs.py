"""Writes a drive as candump does, and as python-can lays out ASC and BLF."""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from typing import BinaryIO

import numpy as np

from drive import START_US, Bytes, Drive, Frames, Integers
from vehicle import MESSAGES

START = datetime.fromtimestamp(START_US // 1_000_000, timezone.utc)


def table(texts: list[str]) -> Bytes:
    """A row for each text, filled up with zero bytes."""
    return np.array([text.encode() for text in texts]).view(np.uint8).reshape(len(texts), -1)


def lines(*columns: Bytes | str) -> bytes:
    rows = max(len(column) for column in columns if not isinstance(column, str))
    filled = [np.tile(table([column]), (rows, 1)) if isinstance(column, str) else column for column in columns]
    return np.hstack(filled).tobytes().replace(b"\0", b"")


def seconds(times: Integers) -> Bytes:
    whole, micros = np.divmod(times, 1_000_000)
    thousands = table([f"{number:03}" for number in range(1000)])
    wholes = table([f"{second}." for second in range(whole[0], whole[-1] + 1)])
    return np.hstack([wholes[whole - whole[0]], thousands[micros // 1000], thousands[micros % 1000]])


def hexadecimal(block: Frames, before: str) -> Bytes:
    return table([f"{before}{byte:02X}" for byte in range(256)])[block.data].reshape(len(block.data), -1)


def write_candump(drive: Drive, file: BinaryIO) -> None:
    middles = table([f") can0 {m.id:0{8 if m.extended else 3}X}#" for m in MESSAGES])
    for block in drive.blocks():
        file.write(lines("(", seconds(START_US + block.times), middles[block.numbers], hexadecimal(block, ""), "\n"))


def write_asc(drive: Drive, file: BinaryIO) -> None:
    date = START.strftime("%a %b %d %H:%M:%S.000 %Y")
    file.write(f"date {date}\nbase hex  timestamps absolute\ninternal events logged\n".encode())
    file.write(f"Begin Triggerblock {date}\n 0.000000 Start of measurement\n".encode())
    ids = [f"{m.id:X}{'x' if m.extended else ''}" for m in MESSAGES]
    middles = table([f" 1  {id:<15} Rx   d 8" for id in ids])
    for block in drive.blocks():
        file.write(lines(" ", seconds(block.times), middles[block.numbers], hexadecimal(block, " "), "\n"))
    file.write(b"End TriggerBlock\n")


BLF_HEADER_SIZE = 144
BLF_CONTAINER_SIZE = 128 * 1024
BLF_FRAME = np.dtype([("head", "S24"), ("time", "<u8"), ("middle", "S4"), ("id", "<u4"), ("data", "u1", 8)])


def blf_objects(block: Frames) -> bytes:
    """CAN_MESSAGE objects, with version 1 headers and times in nanoseconds."""
    objects = np.zeros(len(block.times), BLF_FRAME)
    objects["head"] = struct.pack("<4sHHLLLHH", b"LOBJ", 32, 1, BLF_FRAME.itemsize, 1, 2, 0, 0)
    objects["time"] = block.times * 1000
    objects["middle"] = struct.pack("<HBB", 1, 0, 8)  # Channel, flags and length.
    objects["id"] = np.array([message.flagged_id for message in MESSAGES])[block.numbers]
    objects["data"] = block.data
    return objects.tobytes()


def blf_container(content: bytes) -> bytes:
    packed = zlib.compress(content)
    size = 32 + len(packed)
    return struct.pack("<4sHHLLH6xL4x", b"LOBJ", 16, 1, size, 10, 2, len(content)) + packed + bytes(size % 4)


def system_time(time: datetime) -> bytes:
    day = time.year, time.month, time.isoweekday() % 7, time.day
    return struct.pack("<8H", *day, time.hour, time.minute, time.second, time.microsecond // 1000)


def write_blf(drive: Drive, file: BinaryIO) -> None:
    file.write(bytes(BLF_HEADER_SIZE))
    rest, end = b"", START
    with ThreadPoolExecutor() as pool:
        for block in drive.blocks():
            content = rest + blf_objects(block)
            *whole, rest = (content[at : at + BLF_CONTAINER_SIZE] for at in range(0, len(content), BLF_CONTAINER_SIZE))
            file.writelines(pool.map(blf_container, whole))
            end = START + timedelta(microseconds=int(block.times[-1]))
    file.write(blf_container(rest))

    content_size = drive.frames * BLF_FRAME.itemsize
    unpacked = BLF_HEADER_SIZE + content_size + 32 * -(-content_size // BLF_CONTAINER_SIZE)
    versions = bytes([5, 0, 0, 0, 2, 6, 8, 1])
    header = struct.pack("<4sL8sQQLL", b"LOGG", BLF_HEADER_SIZE, versions, file.tell(), unpacked, drive.frames, 0)
    file.seek(0)
    file.write(header + system_time(START) + system_time(end))
