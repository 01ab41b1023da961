"""Requirements that hold on the drive by its construction, and three that its faults break.

The messages of a domain follow the same waves. With noise and delay, two of them are at most 0.2 levels apart.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from drive import ASKING, LATE, SILENT, SPIKING, SWING, wave_period_ms
from vehicle import ANGLE, DOMAINS, MESSAGES, SPEED, TEMP, TORQUE

ACK_DEADLINE_MS = 200
OLDEST_MS = 25
BROKEN = {
    "SPIKE": f"{SPIKING.name}.level <= 98",
    "LATE": f"rises({ASKING.name}.active) leads to {LATE.name}.ack within {ACK_DEADLINE_MS}ms",
    "SILENT": f"age({SILENT.name}) <= {OLDEST_MS}ms",
}


@dataclass(frozen=True)
class Requirement:
    id: str
    formula: str
    looks_ahead: bool  # A response may then still be awaited when the log ends.


class Draw:
    """Three messages of one domain and a signal, and requirements on them with random thresholds."""

    def __init__(self, chance: random.Random) -> None:
        domain = chance.randrange(len(DOMAINS))
        self.between = chance.uniform
        self.whole = chance.randint
        self.messages = chance.sample([m for m in MESSAGES if m.domain == domain], 3)
        self.A, self.B, self.C = (message.name for message in self.messages)
        self.signal = chance.choice((SPEED, TORQUE, TEMP, ANGLE))
        self.a, self.b, self.c = (f"{message.name}.{self.signal.name}" for message in self.messages)
        self.rise_ms = wave_period_ms(domain) // 4 + self.whole(0, 500)  # From `active` to the top speed, and more.

    def speed(self, low: float, high: float) -> str:
        return str(SPEED.at(self.between(low, high)))

    def tolerance(self) -> str:
        return str(self.signal.span(self.between(0.25, 0.5)))

    def ceiling(self) -> str:
        return f"{self.a} <= {self.signal.at(self.between(0.87, 0.99))}"

    def band(self) -> str:
        return f"{self.a} in {self.signal.at(-self.between(0.87, 0.99))}..{self.signal.at(self.between(0.87, 0.99))}"

    def agreement(self) -> str:
        return f"abs({self.a} - {self.b}) <= {self.tolerance()}"

    def mean(self) -> str:
        return f"abs(({self.a} + {self.b}) / 2 - {self.c}) < {self.tolerance()}"

    def implication(self) -> str:
        level = self.between(-0.3, 0.6)
        return f"{self.a} > {self.signal.at(level)} implies {self.b} > {self.signal.at(level - 0.3)}"

    def lasting(self) -> str:
        level = self.between(-0.3, 0.5)
        held = f"{self.a} > {self.signal.at(level)} for {self.whole(100, 500)}ms"
        return f"({held}) implies {self.b} > {self.signal.at(level - 0.3)}"

    def step(self) -> str:
        return f"abs({self.a} - prev({self.a})) <= {self.tolerance()}"

    def freshness(self) -> str:
        return f"{self.A}.active implies age({self.B}) <= {3 * self.messages[1].period_ms + self.whole(30, 100)}ms"

    def ears_while(self) -> str:
        return f"while {self.A}.active, the system shall satisfy {self.B}.speed > {self.speed(-0.5, -0.3)}"

    def handshake(self) -> str:
        answer = "active" if self.messages[1] == LATE else "ack"
        return f"rises({self.A}.active) leads to {self.B}.{answer} within {self.whole(200, 400)}ms"

    def response(self) -> str:
        return f"rises({self.A}.active) leads to {self.B}.speed > {self.speed(0.1, 0.6)} within {self.rise_ms}ms"

    def ears_when(self) -> str:
        gear = self.whole(2, 5)
        level = SWING * ((gear - 1) / 3 - 1)
        claim = f"{self.B}.speed > {self.speed(level + 0.1, level + 0.4)}"
        return f"when {self.A}.gear >= {gear}, the system shall satisfy {claim} within {2 * self.rise_ms}ms"

    def gain(self) -> str:
        claim = f"{self.B}.speed > trigger({self.B}.speed) + {SPEED.span(self.between(0.15, 0.4))}"
        return f"rises({self.A}.active) leads to {claim} within {self.rise_ms}ms"

    def scope(self) -> str:
        claim = f"always {self.B}.speed > {self.speed(-0.5, -0.3)}"
        return f"{claim} between rises({self.A}.active) and falls({self.A}.active)"

    def until(self) -> str:
        claim = f"{self.B}.speed > {self.speed(-0.5, -0.3)} until {self.C}.speed > {self.speed(0.4, 0.7)}"
        return f"always (rises({self.A}.active) implies ({claim}))"


Kind = Callable[[Draw], str]

# Of each 30. The first three stand for those of BROKEN.
MIX: tuple[Kind, ...] = (
    *(Draw.ceiling, Draw.handshake, Draw.freshness),
    *(Draw.ceiling, Draw.band, Draw.agreement, Draw.mean, Draw.lasting, Draw.step, Draw.gain, Draw.ears_when) * 2,
    *(Draw.implication,) * 3,
    *(Draw.response, Draw.freshness) * 2,
    *(Draw.handshake, Draw.ears_while, Draw.scope, Draw.until),
)
LOOKING_AHEAD = {Draw.handshake, Draw.response, Draw.ears_when, Draw.gain, Draw.scope, Draw.until}


def requirements(count: int, seed: int) -> list[Requirement]:
    """No two are the same."""
    chance = random.Random(seed)
    made = {formula: Requirement(id, formula, id == "LATE") for id, formula in BROKEN.items()}
    while len(made) < count:
        kind = MIX[len(made) % len(MIX)]
        formula = kind(Draw(chance))
        made.setdefault(formula, Requirement(f"R{len(made) + 1}-{kind.__name__}", formula, kind in LOOKING_AHEAD))
    return list(made.values())
