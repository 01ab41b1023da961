"""Decoding CAN logs, for the tests of the decoders."""

import json

import pytest


def can_frame(t, id, data, channel=1, extended=False, fd=False):
    return {"t": t, "channel": channel, "id": id, "extended": extended, "fd": fd, "data": data}


@pytest.fixture
def decode(archec, write, tmp_path):
    """`decode(text_or_bytes)` gives a run with its `events`, its `faults` and the count of `skipped` records."""

    def run(log):
        output = tmp_path / "decoded.jsonl"
        done = archec("decode", write("log", log), "--json", "--output", output)
        done.events = [json.loads(line) for line in output.read_text().splitlines()] if output.exists() else []
        done.faults = [found for found in done.diagnostics if found["severity"] != "hint"]
        done.skipped = done.json["stats"].get("skipped")
        return done

    return run


def assert_as_expected(events, log):
    """Compares with the corpus's reading of `log`, which is in the file's order and counts channels from 0."""
    corrected = log.with_name(log.name + ".corrected.jsonl")
    path = corrected if corrected.exists() else log.with_name(log.name + ".frames.jsonl")
    expected = sorted((json.loads(line) for line in path.read_text().splitlines()), key=lambda event: event["t"])
    assert len(events) == len(expected), log
    for found, wanted in zip(events, expected, strict=True):
        assert found["t"] == pytest.approx(wanted.pop("t"), abs=1e-6, rel=0), log
        if "channel" in wanted:
            wanted["channel"] += 1
        assert {key: found.get(key) for key in wanted} == wanted, log
