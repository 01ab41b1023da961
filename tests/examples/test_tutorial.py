"""Follows docs/tutorial.md, block by block."""

import os
import re
import subprocess

import pytest
from archec_fixtures import HANG_SECONDS

# The word after a block's language is for this test: the file that it is, is added to (`+`) or changes, or `fails`.
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def patched(text, diff):
    lines = diff.splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    assert text.count(before) == 1
    return text.replace(before, after)


@pytest.mark.slow
def test_the_tutorial_works_as_written(repository, program, tmp_path):
    env = os.environ | {"PATH": f"{program.parent}:{os.environ['PATH']}"}
    page = (repository / "docs/tutorial.md").read_text()
    output = ""
    for language, word, text in BLOCK.findall(page):
        file = tmp_path / word.removeprefix("+")
        if language == "sh":
            done = subprocess.run(
                ["sh", "-ec", text],
                cwd=tmp_path,
                env=env,
                capture_output=True,
                text=True,
                timeout=HANG_SECONDS,
                check=False,
            )
            output = done.stdout + done.stderr
            assert done.returncode == (word == "fails"), output
            assert "warning[" not in output
        elif language == "text":
            assert " ".join(text.split()) in " ".join(output.split())
        elif language == "diff":
            file.write_text(patched(file.read_text(), text))
        else:
            file.write_text(file.read_text() + text if word.startswith("+") else text)
    named = re.findall(r"`((?:generated|out)/\S+)`", page)
    assert named
    assert [name for name in named if not (tmp_path / name).is_file()] == []
