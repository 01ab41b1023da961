"""Writes a drive as a ROS 2 bag: MCAP with zstd chunks, indexes and a summary, and a CDR message for each frame."""

import struct
import zlib
from typing import BinaryIO

import numpy as np
import zstandard
from mcap import records
from mcap.data_stream import RecordBuilder
from mcap.opcode import Opcode
from mcap.writer import MCAP0_MAGIC

from drive import START_US, Drive, Frames
from vehicle import FLAGS, MESSAGES, REALS, Message, Signal

CHUNK_SIZE = 768 * 1024
HEADER_TYPES = f"""{"=" * 80}
MSG: std_msgs/Header
builtin_interfaces/Time stamp
string frame_id
{"=" * 80}
MSG: builtin_interfaces/Time
int32 sec
uint32 nanosec
"""

# A whole Message record. `frame_id` has its length, its text and the padding before the doubles.
RECORD = np.dtype(
    [
        *[("head", "S9"), ("channel", "<u2"), ("sequence", "<u4"), ("log_time", "<u8"), ("publish_time", "<u8")],
        *[("encoding", "S4"), ("sec", "<i4"), ("nanosec", "<u4"), ("frame_id", "S16")],
        *[("reals", "<f8", len(REALS)), ("small", "u1", len(MESSAGES[0].signals) - len(REALS)), ("padding", "S3")],
    ]
)


def schema(message: Message) -> records.Schema:
    def kind(s: Signal) -> str:
        return "float64" if s in REALS else "bool" if s in FLAGS else "int8" if s.low < 0 else "uint8"

    text = "std_msgs/Header header\n" + "".join(f"{kind(s)} {s.name}\n" for s in message.signals) + HEADER_TYPES
    name = f"vehicle_msgs/msg/{message.name}"
    return records.Schema(id=message.number + 1, name=name, encoding="ros2msg", data=text.encode())


def channel(message: Message) -> records.Channel:
    id = message.number + 1
    return records.Channel(id=id, schema_id=id, topic=message.topic, message_encoding="cdr", metadata={})


def packed(*items: records.McapRecord) -> bytes:
    builder = RecordBuilder()
    for item in items:
        item.write(builder)
    return bytes(builder.end())  # type: ignore[no-untyped-call]


def message_records(block: Frames) -> np.typing.NDArray[np.void]:
    rows = np.zeros(len(block.times), RECORD)
    rows["head"] = struct.pack("<BQ", Opcode.MESSAGE, RECORD.itemsize - 9)
    rows["channel"] = block.numbers + 1
    rows["log_time"] = rows["publish_time"] = (START_US + block.times) * 1000
    rows["encoding"] = b"\0\1\0\0"
    rows["sec"], rows["nanosec"] = np.divmod(rows["log_time"], 1_000_000_000)
    rows["frame_id"] = struct.pack("<L", 10) + b"base_link"
    for column, signal in enumerate(REALS):
        # One division of whole numbers gives the double that is nearest to the decimal value, as archec has it for CAN.
        top, bottom = signal.scale.as_integer_ratio()
        rows["reals"][:, column] = (block.raws[:, column] * top + signal.offset * bottom) / bottom
    rows["small"] = block.raws[:, len(REALS) :].astype(np.uint8)
    return rows[block.intact]


def write_chunk(rows: np.typing.NDArray[np.void], declarations: bytes, file: BinaryIO) -> records.ChunkIndex:
    content = declarations + rows.tobytes()
    data = zstandard.compress(content)
    first, last = int(rows["log_time"][0]), int(rows["log_time"][-1])
    start = file.tell()
    chunk = records.Chunk(
        compression="zstd",
        data=data,
        message_start_time=first,
        message_end_time=last,
        uncompressed_crc=zlib.crc32(content),
        uncompressed_size=len(content),
    )
    length = file.write(packed(chunk))

    places = np.arange(len(rows), dtype=np.uint64) * np.uint64(RECORD.itemsize) + np.uint64(len(declarations))
    entries = np.column_stack([rows["log_time"], places]).astype("<u8")
    indexes = {}
    for id in np.unique(rows["channel"]).tolist():
        indexes[id] = file.tell()
        own = entries[rows["channel"] == id].tobytes()
        file.write(struct.pack("<BQHL", Opcode.MESSAGE_INDEX, 6 + len(own), id, len(own)) + own)
    return records.ChunkIndex(
        chunk_length=length,
        chunk_start_offset=start,
        compression="zstd",
        compressed_size=len(data),
        message_start_time=first,
        message_end_time=last,
        message_index_length=file.tell() - start - length,
        message_index_offsets=indexes,
        uncompressed_size=len(content),
    )


def write_mcap(drive: Drive, file: BinaryIO) -> None:
    file.write(MCAP0_MAGIC + packed(records.Header(profile="ros2", library="archec benchmark")))
    declarations = packed(*map(schema, MESSAGES), *map(channel, MESSAGES))
    chunks: list[records.ChunkIndex] = []
    counts = np.zeros(len(MESSAGES) + 1, np.int64)
    for block in drive.blocks():
        rows = message_records(block)
        counts += np.bincount(rows["channel"], minlength=len(counts))
        for part in np.array_split(rows, -(-rows.nbytes // CHUNK_SIZE)):
            chunks.append(write_chunk(part, b"" if chunks else declarations, file))
    file.write(packed(records.DataEnd(data_section_crc=0)))

    statistics = records.Statistics(
        message_count=int(counts.sum()),
        channel_message_counts=dict(enumerate(counts[1:].tolist(), 1)),
        message_start_time=chunks[0].message_start_time,
        message_end_time=chunks[-1].message_end_time,
        schema_count=len(MESSAGES),
        channel_count=len(MESSAGES),
        chunk_count=len(chunks),
        attachment_count=0,
        metadata_count=0,
    )
    footer = records.Footer(summary_start=file.tell(), summary_offset_start=0, summary_crc=0)
    file.write(declarations + packed(statistics, *chunks, footer) + MCAP0_MAGIC)
