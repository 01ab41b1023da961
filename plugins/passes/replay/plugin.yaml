kind: pass
name: replay
summary: Judges logs against the model's requirements, contracts and message definitions
model: default
options:
  logs: { type: paths, positional: true, required: true, value: LOG, help: "The logs of one drive, or folders of them, merged by time; - is standard input" }
  each: { type: flag, help: "Judge each log, or folder of logs, as a drive of its own" }
  offset: { type: map, value: LOG=D, help: "Add D, such as -1.5s, to the times of this log or folder" }
  only: { type: list, value: ID, help: "Judge only these checks; * and ? are wildcards" }
  skip: { type: list, value: ID, help: "Leave these checks out; * and ? are wildcards" }
  deny: { type: choice, choices: [warning], help: "Make errors of the warnings about the logs, such as a cut or a short frame" }
  scenario: { type: path, value: FILE, help: "Also write a test case that sends what `--from` sent" }
  from: { type: text, value: PART, help: The part whose place the scenario takes }
