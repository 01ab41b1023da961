"""However the drives are split, `merge` gives what one `--each` gives, in every report."""

import pytest
from replaying import frame, sent

MODEL = """message M { period 10ms; value: u8 in 0..50 unit "N" }
message ACK
deployment { bus b: can; route M on b { id 0x100 } }
requirement LOW "Stays low" { metric M.value < 5kg }
property FAST: M.value > 0 leads to ACK within 15ms
property RARE: M.value == 2 implies prev(M.value) < 2
property LEFT-OUT: false
"""
REPORTS = ("junit", "sarif", "csv")


@pytest.fixture
def drives(write):
    write("main.arche", MODEL)
    write("good.jsonl", f"{sent(0, 'M', value=1)}\n{sent(3, 'ACK')}\n{sent(9, 'M', value=0)}\n")
    write("day 2/a.log", f"{frame(0, '100#01')}\n(1000.010000001) can0 100#63\n{frame(90, '100#02')}\n")
    write("day 2/b.jsonl", sent(80, "ACK") + "\n")
    write("damaged.log", f"{frame(0, '100#00')}\n(1000.001) can0 100#0\n{frame(5, '100#')}\n{frame(9, '100#07')}\n")
    write("foreign.log", frame(0, "555#00") + "\n")
    write("empty.log", "")
    return ["good.jsonl", "missing.log", "day 2/", "empty.log", "./damaged.log", "foreign.log"]


@pytest.fixture
def reports(archec, tmp_path):
    def run(*words):
        text = archec(*words, *(f"--{name}={name}" for name in REPORTS))
        files = {name: (tmp_path / name).read_text() for name in REPORTS}
        return files | {"status": text.status, "text": text.stdout, "json": archec(*words, "--json").stdout}

    return run


@pytest.mark.parametrize(
    "split", [[[0, 1, 2, 3, 4, 5]], [[5], [4], [3], [2], [1], [0]], [[1, 3], [0, 4], [5, 2]], [[1], [3]], [[0]]]
)
def test_the_same_reports(archec, write, drives, reports, split):
    replay = ["replay", "main.arche", "--each", "--skip", "LEFT-OUT", "--skip", "IDLE"]
    parts = [[drives[index] for index in part] for part in split]
    files = [write(f"{i}.json", archec(*replay, *part, "--json").stdout) for i, part in enumerate(parts)]
    whole = reports(*replay, *sum(parts, []))
    assert "unit-mismatch" in whole["text"] and whole["status"] == (0 if split == [[0]] else 1)
    assert reports("merge", *files) == whole
    earlier = write("earlier.json", archec("merge", *files[:2], "--json").stdout)
    assert reports("merge", *files[2:], earlier) == whole


LIBRARY = "const TOP = 9\nmessage M: u8\nproperty P: M.value < TOP\nproperty Q: M.value < 7"


@pytest.mark.parametrize(
    ("library", "flags", "status"),
    [
        (LIBRARY.replace("\n", "\r\n"), [], 0),
        (LIBRARY.replace("7", "6"), [], 2),
        (LIBRARY, ["--define", "TOP=8"], 2),
        (LIBRARY, ["--only", "P"], 2),
        (LIBRARY, ["--skip", "P"], 2),
    ],
)
def test_only_runs_of_one_model_and_the_same_checks_are_merged(archec, write, library, flags, status):
    for folder, text, words in [("here", LIBRARY, []), ("there", library, flags)]:
        write(f"{folder}/lib.arche", text)
        inputs = (
            write(f"{folder}/main.arche", 'import "lib.arche"'),
            write(f"{folder}/log", sent(0, "M", value=1) + "\n"),
        )
        write(f"{folder}.json", archec("replay", *inputs, *words, "--each", "--json").stdout)
    run = archec("merge", "here.json", "there.json", "--json")
    assert (run.status, run.codes) == (status, ["different-checks"] if status else [])
