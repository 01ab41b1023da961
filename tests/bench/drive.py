"""A made-up drive with a few faults in it.

Each frame is a function of the seed, its message and its index, so the answers are known without making the drive.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

import vehicle
from vehicle import MESSAGES, Message, Signal

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]
Bytes = NDArray[np.uint8]

START_US = 1_762_790_400_000_000
FEWEST_FRAMES = 50_000  # Enough for every wave to go round twice.
BLOCK_MS = 60_000
SWING = 0.8  # A wave's amplitude and the noise on it, as levels.
NOISE = 0.04
ACK_DELAY_US = 30_000

# Where the faults are.
SPIKING, LATE, SILENT, SKIPPING, CORRUPT = (MESSAGES[number] for number in (15, 1, 7, 20, 24))
ASKING = MESSAGES[0]
FRAMES_MISSED = 3
LATE_BY_US = 1_000_000


def wave_period_ms(domain: int, signal: Signal = vehicle.SPEED) -> int:
    return 6000 + 800 * domain + 300 * vehicle.ANALOGUE.index(signal)


def wave(message: Message, signal: Signal, times: Integers) -> Reals:
    angles: Reals = times.astype(np.float64) * (2 * np.pi / 1000 / wave_period_ms(message.domain, signal))
    return -SWING * np.cos(angles)


def crc8_j1850(data: Bytes) -> Bytes:
    table = np.arange(256, dtype=np.uint8)
    for _ in range(8):
        table = (table << 1) ^ ((table >> 7) * np.uint8(0x1D))
    crc = np.full(len(data), 0xFF, np.uint8)
    for column in data.T:
        crc = table[crc ^ column]
    return ~crc


@dataclass(frozen=True)
class Frames:
    """Columns, with a row for each frame."""

    times: Integers  # Microseconds from the start.
    numbers: Integers  # Of their messages.
    raws: Integers  # A column for each signal.
    data: Bytes
    intact: NDArray[np.bool_]

    def rows(self, chosen: Integers) -> "Frames":
        return Frames(*(np.take(column, chosen, axis=0) for column in vars(self).values()))


@dataclass(frozen=True)
class Drive:
    frames: int
    seed: int

    def blocks(self) -> Iterator[Frames]:
        """A minute at a time, in the order of time."""
        left, start = self.frames, 0
        while left > 0:
            parts = [
                self.frames_of(m, np.arange(start, start + BLOCK_MS, m.period_ms) // m.period_ms) for m in MESSAGES
            ]
            block = Frames(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
            yield block.rows(np.argsort(block.times)[:left])
            left, start = left - len(block.times), start + BLOCK_MS

    def random(self, message: Message, stream: int, indices: Integers) -> Reals:
        """Evenly spread over -1..1, by SplitMix64."""
        key = (self.seed << 48 ^ message.number << 42 ^ stream << 36) % 2**64
        x = (indices.astype(np.uint64) + np.uint64(key + 1)) * np.uint64(0x9E3779B97F4A7C15)
        x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        return np.asarray((x ^ x >> np.uint64(31)) / 2.0**63 - 1)

    def times(self, message: Message, indices: Integers) -> Integers:
        """With a jitter of 5% of the period. The low bits are the message's number, so that no two frames tie."""
        phase = 0.1 + 0.8 * (message.number * 0.618 % 1)
        exact = (indices + phase + 0.05 * self.random(message, 0, indices)) * message.period_ms * 1000
        return np.asarray(exact, np.int64) & ~31 | message.number

    def time(self, message: Message, index: int) -> int:
        return int(self.times(message, np.array([index]))[0])

    def fault(self, message: Message) -> int:
        """The index of the message's faulty frame. The faults are spread over the drive."""
        share = {SPIKING: 0.1, SILENT: 0.3, SKIPPING: 0.7, CORRUPT: 0.9}[message]
        return int(share * self.frames / vehicle.FRAMES_PER_SECOND * 1000 / message.period_ms)

    def unanswered_from(self) -> int:
        """When the rise of `active` comes that is acknowledged late: near the middle of the drive."""
        period = wave_period_ms(LATE.domain) * 1000
        return self.frames * 500_000 // vehicle.FRAMES_PER_SECOND // period * period + period // 4

    def raw(self, message: Message, signal: Signal, indices: Integers, times: Integers) -> Integers:
        if signal in vehicle.ANALOGUE:
            half = (signal.high - signal.low) / 2
            noise = self.random(message, 1 + vehicle.ANALOGUE.index(signal), indices) * max(NOISE * half, 1)
            raws: Integers = np.rint(signal.low + (wave(message, signal, times) + 1) * half + noise).astype(np.int64)
            if (message, signal) == (SPIKING, vehicle.LEVEL):
                raws[indices == self.fault(message)] = signal.high + 9
            return raws
        if signal == vehicle.GEAR:
            return (1 + (wave(message, vehicle.SPEED, times) / SWING + 1) * 2.999).astype(np.int64)
        if signal == vehicle.ACTIVE:
            return (wave(message, vehicle.SPEED, times) > 0).astype(np.int64)
        if signal == vehicle.ACK:
            since = times - self.unanswered_from()
            withheld = (since >= 0) & (since < LATE_BY_US) & (message == LATE)
            return self.raw(message, vehicle.ACTIVE, indices, times - ACK_DELAY_US) * ~withheld
        if signal == vehicle.ALIVE:
            return (indices + 5 * (indices >= self.fault(message)) if message == SKIPPING else indices) % 16
        return np.zeros_like(indices)

    def frames_of(self, message: Message, indices: Integers) -> Frames:
        if message == SILENT:
            indices = indices[(indices < self.fault(message)) | (indices >= self.fault(message) + FRAMES_MISSED)]
        times = self.times(message, indices)
        raws = np.column_stack([self.raw(message, signal, indices, times) for signal in message.signals])
        word = np.zeros(len(indices), np.int64)
        for (signal, before), raw in zip(message.layout(), raws.T, strict=True):
            word |= (raw & (1 << signal.bits) - 1) << (64 - before - signal.bits if message.big_endian else before)
        data = word.astype(">i8" if message.big_endian else "<i8").view(np.uint8).reshape(-1, 8)
        if message.protected:
            raws[:, -1] = data[:, -1] = crc8_j1850(data[:, :-1])
        intact = indices != (self.fault(message) if message == CORRUPT else -1)
        data[~intact, 2] ^= 0x10
        return Frames(times, np.full_like(indices, message.number), raws, data, intact)
