"""The made-up vehicle: its messages and their signals, and the two models that describe them."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate


@dataclass(frozen=True)
class Signal:
    name: str
    bits: int
    low: int  # The declared range, in raw values.
    high: int
    scale: Decimal = Decimal(1)
    offset: int = 0
    unit: str = ""

    def value(self, raw: int) -> Decimal:
        return raw * self.scale + self.offset

    def at(self, level: float) -> Decimal:
        """The value at a level, which is -1 at the low end of the range and 1 at the high end."""
        return self.value(self.low) + self.span(level + 1)

    def span(self, levels: float) -> Decimal:
        return round(levels * (self.high - self.low) / 2) * self.scale


SPEED = Signal("speed", 13, 0, 7500, Decimal("0.04"), unit="km/h")
TORQUE = Signal("torque", 11, -1000, 1000, Decimal("0.5"), unit="Nm")
TEMP = Signal("temp", 8, 0, 240, Decimal("0.75"), -48, "degC")
ANGLE = Signal("angle", 9, -250, 250, Decimal("0.1"), unit="deg")
LEVEL = Signal("level", 6, 0, 50, Decimal(2), unit="%")
CURRENT = Signal("current", 8, -120, 120, unit="A")
LOAD = Signal("load", 4, 0, 14)
GEAR = Signal("gear", 3, 1, 6)
ACTIVE = Signal("active", 1, 0, 1)
ACK = Signal("ack", 1, 0, 1)
ALIVE = Signal("alive", 4, 0, 15)
CRC = Signal("crc", 8, 0, 255)

# These follow a wave, with noise.
ANALOGUE = (SPEED, TORQUE, TEMP, ANGLE, LEVEL, CURRENT, LOAD)
REALS = (SPEED, TORQUE, TEMP, ANGLE, LEVEL)
FLAGS = (ACTIVE, ACK)

DOMAINS = ("Engine", "Brake", "Steering", "Battery", "Chassis")
PERIODS_MS = (10, 10, 20, 20, 50, 100)


@dataclass(frozen=True)
class Message:
    number: int

    @property
    def domain(self) -> int:
        """The messages of a domain measure the same things, so requirements can compare them."""
        return self.number // len(PERIODS_MS)

    @property
    def name(self) -> str:
        return f"{DOMAINS[self.domain]}{self.number % len(PERIODS_MS) + 1}"

    @property
    def topic(self) -> str:
        return f"/vehicle/{self.name.lower()}"

    @property
    def period_ms(self) -> int:
        return PERIODS_MS[self.number % len(PERIODS_MS)]

    @property
    def extended(self) -> bool:
        return self.number % 5 == 4

    @property
    def id(self) -> int:
        return 0x18FF0021 + (self.number << 8) if self.extended else 0x0A0 + 53 * self.number

    @property
    def flagged_id(self) -> int:
        """With bit 31 set if it is extended, as DBC and BLF files have it."""
        return self.id | self.extended << 31

    @property
    def big_endian(self) -> bool:
        return self.number % 4 >= 2

    @property
    def protected(self) -> bool:
        return self.number % 2 == 0

    @property
    def signals(self) -> tuple[Signal, ...]:
        return (*REALS, GEAR, *FLAGS, *((ALIVE, CRC) if self.protected else (LOAD, CURRENT)))

    def layout(self) -> list[tuple[Signal, int]]:
        """Each signal, and how many bits come before it."""
        return list(zip(self.signals, accumulate((s.bits for s in self.signals), initial=0), strict=False))


MESSAGES = tuple(Message(number) for number in range(len(DOMAINS) * len(PERIODS_MS)))
FRAMES_PER_SECOND = sum(1000 // message.period_ms for message in MESSAGES)


def dbc() -> str:
    lines = ['VERSION ""', "", "BS_:", "", f"BU_: {' '.join(DOMAINS)} Gateway"]
    for message in MESSAGES:
        lines += ["", f"BO_ {message.flagged_id} {message.name}: 8 {DOMAINS[message.domain]}"]
        for s, before in message.layout():
            start, order = (before ^ 7, 0) if message.big_endian else (before, 1)
            lines.append(
                f" SG_ {s.name} : {start}|{s.bits}@{order}{'-' if s.low < 0 else '+'} ({s.scale},{s.offset})"
                f' [{s.value(s.low)}|{s.value(s.high)}] "{s.unit}" Gateway'
            )
    lines += ["", 'BA_DEF_ BO_ "GenMsgCycleTime" INT 0 10000;']
    lines += [f'BA_ "GenMsgCycleTime" BO_ {m.flagged_id} {m.period_ms};' for m in MESSAGES]
    return "\n".join(lines) + "\n"


def can_model() -> str:
    protections = (
        f"extend message {m.name} {{ alive counter; crc checksum crc8-j1850 }}\n" for m in MESSAGES if m.protected
    )
    return 'import "vehicle.dbc"\n' + "".join(protections)


def ros_model() -> str:
    """A bag's schemas have no periods or ranges, so the messages are declared, to get those checks too."""

    def field(s: Signal) -> str:
        if s in FLAGS:
            return f"{s.name}: bool"
        kind = "f64" if s in REALS else "i8" if s.low < 0 else "u8"
        unit = f' unit "{s.unit}"' if s.unit else ""
        return f"{s.name}: {kind} in {s.value(s.low)}..{s.value(s.high)}{unit}"

    lines = ["struct Stamp { sec: i32; nanosec: u32 }", "struct Header { stamp: Stamp; frame_id: string }"]
    for m in MESSAGES:
        lines.append(
            f"message {m.name} {{ period {m.period_ms}ms; header: Header; {'; '.join(map(field, m.signals))} }}"
        )
    routes = (f'  route {m.name} on ros {{ topic "{m.topic}" }}' for m in MESSAGES)
    return "\n".join([*lines, "deployment {", "  bus ros: ros", *routes, "}"]) + "\n"
