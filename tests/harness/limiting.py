"""Tries a limit of docs/limits.md at its value, just past it and far past it, with 1 GiB of memory."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import pytest
from capping import GIB, MIB, capped, put


@dataclass
class Limit:
    what: str  # How its row in the page starts.
    most: int
    make: Callable  # Gives the text of `file`, or all files, with that many.
    words: str  # Of the diagnostic.
    far: int
    code: str = "too-large"
    file: str = "main.arche"
    command: str = "check {}"
    status: int = 1
    is_cheap: bool = True  # To accept at its value.
    is_exact: bool = True  # Otherwise it is tried at half its value, and at twice that.
    is_placed: bool = True  # Otherwise the message names the file.

    def run(self, folder, count):
        made = self.make(count)
        put(folder, made if isinstance(made, dict) else {self.file: made})
        return capped(*self.command.format(self.file).split(), "--json", cwd=folder)


def each(count, text, joint="\n"):
    """`#` is each number from 0, and `@` the one after it."""
    return joint.join(text.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def nest(count, before, inside, after):
    return before * count + inside + after * count


def in_thousands(count, text):
    """Arrays or loops that add up to that many: `%` is the length of one, and `$` its last index."""
    lengths = [1000] * (count // 1000) + [count % 1000] * (count % 1000 > 0)
    lines = (text.replace("#", str(n)).replace("%", str(k)).replace("$", str(k - 1)) for n, k in enumerate(lengths))
    return "\n".join(lines)


def cases(limits):
    return pytest.mark.parametrize("limit", limits, ids=lambda limit: f"{limit.what} ({limit.file})")


def assert_refused(limit, run):
    found = [one for one in run.diagnostics if limit.words in one["message"]]
    assert found, run.diagnostics[:3]
    assert (run.status, found[0]["code"]) == (limit.status, limit.code)
    assert found[0]["file"] if limit.is_placed else limit.file in found[0]["message"]
    assert found[0]["mend"]


def trials_of(limits):
    """The class of tests for a table of limits."""

    @pytest.mark.apart
    class Trials:
        @cases([limit for limit in limits if limit.is_cheap])
        def test_at_the_limit_it_is_taken(self, tmp_path, limit):
            run = limit.run(tmp_path, limit.most if limit.is_exact else limit.most // 2)
            assert [one for one in run.diagnostics if one["severity"] == "error" or one["code"] == limit.code] == []
            assert run.status == 0

        @cases(limits)
        def test_just_past_the_limit_it_is_refused(self, tmp_path, limit):
            assert_refused(limit, limit.run(tmp_path, limit.most + 1 if limit.is_exact else limit.most * 2))

        @cases(limits)
        def test_far_past_the_limit_it_is_refused(self, tmp_path, limit):
            assert_refused(limit, limit.run(tmp_path, limit.far))

        def test_the_page_states_each_of_these(self, repository):
            rows = re.findall(r"^\| (.*?) \| (.*?) \|", (repository / "docs/limits.md").read_text(), re.MULTILINE)
            units = {"KiB": 1024, "MiB": MIB, "GiB": GIB}

            def stated(what):
                (value,) = (value for name, value in rows if name.startswith(what))
                number, unit = re.search(r"([\d,]+) ?(\w*)", value).groups()
                return int(number.replace(",", "")) * units.get(unit, 1)

            assert {limit.what: stated(limit.what) for limit in limits} == {limit.what: limit.most for limit in limits}

    return Trials
