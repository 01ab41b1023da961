"""Replaying a bag allocates nothing per message."""

from bags import Bag, Cdr, Topic

SCAN = Topic("/scan", "sensor_msgs/msg/LaserScan", "std_msgs/Header header\nfloat32[] ranges\nuint8[] flags")
NOTE = Topic("/note", "Note", '{"properties": {"text": {"type": "string"}}}', "jsonschema", "json")
MODEL = """import "a.mcap"
metric SCANS: (all r in LaserScan.ranges: r < 2) and LaserScan.header.frame_id != "" and len(LaserScan.flags) == 2
metric NOTES: Note.text != "a"
"""


def test_a_bag_four_times_as_long_needs_no_more_memory(archec, write, test_plugins):
    scan = Cdr().put("iI", 1, 2).string("a frame with a long name, größer").sequence("f", [1] * 5).sequence("B", b"ab")
    payloads = [(SCAN, scan.bytes), (NOTE, b'{"text": "a text that is too long to be stored in place"}')]

    def measure(chunks):
        made = Bag(SCAN, NOTE)
        for first in range(0, 2000 * chunks, 2000):
            made.chunk([((first + n) * 10**6, *payloads[n % 2]) for n in range(2000)], "lz4")
        meter = test_plugins.parent / "allocations" / "allocation-meter.so"
        log = write("a.mcap", made.closed())
        run = archec("replay", write("main.arche", MODEL), log, "--json", env={"LD_PRELOAD": meter})
        assert [result["verdict"] for result in run.results.values()] == ["pass", "pass"]
        return [int(figure) for figure in run.stderr.split()[-2:]]

    (short_calls, short_bytes), (long_calls, long_bytes) = measure(20), measure(80)
    assert long_calls - short_calls < 100
    assert long_bytes < short_bytes * 1.1
