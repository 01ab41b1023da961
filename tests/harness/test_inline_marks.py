"""The runner of marked models must itself notice every kind of difference."""

from collections import Counter

import pytest
from inline_marks import differences, marked_findings


def found(line, severity, code, file="m.arche"):
    return {"file": file, "line": line, "severity": severity, "code": code, "message": "why"}


MARKED = Counter({("m.arche", 2, "warning", "a"): 1})


def test_marks_are_read(write):
    path = write("m.arche", "x\r\ny // expect: warning a, hint b,hint b\r\n")
    assert marked_findings(path) == MARKED + Counter({("m.arche", 2, "hint", "b"): 2})


def test_a_misspelt_mark_fails(write):
    with pytest.raises(pytest.fail.Exception, match="m.arche:1"):
        marked_findings(write("m.arche", "// expect: warn a\n"))


@pytest.mark.parametrize(
    ("diagnostics", "count"),
    [
        ([found(2, "warning", "a")], 0),
        ([found(2, "warning", "a"), found(3, "warning", "other")], 0),
        ([], 1),
        ([found(2, "warning", "a")] * 2, 1),
        ([found(2, "warning", "a"), found(3, "hint", "the-plugin")], 1),
        ([found(2, "warning", "a"), found(3, "error", "other")], 1),
        ([found(2, "hint", "a")], 2),
        ([found(3, "warning", "a")], 2),
        ([found(2, "warning", "a", file="other.arche")], 2),
    ],
)
def test_differences(diagnostics, count):
    assert len(differences(MARKED, diagnostics, "the-plugin")) == count
