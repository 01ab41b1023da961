"""What archec must say of the drive, worked out from how the drive is made."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import vehicle
from drive import ASKING, CORRUPT, SILENT, SKIPPING, SPIKING, Drive
from requirements import ACK_DEADLINE_MS, OLDEST_MS, Requirement
from vehicle import MESSAGES, Message

Json = dict[str, Any]


def violations(drive: Drive) -> dict[str, int]:
    """The checks that fail, each of them once, and when: in microseconds from the first frame."""

    def faulty(message: Message, later: int = 0) -> int:
        return drive.time(message, drive.fault(message) + later)

    def overdue(message: Message) -> int:
        return faulty(message, -1) + message.period_ms * 1500

    asks = drive.times(ASKING, drive.unanswered_from() // 1000 // ASKING.period_ms + np.arange(-1, 3))
    times = {
        "SPIKE": faulty(SPIKING),
        f"range {SPIKING.name}.level": faulty(SPIKING),
        "LATE": int(asks[asks > drive.unanswered_from()][0]) + ACK_DEADLINE_MS * 1000,
        "SILENT": faulty(SILENT, -1) + OLDEST_MS * 1000,
        f"period {SILENT.name}": overdue(SILENT),
        f"counter {SKIPPING.name}.alive": faulty(SKIPPING),
        # No other check sees a frame with a wrong checksum, so they miss it.
        f"checksum {CORRUPT.name}.crc": faulty(CORRUPT),
        f"period {CORRUPT.name}": overdue(CORRUPT),
        f"counter {CORRUPT.name}.alive": faulty(CORRUPT, 1),
    }
    start = min(drive.time(message, 0) for message in MESSAGES)
    return {id: time - start for id, time in times.items()}


def built_in_checks(is_bag: bool) -> Iterator[str]:
    for message in MESSAGES:
        yield f"period {message.name}"
        yield from (f"range {message.name}.{s.name}" for s in message.signals if s in vehicle.ANALOGUE)
        if message.protected and not is_bag:
            yield f"counter {message.name}.alive"
            yield f"checksum {message.name}.crc"


def mistakes(report: Json, drive: Drive, requirements: list[Requirement], is_bag: bool) -> Iterator[str]:
    """Where a report differs from the answers. A bag has no counter or checksum checks, nor the corrupt frame."""
    results = {result["id"]: result for result in report["results"]}
    if (events := report["stats"].get("events")) != drive.frames - is_bag:
        yield f"it read {events} events of {drive.frames - is_bag}"
    yield from (f"{d['code']}: {d['message']}" for d in report["diagnostics"] if d["severity"] == "error")
    wanted = [*(requirement.id for requirement in requirements), *built_in_checks(is_bag)]
    yield from (f"{id} has no result" for id in wanted if id not in results)

    broken = violations(drive)
    looking_ahead = {requirement.id for requirement in requirements if requirement.looks_ahead}
    for id, result in results.items():
        if id in broken:
            found = result["verdict"], result["violations"], round(result.get("first", 0) * 1_000_000)
            right = found == ("fail", 1, broken[id])
        else:
            awaited = result["verdict"] == "inconclusive" and id in looking_ahead and result["triggers"] > 0
            right = result["verdict"] == "pass" or awaited
        if not right:
            expected = f"fail once, at {broken[id] / 1e6:.6f} s" if id in broken else "pass"
            yield f"{id} should {expected}, but is {result['verdict']}: {result['message']}"


def differences(one: Json, other: Json) -> list[str]:
    """The checks that two formats both have, and judge differently. Only their clocks and wording may differ."""

    def judged(report: Json) -> dict[str, list[Any]]:
        keys = ("verdict", "triggers", "violations", "first", "intervals", "worst")
        return {result["id"]: [result.get(key) for key in keys] for result in report["results"]}

    ours, theirs = judged(one), judged(other)
    return [id for id in ours if id in theirs and ours[id] != theirs[id]]
