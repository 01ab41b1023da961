"""Times the answers of `archec lsp` on a generated model, and exits with 1 on a miss or a wrong answer.

Each request follows a keystroke by a millisecond, so nothing is cached and the server is busy with the rules. The time
is from the keystroke to the last byte of the answer. The answers are known from how the model is made.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import lopsided_models
from check import C_FUNCTION, SHAPES, marks_of, measure, sized

Json = dict[str, Any]
MOST_SECONDS, MOST_GROWTH_MB = 0.100, 5
UNIT = 7  # Each unit of the model has the same lines, with its number in its names.


class Editor:
    def __init__(self, archec: str, file: Path) -> None:
        self.server = subprocess.Popen([archec, "lsp"], cwd=file.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.text, self.document, self.version = file.read_text(encoding="utf-8"), {"uri": file.as_uri()}, 0
        self.last_byte = 0.0
        capabilities = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
        self.ask("initialize", {"rootUri": file.parent.as_uri(), "capabilities": capabilities})
        self.send("textDocument/didOpen", {"textDocument": self.document | {"version": 0, "text": self.text}})
        self.findings()

    def send(self, method: str, parameters: Json, **more: int) -> None:
        assert self.server.stdin
        content = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.server.stdin.flush()

    def receive(self, is_it: Callable[[Json], bool]) -> Json:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split()[1])
            content = self.server.stdout.read(length + 2)
            self.last_byte = time.perf_counter()
            message: Json = json.loads(content)
            if is_it(message):
                return message

    def ask(self, method: str, parameters: Json) -> Any:
        self.send(method, parameters, id=1)
        answer = self.receive(lambda message: "id" in message)
        return answer["result"] if "result" in answer else sys.exit(answer["error"]["message"])

    def findings(self) -> Any:
        return self.receive(lambda m: m.get("params", {}).get("version") == self.version)["params"]["diagnostics"]

    def type(self) -> None:
        """Types a space at the end of the text, or takes it away again."""
        self.version += 1
        start, end = ({"line": self.text.count("\n"), "character": column} for column in (0, 1))
        change = {"range": {"start": start, "end": end}, "text": " " * (self.version % 2)}
        document = self.document | {"version": self.version}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def after(self, piece: str) -> Json:
        before = self.text[: self.text.index(piece) + len(piece)].split("\n")
        return {"line": len(before) - 1, "character": len(before[-1])}

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text(encoding="utf-8")
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def close(self) -> None:
        self.ask("shutdown", {})
        self.send("exit", {})
        self.server.wait()


@dataclass
class Question:
    name: str
    method: str
    caret: str
    is_right: Callable[[Any], bool]
    more: Json = field(default_factory=dict)


def questions(text: str) -> list[Question]:
    command = f"receives COMMAND_{UNIT}"
    uses = len(re.findall(rf"\bCOMMAND_{UNIT}\b", text))
    line = text[: text.index(f"message COMMAND_{UNIT} ")].count("\n")
    components = len(re.findall("^component ", text, re.MULTILINE))

    def has(*labels: str) -> Callable[[Any], bool]:
        return lambda found: {item["label"] for item in found["items"]} >= set(labels)

    def says(words: str) -> Callable[[Any], bool]:
        return lambda found: words in found["contents"]["value"]

    everywhere = {"context": {"includeDeclaration": True}}
    return [
        Question("definition", "definition", command, lambda found: found[0]["range"]["start"]["line"] == line),
        Question("references", "references", command, lambda found: len(found) == uses, everywhere),
        Question("hover: a field", "hover", "\n  heat", says("raw × 0.5 - 40")),
        Question("hover: a requirement", "hover", f"requirement REQ-{UNIT}-2", says("It means")),
        Question("completion: ports", "completion", f"link ctrl{UNIT}.", has("demand", "status", "cmd")),
        Question("completion: states", "completion", f"rises(act{UNIT} in ", has("Released", "Fault")),
        Question("completion: any value", "completion", f'REQ-{UNIT}-2 "Report it" {{\n  property r', has("rises")),
        Question("rename", "rename", command, lambda e: sum(map(len, e["changes"].values())) == uses, {"newName": "X"}),
        Question(
            "outline", "documentSymbol", "", lambda all: sum(h["detail"] == "component" for h in all) == components
        ),
        Question("formatting", "formatting", "", lambda edits: len(edits) <= 1, {"options": {}}),
    ]


def report(name: str, times: list[float], right: bool, peer: float) -> bool:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    cells = [f"{1000 * seconds:.0f} ms" for seconds in (median, slow)]
    cells += [f"{median / peer:.1f}", "ok" if right else "WRONG", "ok" if slow < MOST_SECONDS else "MISSED"]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return right and slow < MOST_SECONDS


def time_findings(editor: Editor, runs: int, peer: float) -> bool:
    times, right = [], True
    marks = [(line, code) for _, line, code in marks_of({"": editor.text})]
    for _ in range(runs):
        start = time.perf_counter()
        editor.type()
        found = editor.findings()
        times.append(editor.last_byte - start)
        right &= sorted((one["range"]["start"]["line"] + 1, one["code"]) for one in found) == marks
    return report("diagnostics", times, right, peer)


def time_question(editor: Editor, question: Question, runs: int, peer: float) -> bool:
    parameters = {"textDocument": editor.document, "position": editor.after(question.caret)} | question.more
    times, right = [], True
    for _ in range(runs):
        start = time.perf_counter()
        editor.type()
        time.sleep(0.001)
        answer = editor.ask(f"textDocument/{question.method}", parameters)
        times.append(editor.last_byte - start)
        right &= question.is_right(answer)
        editor.type()
        editor.findings()
    return report(question.name, times, right, peer)


def watch_memory(editor: Editor, edits: int) -> bool:
    before = editor.megabytes()
    for _ in range(edits):
        editor.type()
        editor.findings()
    after = editor.megabytes()
    flat = after - before < MOST_GROWTH_MB
    print(f"\nMemory: {before:.0f} MB, and {after:.0f} MB after {edits:,} more edits: {'ok' if flat else 'MISSED'}")
    return flat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archec", default="build/bin/archec")
    parser.add_argument("--lines", type=int, default=5_000, help="the size of the model")
    parser.add_argument("--runs", type=int, default=40, help="how often each request is timed")
    parser.add_argument("--edits", type=int, default=2_000, help="how many edits memory is watched over")
    options = parser.parse_args()
    text = sized(SHAPES["vehicle"], options.lines)["main.arche"]
    lines = text.count("\n")
    in_c = {"peer.c": lopsided_models.times(lines // len(C_FUNCTION.splitlines()), C_FUNCTION)}
    peer = measure(["gcc", "-fsyntax-only", "peer.c"], in_c, options.runs, {0}).seconds
    print(f"The model has {lines:,} lines. `gcc -fsyntax-only` takes {1000 * peer:.0f} ms for as many of C.\n")
    print("| After a keystroke | Median | 95% | Against gcc | Answer | Under 100 ms |\n" + "|---" * 6 + "|")

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.arche").write_text(text, encoding="utf-8")
        editor = Editor(str(Path(options.archec).absolute()), Path(folder, "main.arche"))
        met = time_findings(editor, options.runs, peer)
        for question in questions(text):
            met &= time_question(editor, question, options.runs, peer)
        met &= watch_memory(editor, options.edits)
        editor.close()
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
