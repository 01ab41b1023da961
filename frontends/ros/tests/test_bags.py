"""`import "drive.mcap"`, and which messages a bag's topics are."""

import gzip
import json

import pytest
from bags import START, Cdr, Topic, bag
from replaying import verdict

SCAN = "std_msgs/Header header\nfloat32[] ranges\nuint8 level\nuint8 GOOD=1"
FRONT, REAR = (Topic(f"/{side}/scan", "sensor_msgs/msg/LaserScan", SCAN) for side in ("front", "rear"))
STOP = Topic("/stop", "std_msgs/msg/Empty", "")


def scan(ms, topic=FRONT, ranges=(1.0,), age=0):
    stamp = divmod(START + (ms - age) * 10**6, 10**9)
    return ms, topic, Cdr().put("iI", *stamp).string("laser").sequence("f", ranges).put("B", 1).bytes


@pytest.fixture
def judge(archec, write):
    """Replays `drive.mcap`. Unless `also_as_lines` is false, its JSON lines must get the same verdicts."""

    def verdicts_on(log):
        run = archec("replay", "main.arche", log, "--json")
        run.verdicts = {id: verdict(result) for id, result in run.results.items()}
        return run

    def run(model, content, also_as_lines=True):
        write("main.arche", model)
        done = verdicts_on(write("drive.mcap", content))
        for model_to_decode_by in ([], ["main.arche"]) if also_as_lines and done.results else ():
            lines = archec("decode", *model_to_decode_by, "drive.mcap").stdout
            assert verdicts_on(write("drive.jsonl", lines)).verdicts == done.verdicts
        return done

    return run


def test_a_topic_is_its_own_message_and_that_of_its_type(judge):
    model = """import "drive.mcap"
        metric TOPIC: all r in `/front/scan`.ranges: r > 0.5
        metric TYPE: LaserScan.level == GOOD and GOOD == `/front/scan`.GOOD
        property STOPS: (any r in LaserScan.ranges: r < 0.5) leads to `/stop` within 20ms"""
    run = judge(model, bag([scan(0), scan(10, ranges=[2, 0.25]), scan(20), (25, STOP, b"\0\1\0\0\0"), scan(50)]))
    assert (run.verdicts, run.codes) == ({"TOPIC": ("fail", 1, 10), "TYPE": "pass", "STOPS": "pass"}, [])


def test_a_stamp_reads_as_a_time(judge):
    model = """import "drive.mcap"
        metric FRESH: log_time(LaserScan) - LaserScan.header.stamp < 100ms
        metric RISING: LaserScan.header.stamp > prev(LaserScan.header.stamp)
        metric PARTS: LaserScan.header.stamp.sec == 1699999999 implies LaserScan.header.stamp.nanosec == 901_000_000"""
    run = judge(model, bag([scan(0, age=99), scan(200, age=100), scan(300, age=99), scan(310, age=109)]))
    assert run.verdicts == {"FRESH": ("fail", 2, 200), "RISING": ("fail", 1, 310), "PARTS": "pass"}
    assert "LaserScan.header.stamp = 1700000000.1s" in run.results["FRESH"]["message"]


def test_routes_tell_topics_of_one_type_apart(judge, write):
    write("msg/LaserScan.msg", SCAN)
    model = """import "msg/LaserScan.msg"
        message RearScan = LaserScan
        deployment {
          bus ros: ros
          route LaserScan on ros { topic "/front/scan" }
          route RearScan on ros { topic "/rear/scan" }
        }
        metric FRONT: LaserScan.ranges[0] == 1
        metric REAR: RearScan.ranges[0] == 2"""
    other = Topic("/other/scan", FRONT.type, SCAN)
    run = judge(model, bag([scan(0), scan(1, REAR, [2]), scan(2, other, [3]), scan(3, REAR, [4])]))
    assert run.verdicts == {"FRONT": "pass", "REAR": ("fail", 1, 3)}


def test_one_topic_does_not_cover_for_another_of_its_type(judge):
    """The rear scanner is too near all the time, and then falls silent."""
    model = """import "drive.mcap"
        extend message LaserScan { period 20ms }
        metric ALIVE: age(LaserScan) < 30ms
        property CLEAR: never (LaserScan.ranges[0] < 0.5 for 30ms)
        metric EACH: LaserScan.level == 1
        metric NEAR: LaserScan.ranges[0] > 0.5"""
    messages = [scan(ms) for ms in range(0, 200, 20)] + [scan(ms, REAR, [0.25]) for ms in (10, 30, 50)]
    run = judge(model, bag(messages))
    doubtful = dict.fromkeys(["period LaserScan", "ALIVE", "CLEAR"], "inconclusive")
    assert run.verdicts == doubtful | {"EACH": "pass", "NEAR": ("fail", 3, 10)}
    assert "`/front/scan` and `/rear/scan`" in run.results["ALIVE"]["message"]


def test_a_silent_topic_is_a_fact_and_one_that_was_not_recorded_is_not(judge):
    model = """import "drive.mcap"
        message Alarm
        deployment { bus ros: ros; route Alarm on ros { topic "/alarm" } }
        extend message `/rear/scan` { period 20ms }
        property QUIET: never `/stop`
        property STOPS: `/front/scan` leads to `/stop` within 10ms
        property UNRECORDED: never Alarm"""
    run = judge(model, bag([scan(0), scan(100)], REAR, STOP), also_as_lines=False)
    assert {id: result["verdict"] for id, result in run.results.items()} == {
        "period /rear/scan": "fail",
        "QUIET": "pass",
        "STOPS": "fail",
        "UNRECORDED": "not-checkable",
    }


@pytest.mark.parametrize("lacking", ["LaserScan.speed", "LaserScan.header.seq"])
def test_what_the_bags_type_lacks_does_not_pass(judge, lacking):
    model = "struct H { seq: u32 }\nmessage LaserScan { header: H; speed: f32; ranges: f32[] }\n"
    model += f"property R: never (LaserScan.ranges[0] > 1 and {lacking} > 5)"
    run = judge(model, bag([scan(0), scan(10, ranges=[2]), scan(20)]))
    assert run.verdicts == {"R": "not-checkable"} and lacking in run.results["R"]["message"]


def test_a_json_schema(judge):
    stamp = {"type": "object", "properties": {"sec": {"type": "integer"}, "nsec": {"type": "integer"}}}
    properties = {
        "timestamp": stamp,
        "at": {"type": "array", "items": {"$ref": "#/$defs/point"}},
        "level": {"oneOf": [{"const": 0}, {"const": 1}]},
        "note": {"type": ["string", "null"]},
        "anything": {},
    }
    schema = {"properties": properties, "$defs": {"point": {"properties": {"x": {"type": "number"}}}}}
    topic = Topic("log", "foxglove.Log", json.dumps(schema), "jsonschema", "json")
    fields = {"timestamp": {"nsec": 5, "sec": START // 10**9}, "at": [{"x": 2}], "level": 1, "note": "a"}
    model = """import "drive.mcap"
        metric R: Log.timestamp - log_time(log) == 5ns and log.at[0].x == 2 and Log.level == 1 and Log.note == "a" """
    assert judge(model, bag([(0, topic, json.dumps(fields).encode())])).verdicts == {"R": "pass"}


@pytest.mark.parametrize(
    ("topic", "told"),
    [
        (Topic("/x", "t/msg/X", "Missing a"), "`t/Missing` is not defined"),
        (Topic("/x", "t/msg/X", "", "unknown"), "does not hold the definition"),
        (Topic("/x", "t.X", "\n\x05", "protobuf", "protobuf"), "`protobuf`"),
        (Topic("/x", "X", "{", "jsonschema", "json"), "malformed"),
        (Topic("/x", "X", "[" * 100_000, "jsonschema", "json"), "too deep"),
        (Topic("/x", "X", json.dumps({"properties": {k: {"$ref": "#"} for k in "abc"}}), "jsonschema"), "65536"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_in_a_schema_is_an_error_only_where_a_field_is_used(judge, topic, told):
    content = bag([(0, topic, b""), (10, topic, b"")])
    run = judge('import "drive.mcap"\nmetric R: interval(`/x`) == 10ms', content)
    assert (run.verdicts, run.codes) == ({"R": "pass"}, [])
    run = judge('import "drive.mcap"\nmessage Y = X\nmetric R: Y.a == 1', content)
    assert run.codes == ["unusable-field"] and told in run.diagnostics[0]["message"]


def test_compressed_split_cut_and_several_bags(archec, write):
    write("a.mcap.gz", gzip.compress(bag([scan(0)])))
    write("split/metadata.yaml", "rosbag2_bagfile_information: {}")
    write("split/split_0.mcap.txt", "Notes on the drive.")
    write("split/split_0.mcap", bag([scan(0)]))
    write("split/split_1.mcap", bag([scan(10, REAR)], STOP)[:-100])
    write("msg/LaserScan.msg", SCAN)
    model = """import "a.mcap.gz"; import "split"; import "msg/LaserScan.msg"; import "a.mcap.gz" as old
        property R: `/stop` implies `/front/scan`.level == `/rear/scan`.level + LaserScan.GOOD
        metric S: LaserScan.header == old.`/front/scan`.header"""
    run = archec("check", write("main.arche", model), "--json")
    assert (run.status, run.codes) == (0, [])


@pytest.mark.parametrize(
    ("content", "code"), [(None, "unreadable-file"), (b"", "empty-log"), (b"SQLite format 3\0", "unknown-log-format")]
)
def test_what_is_no_bag_is_one_error_at_its_import(archec, write, content, code):
    if content is not None:
        write("drive.mcap", content)
    run = archec("check", write("main.arche", '\nimport "drive.mcap"\nproperty R: never `/stop`'), "--json")
    assert (run.status, [(d["code"], d["line"]) for d in run.diagnostics]) == (1, [(code, 2)])


def test_every_real_bag_can_be_imported(archec, write, corpus):
    for path in (corpus / "mcap").rglob("*.frames.jsonl"):
        run = archec("check", write("main.arche", f'import "{str(path).removesuffix(".frames.jsonl")}"'), "--json")
        assert (run.status, run.codes) == (0, []), path


def test_a_real_bag(judge, corpus):
    folder = corpus / "mcap/replay_testing"
    lines = [json.loads(line) for line in (folder / "cmd_vel_only.mcap.frames.jsonl").read_text().splitlines()]
    stamps = [line["fields"]["header"]["stamp"] for line in lines]
    worst = max(line["t_ns"] - at["sec"] * 10**9 - at["nanosec"] for line, at in zip(lines, stamps, strict=True))
    model = f"""import "drive.mcap"
        define delay = log_time(TwistStamped) - `/vehicle/cmd_vel`.header.stamp
        metric HOLDS: delay <= {worst}ns
        metric BREAKS: delay < {worst}ns"""
    run = judge(model, (folder / "cmd_vel_only.mcap").read_bytes())
    assert (run.verdicts["HOLDS"], run.verdicts["BREAKS"][:2]) == ("pass", ("fail", 1))


def test_a_field_is_unknown_in_the_messages_whose_schema_lacks_it(judge):
    before, after = (Topic("/speed", "t/msg/Speed", f"uint8 {name}") for name in ("data", "value"))
    messages = [(ms, before if ms < 10 else after, Cdr().put("B", 1).bytes) for ms in range(0, 50, 5)]
    run = judge("message Speed { data: u8 }\nproperty R: Speed.data < 2", bag(messages), also_as_lines=False)
    assert run.codes == ["missing-field"] and "unknown for 35ms" in run.results["R"]["message"]
