"""examples/brake-by-wire written plainly in SimPy, as the simulator's peer. It counts steps and judges nothing."""

import random
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field

import simpy

MS = 1000  # Time is in whole microseconds.
Process = Generator[simpy.Event, object, None]


@dataclass(frozen=True)
class Message:
    name: str
    fields: dict[str, int] = field(default_factory=dict)


class Car:
    """With a seed, there is a driver and latencies vary, as with `archec simulate --seed`."""

    def __init__(self, seed: int | None) -> None:
        self.env = simpy.Environment()
        self.random = None if seed is None else random.Random(seed)
        self.steps = 1  # archec counts the start of all parts as one.
        self.ctrl, self.brakes = Controller(self), BrakeEcu(self)
        self.cmd = Link(self, self.brakes.on_cmd, 1 * MS, 2 * MS)
        self.beat = Link(self, self.brakes.on_beat, 1 * MS, 1 * MS)
        self.status = Link(self, self.ctrl.on_status, 1 * MS, 1 * MS)
        if draw := self.random:
            self.every(10 * MS, lambda: self.ctrl.on_pedal(draw.randint(0, 100)))

    def every(self, period: int, action: Callable[[], None]) -> None:
        def repeat() -> Process:
            while True:
                yield self.env.timeout(period)
                self.steps += 1
                action()

        self.env.process(repeat())


class Link:
    def __init__(self, car: Car, receive: Callable[[Message], None], least: int, most: int) -> None:
        self.car, self.receive, self.least, self.most = car, receive, least, most
        self.queue = simpy.Store(car.env)
        car.env.process(self.deliver())

    def send(self, message: Message) -> None:
        latency = self.car.random.randint(self.least, self.most) if self.car.random else self.most
        self.queue.put((self.car.env.now + latency, message))

    def deliver(self) -> Generator[simpy.Event, tuple[int, Message], None]:
        while True:
            due, message = yield self.queue.get()
            yield self.car.env.timeout(max(0, due - self.car.env.now))
            self.car.steps += 1
            self.receive(message)


class StaleTimer:
    """It sleeps until the deadline that it last saw, which is cheaper than an interrupt for each message."""

    def __init__(self, car: Car, limit: int, expire: Callable[[], None]) -> None:
        self.car, self.limit, self.expire = car, limit, expire
        self.restart()
        car.env.process(self.watch())

    def restart(self) -> None:
        self.deadline = self.car.env.now + self.limit

    def watch(self) -> Process:
        while self.car.env.now < self.deadline:
            yield self.car.env.timeout(self.deadline - self.car.env.now)
        self.car.steps += 1
        self.expire()


class Controller:
    def __init__(self, car: Car) -> None:
        self.car, self.state, self.alive = car, "Cruising", 0
        self.stale = StaleTimer(car, 70 * MS, self.on_stale)
        car.every(20 * MS, self.pulse)

    def pulse(self) -> None:
        self.car.beat.send(Message("HEARTBEAT", {"alive": self.alive}))
        self.alive = (self.alive + 1) % 16

    def on_pedal(self, position: int) -> None:
        if self.state == "Cruising" and position > 5:
            self.state = "Braking"
            self.car.cmd.send(Message("BRAKE_CMD", {"force": position * 120, "mode": 1}))
        elif self.state == "Braking" and position <= 5:
            self.state = "Cruising"
            self.car.cmd.send(Message("BRAKE_RELEASE"))

    def on_status(self, _: Message) -> None:
        self.stale.restart()

    def on_stale(self) -> None:
        self.state = "Degraded"


class BrakeEcu:
    def __init__(self, car: Car) -> None:
        self.car, self.state = car, "Idle"
        self.stale = StaleTimer(car, 60 * MS, self.on_stale)
        car.every(50 * MS, self.report)

    def report(self) -> None:
        self.car.status.send(Message("BRAKE_STATUS", {"applied": self.state == "Braking"}))

    def on_cmd(self, message: Message) -> None:
        if self.state == "Idle" and message.name == "BRAKE_CMD":
            self.state = "Braking"
            self.report()
        elif self.state == "Braking" and message.name == "BRAKE_RELEASE":
            self.state = "Idle"

    def on_beat(self, _: Message) -> None:
        self.stale.restart()

    def on_stale(self) -> None:
        self.state = "Fault"


def simulate(seconds: int, seed: int | None) -> tuple[int, float]:
    """How many steps there were, and in how many seconds of wall time."""
    car = Car(seed)
    start = time.perf_counter()
    car.env.run(until=seconds * 1000 * MS + 1)  # SimPy stops before that instant, and archec after it.
    return car.steps, time.perf_counter() - start
