"""A naive interpreter of a description, written from docs/execution.md and sharing nothing with archec.

It is slow and plain on purpose. A run's `lines` have the form of a trace's, with `t` in milliseconds.
"""

from .world import World

__all__ = ["World", "run_case", "simulate"]

CASE_TAIL_MS = 10


def simulate(model, ms):
    world = World(model)
    world.run_through(ms)
    return world


def run_case(model, case):
    world = World(model)
    for line in case.lines:
        world.play(line)
    world.run_through(world.now + CASE_TAIL_MS)
    return world
