"""For the tests of `--build` and `--lint`: a small model, and machines on which a tool is missing or broken."""

import os
from fnmatch import fnmatch
from pathlib import Path

MODULES = """\
message PING { count: u8 }
component Sender {
  out ping: can sends PING
  var sent: u8 = 0
  fn pulse() every 10ms {
    sent = (sent + 1) mod 77
    send(ping, PING(count = sent))
  }
}
component Listener {
  in ping: can receives PING
  states {
    state Waiting { pseudo initial }
    state Heard
    Waiting -> Heard on PING
  }
}
system Pair {
  part sender: Sender
  part listener: Listener
  link sender.ping -> listener.ping { latency 1ms }
}
"""
DEPLOYED = (
    MODULES
    + """\
deployment {
  bus wire: can { bitrate 500000 }
  route PING on wire { id 0x100 }
  binary sender_fw { thread main { period 10ms; runs sender } }
  binary listener_fw { thread main { period 10ms; runs listener } }
}
"""
)


def path_with(folder, without=(), scripts=None):
    """A value for PATH that has this machine's programs but for some patterns, and shell scripts in place of others."""
    folder.mkdir()
    for name, text in (scripts or {}).items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    for programs in map(Path, os.get_exec_path()):
        for program in programs.glob("*"):
            link = folder / program.name
            if not os.path.lexists(link) and not any(fnmatch(program.name, pattern) for pattern in without):
                link.symlink_to(program)
    return folder


def append(file, text):
    """Gives the number of the first line that it adds."""
    before = file.read_text()
    file.write_text(before + text)
    return before.count("\n") + 1


def found(run, code):
    return [diagnostic for diagnostic in run.diagnostics if diagnostic["code"] == code]


def verdicts(run, kind):
    """`kind` is "build" or "lint"."""
    prefix = kind + " "
    return {name.removeprefix(prefix): each["verdict"] for name, each in run.results.items() if name.startswith(prefix)}
