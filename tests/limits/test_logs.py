"""The limits of logs."""

import struct

import bags
from capping import GIB, MIB, zstd_frame
from limiting import Limit, nest, trials_of

FRAME = "(1.000000) can0 100#00"
ASC_HEAD = "date Mon Jan 1 00:00:00 2024\nbase hex  timestamps absolute\n"
ASC_FRAME = "1.000000 1 100 Rx d 1 00"
JSON_FRAME = '{"t": 1, "channel": "can0", "id": 256, "data": "00"}'
TOPIC = bags.Topic("/a", "std_msgs/msg/UInt8", "uint8 data")


def long_line(head, line):
    """A zstd file, so that a line can be longer than the memory."""
    start = f"{head}{line}\n{line}".encode()
    return lambda size: zstd_frame(start, len(start) + size - len(line) + 1, ord(" "), end=b"\n")


def window(size):
    first, second = (f"{FRAME}\n".encode(),) * 2
    return zstd_frame(first, len(first)) + zstd_frame(second, len(second), window=(size - 1).bit_length())


def chunk(size):
    """A message, and a record of no known kind to fill the chunk, which has the largest window that there may be."""
    bag = bags.Bag(TOPIC).loose([(bags.START, TOPIC, bags.Cdr().put("B", 1).bytes)])
    start = bag.message(bags.START, TOPIC, bags.Cdr().put("B", 2).bytes)
    packed = zstd_frame(start + struct.pack("<BQ", 0x80, size - len(start) - 9), size, window=27)
    head = struct.pack("<QQQI", bags.START, bags.START, size, 0) + bags.sized("zstd")
    bag.data += bags.record(6, head + struct.pack("<Q", len(packed)) + packed)
    return bag.closed(summary=False)


def log(what, most, make, words, far, file, **rest):
    command = "decode {} --output events.jsonl"
    return Limit(what, most, make, words, far, "bad-log", file, command, 0, **rest)


TestLimits = trials_of(
    [
        log("a line of a `candump`", 64 * 1024, long_line("", FRAME), "longer than", 2 * GIB, "a.log.zst"),
        log("a line of an ASC", MIB, long_line(ASC_HEAD, ASC_FRAME), "longer than", 2 * GIB, "a.asc.zst"),
        log("a line of JSON", 16 * MIB, long_line("", JSON_FRAME), "longer than", 2 * GIB, "a.jsonl.zst"),
        log(
            "values in values",
            64,
            lambda n: f'{JSON_FRAME}\n{{"t": 1, "message": "M", "fields": {{"a": {nest(n - 2, "[", "1", "]")}}}}}\n',
            "nested more",
            10**6,
            "a.jsonl",
        ),
        log(
            "channels",
            4096,
            lambda n: "".join(FRAME.replace("can0", f"c{k}") + "\n" for k in range(n)),
            "channels",
            10**5,
            "a.log",
        ),
        log("a zstd window", 128 * MIB, window, "128 MiB", 2 * GIB, "a.log.zst"),
        log("an MCAP chunk", 512 * MIB, chunk, "512 MiB", 16 * GIB, "a.mcap"),
    ]
)
