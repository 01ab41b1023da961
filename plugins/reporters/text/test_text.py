import os
import pty

import pytest


@pytest.fixture
def excerpt(probe, write):
    """The source line and the caret line of a warning at `column`."""

    def run(line, column, length):
        write("m.txt", line)
        lines = probe("find", "--severities", "a=warning", "--source", "m.txt", "--at", f"1 {column} {length}").stdout
        return [text.removeprefix("  1 | ").removeprefix("    | ") for text in lines.splitlines()[1:3]]

    return run


def test_a_diagnostic_with_a_note_and_a_mend(probe, write):
    write("m.txt", "first\r\nstate Lost\r\n")
    flags = ["--source", "m.txt", "--at", "2 7 4", "--message", "it is lost", "--note", "here", "--mend", "find it"]
    assert probe("find", "--severities", "lost=warning", *flags).stdout.splitlines() == [
        "m.txt:2:7: warning[lost]: it is lost",
        "  2 | state Lost",
        "    |       ^^^^",
        "  m.txt:2:7: note: here",
        "  2 | state Lost",
        "    |       ^",
        "  help: find it",
        "",
        "find: 1 warning",
    ]


def test_the_summary_counts_what_was_not_checked(probe):
    verdicts = ["A=pass", "B=fail", "C=inconclusive", "D=not-checkable", "E=skip", "F=error", "G=pass"]
    lines = probe("find", "--title", "Brakes", *(f"--verdicts={verdict}" for verdict in verdicts)).stdout.splitlines()
    assert lines[1] == 'fail           B "Brakes": as told'
    assert lines[-1] == "find: 2 passed, 1 failed, 1 ended in error, 1 inconclusive, 1 not checkable, 1 skipped"


@pytest.mark.parametrize(
    ("line", "column", "length", "shown", "caret"),
    [
        ("\ta\tbc", 4, 2, "    a    bc", "         ^^"),
        ("制動 力 x", 4, 1, "制動 力 x", "     ^^"),
        ("e\u0301é x", 5, 1, "e\u0301é x", "   ^"),
        (b"\xff\x1b x", 4, 1, "\ufffd␛ x", "   ^"),
        ("ab", 3, 0, "ab", "  ^"),
        ("ab", 2, 50, "ab", " ^"),
        ("ab", 50, 1, "ab", "  ^"),
    ],
)
def test_the_caret_is_under_the_place(excerpt, line, column, length, shown, caret):
    assert excerpt(line, column, length) == [shown, caret]


@pytest.mark.parametrize("before", [0, 100, 5000])
def test_a_very_long_line_is_cut_around_the_place(excerpt, before):
    shown, caret = excerpt("a" * before + "HERE" + "b" * 5000, before + 1, 4)
    assert len(shown) <= 160 and shown.endswith("...")
    assert caret == " " * shown.index("HERE") + "^^^^"


def test_control_characters_never_reach_the_terminal(probe, write):
    nasty = "a\x1b[2J\r\x07\x9b\u202e\npass  B"
    write(nasty, nasty)
    texts = [word for flag in ("--message", "--title", "--mend", "--note", "--source") for word in (flag, nasty)]
    report = probe("find", "--severities", "a=error", "--verdicts", f"{nasty}=fail", *texts).stdout
    assert not set(report) & set("\x1b\r\x07\x9b\u202e")
    assert "\npass" not in report


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_on_a_terminal(probe, env, coloured):
    screen, terminal = pty.openpty()
    probe("find", "--verdicts", "A=fail", stdout=terminal, env={"TERM": "xterm"} | env)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"fail" in shown
    assert (b"\x1b[" in shown) == coloured


def test_details_stand_under_their_result_and_apart_from_the_next(probe):
    run = probe("find", "--verdicts", "R=fail", "--verdicts", "S=fail", "--details", "one", "--details", "  two")
    under = ["      one", "        two", ""]
    assert run.stdout.splitlines()[:-1] == ["fail  R: as told", *under, "fail  S: as told", *under]
