"""Reads a plot in a page back into times and values, as a reader would: by the labels on its axes."""

import re

SHAPES = """(svg) => [...svg.children].map((e) => ({
  tag: e.tagName, classes: [...e.classList], d: e.getAttribute('d'), text: e.firstChild?.data,
  x: Number(e.getAttribute('x')), y: Number(e.getAttribute('y')) - (e.tagName === 'text' ? 4 : 0),
  width: Number(e.getAttribute('width')), height: Number(e.getAttribute('height')),
  anchor: e.getAttribute('text-anchor'),
}))"""


def through(marks):
    """The straight line through the first and the last of these (pixel, value) pairs."""
    (a, at_a), (b, at_b) = marks[0], marks[-1]
    return lambda pixel: at_a + (pixel - a) * (at_b - at_a) / (b - a)


def corners(commands):
    x = y = 0
    for command, first, second in re.findall(r"([MLHV])(-?[\d.]+)(?: (-?[\d.]+))?", commands):
        x = x if command == "V" else float(first)
        y = y if command == "H" else float(second or first)
        yield x, y


class Plot:
    def __init__(self, svg):
        self.shapes = svg.evaluate(SHAPES)
        self.labels = [shape["text"] for shape in self.of("text")]
        ticks = [s for s in self.of("text", "faint") if s["anchor"] == "middle"]
        self.time = through([(tick["x"], float(tick["text"].removesuffix(" s"))) for tick in ticks])

    def of(self, tag, *classes):
        return [shape for shape in self.shapes if shape["tag"] == tag and set(classes) <= set(shape["classes"])]

    def _lane(self, name):
        """The box under that heading, and what turns a height in it into a value."""
        heading = next(s for s in self.of("text", "name") if s["text"].split(" [")[0] == name)
        box = next(s for s in self.of("rect", "track") if s["y"] > heading["y"])

        def is_inside(y):
            return box["y"] - 0.2 <= y <= box["y"] + box["height"] + 0.2

        ticks = [s for s in self.of("text", "faint") if s["anchor"] == "end" and is_inside(s["y"])]
        return heading, is_inside, through([(tick["y"], float(tick["text"])) for tick in ticks])

    def curve(self, name):
        """The (time, value) of each of its corners."""
        heading, is_inside, value = self._lane(name)
        paths = [list(corners(s["d"])) for s in self.of("path", "curve", heading["classes"][-1])]
        return [(self.time(x), value(y)) for x, y in next(path for path in paths if is_inside(path[0][1]))]

    def value(self, name, at):
        return [value for time, value in self.curve(name) if time <= at][-1]

    def limits(self, name):
        _, is_inside, value = self._lane(name)
        heights = [next(corners(s["d"]))[1] for s in self.of("path", "limit")]
        return sorted(value(y) for y in heights if is_inside(y))

    def _level_with(self, name):
        return next(s["y"] for s in self.of("text") if s["text"] == name and s["anchor"] == "end")

    def events(self, name):
        paths = [list(corners(s["d"])) for s in self.of("path", "curve")]
        return [self.time(x) for path in paths for x, y in path if abs(y - self._level_with(name)) < 12]

    def states(self, name):
        """Each band's label, with the time at which it starts."""
        names = [s for s in self.of("text") if s["anchor"] is None and abs(s["y"] - self._level_with(name)) < 1]
        return {shape["text"]: self.time(shape["x"] - 4) for shape in names}

    def deadline(self):
        return [self.time(x) for x, _ in corners(self.of("path", "deadline")[0]["d"])]

    def broken_at(self):
        return self.time(next(corners(self.of("path", "moment")[0]["d"]))[0])
