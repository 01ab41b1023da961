kind: pass
name: test
summary: Runs the model's test cases in the simulator
model: default
options:
  cases: { type: list, positional: true, value: CASE, help: "Run only these cases or plans; * and ? are wildcards" }
  coverage: { type: flag, help: "Also say which states, transitions, messages, functions and requirements the cases reached" }
  fail-under: { type: text, value: N, help: "Measure coverage, and fail if any kind is under N percent" }
  trace: { type: path, value: FILE, help: "Write each case's run as JSON lines, or as a candump log if FILE ends in .log" }
  max-steps: { type: integer, value: N, default: 10000000, help: A case that takes more steps is an error }
  deny: { type: choice, choices: [warning], help: "Make errors of a queue that overflows, and of a case that checked less than it seems to" }
  output: { type: path, value: DIR, short: o, help: "Keep the results in DIR/.archec; by default, the current folder or a pipeline's output" }
