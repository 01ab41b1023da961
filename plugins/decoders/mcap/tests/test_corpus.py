"""Real bags, against what other readers made of them."""

import json
from decimal import Decimal


def lines_of(run):
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    for line, text in zip(lines, run.stdout.splitlines(), strict=True):
        line["t"] = json.loads(text, parse_float=Decimal)["t"] * 10**9
    return lines


def expected_of(path):
    names = {"t_ns": "t", "topic": "topic", "type": "message", "fields": "fields", "data": "data"}
    lines = map(json.loads, path.read_text().splitlines())
    return [{ours: line[theirs] for theirs, ours in names.items() if line.get(theirs) is not None} for line in lines]


def without_service_events(lines):
    """The other readers cannot decode those."""
    return [(line["t"], line["topic"]) if "/srv/" in line.get("message", "") else line for line in lines]


def test_every_bag_decodes_to_its_expected_file(archec, write, corpus):
    paths = sorted((corpus / "mcap").rglob("*.frames.jsonl"))
    assert len(paths) >= 37
    for path in paths:
        run = archec("decode", str(path).removesuffix(".frames.jsonl"))
        assert run.status == 0 and "bad-log" not in run.stderr and "cut-off" not in run.stderr, path
        assert without_service_events(lines_of(run)) == without_service_events(expected_of(path)), path
        if run.stdout:
            assert archec("decode", write("again.jsonl", run.stdout)).stdout == run.stdout, path


def test_a_split_bag_is_its_pieces_by_time(archec, corpus):
    folder = corpus / "mcap/rosbag2/wbag"
    pieces = [line for path in sorted(folder.glob("*.frames.jsonl")) for line in expected_of(path)]
    run = archec("decode", *sorted(folder.glob("*.mcap")))
    assert lines_of(run) == sorted(pieces, key=lambda line: line["t"])


def test_service_events(archec, corpus):
    """The bag is of a client that has the service add 1 and 3, and so on."""
    events = [line["fields"] for line in lines_of(archec("decode", corpus / "mcap/rosbag2/only_services.mcap"))]
    requests = {event["info"]["sequence_number"]: event["request"][0] for event in events if event["request"]}
    responses = {event["info"]["sequence_number"]: event["response"][0] for event in events if event["response"]}
    assert requests[1] == {"a": 1, "b": 3} and len(responses) == 6
    assert responses == {number: {"sum": request["a"] + request["b"]} for number, request in requests.items()}
