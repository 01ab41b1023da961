"""Writes small MCAP files and CDR payloads."""

import struct
import zlib
from contextlib import contextmanager
from dataclasses import dataclass

MAGIC = b"\x89MCAP0\r\n"
START = 1_700_000_000 * 10**9


class Cdr:
    """`Cdr().put("Id", 1, 2.5).string("a").bytes`. `kind` is the payload's second byte; an even one is big-endian."""

    def __init__(self, kind=1):
        self.kind = kind
        self.order = "<" if kind % 2 else ">"
        self.body = bytearray()

    @property
    def bytes(self):
        return bytes([0, self.kind, 0, 0]) + self.body

    def put(self, codes, *values):
        for code, value in zip(codes, values, strict=True):
            alignment = min(struct.calcsize("<" + code), 8 if self.kind < 2 else 4)
            self.body += bytes(-len(self.body) % alignment) + struct.pack(self.order + code, value)
        return self

    def sequence(self, code, values):
        return self.put("I", len(values)).put(code * len(values), *values)

    def string(self, text):
        return self.sequence("B", (text if isinstance(text, bytes) else text.encode()) + b"\0")

    @contextmanager
    def delimited(self, present=True):
        """Puts a DHEADER before what is written inside."""
        start = len(self.put("I", 0).body) if present else 0
        yield
        if present:
            self.body[start - 4 : start] = struct.pack(self.order + "I", len(self.body) - start)


@dataclass(frozen=True)
class Topic:
    name: str
    type: str
    schema: str
    language: str = "ros2msg"
    encoding: str = "cdr"


def definitions(text, **needed):
    """A `ros2msg` schema. `geometry_msgs__Point` stands for `geometry_msgs/Point`."""
    return text + "".join(f"\n{'=' * 80}\nMSG: {name.replace('__', '/')}\n{body}" for name, body in needed.items())


def sized(data):
    data = data.encode() if isinstance(data, str) else data
    return struct.pack("<I", len(data)) + data


def record(op, body):
    return struct.pack("<BQ", op, len(body)) + body


def pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def zstd(data, block=128):
    """A frame of stored blocks, which states its size."""
    blocks = pieces(data, block) or [b""]
    heads = [(len(piece) << 3 | (i == len(blocks) - 1)).to_bytes(3, "little") for i, piece in enumerate(blocks)]
    return b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data)) + b"".join(map(bytes.__add__, heads, blocks))


def lz4(data, block=128):
    """A frame of stored blocks."""
    blocks = [struct.pack("<I", len(piece) | 1 << 31) + piece for piece in pieces(data, block)]
    return b"\x04\x22\x4d\x18\x60\x40\x82" + b"".join(blocks) + bytes(4)


class Bag:
    """Messages are `(time, topic, payload)`. `places` are the offsets of the chunks and of the other messages."""

    def __init__(self, *topics):
        self.ids = {topic: number for number, topic in enumerate(topics, 1)}
        self.data = bytearray(MAGIC + record(1, sized("ros2") + sized("tests")))
        self.places = []
        self.count = 0
        self.chunk_indexes = b""
        self.declarations = b"".join(
            record(3, struct.pack("<H", number) + sized(topic.type) + sized(topic.language) + sized(topic.schema))
            for topic, number in self.ids.items()
        ) + b"".join(
            record(4, struct.pack("<HH", number, number) + sized(topic.name) + sized(topic.encoding) + sized(""))
            for topic, number in self.ids.items()
        )
        self.undeclared = self.declarations

    def message(self, time, topic, payload):
        self.count += 1
        return record(5, struct.pack("<HIQQ", self.ids[topic], self.count, time, time) + payload)

    def loose(self, messages):
        self.data += self.undeclared
        self.undeclared = b""
        for message in messages:
            self.places.append(len(self.data))
            self.data += self.message(*message)
        return self

    def chunk(self, messages, compression="zstd", crc=True, indexed=True):
        records, self.undeclared = bytearray(self.undeclared), b""
        entries = {}
        for time, topic, payload in messages:
            entries.setdefault(self.ids[topic], []).append(struct.pack("<QQ", time, len(records)))
            records += self.message(time, topic, payload)
        packed = {"zstd": zstd, "lz4": lz4}.get(compression, bytes)(bytes(records))
        times = [message[0] for message in messages] or [0]
        span = struct.pack("<QQ", min(times), max(times))
        head = span + struct.pack("<QI", len(records), zlib.crc32(records) * crc) + sized(compression)
        start = len(self.data)
        self.places.append(start)
        self.data += record(6, head + struct.pack("<Q", len(packed)) + packed)
        end = len(self.data)
        offsets = b""
        for number, index in entries.items() if indexed else ():
            offsets += struct.pack("<HQ", number, len(self.data))
            self.data += record(7, struct.pack("<H", number) + sized(b"".join(index)))
        place = struct.pack("<QQ", start, end - start) + sized(offsets) + struct.pack("<Q", len(self.data) - end)
        self.chunk_indexes += record(
            8, span + place + sized(compression) + struct.pack("<QQ", len(packed), len(records))
        )
        return self

    def closed(self, summary=True, crc=True):
        data = bytes(self.data) + self.undeclared
        data += record(15, struct.pack("<I", zlib.crc32(data) * crc))
        statistics = struct.pack("<QHIIIIQQ", self.count, len(self.ids), len(self.ids), 0, 0, 0, 0, 0) + sized("")
        end = (self.declarations + record(11, statistics) + self.chunk_indexes) * summary
        end += struct.pack("<BQQQ", 2, 20, len(data) * summary, 0)
        return data + end + struct.pack("<I", zlib.crc32(end) * crc) + MAGIC


def bag(messages, *silent_topics):
    """An ordinary bag. The messages' times are milliseconds from START."""
    topics = dict.fromkeys([*(message[1] for message in messages), *silent_topics])
    return Bag(*topics).chunk([(START + ms * 10**6, topic, payload) for ms, topic, payload in messages]).closed()
