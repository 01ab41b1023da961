kind: pass
name: verify
summary: Proves the requirements over every run of the model, or finds a run that breaks them
model: default
options:
  ids: { type: list, positional: true, value: ID, help: "Check only these; * and ? are wildcards" }
  trace-dir: { type: path, value: DIR, help: "Write each counterexample as DIR/ID.jsonl, which `simulate --follow` repeats" }
  as-case: { type: flag, help: "Also write each counterexample as a test case, ID.arche, if the simulator's own order reproduces it" }
  faults: { type: choice, choices: [declared, all], implied: declared, value: WHICH, help: "Find the failure modes that break each requirement; `all` also drops every link and freezes every part" }
  max-faults: { type: integer, value: N, help: "How many failure modes are tried together; by default 2" }
  output: { type: path, value: DIR, short: o, help: "Write cases and the FMEA table here; by default beside the traces, or else in `generated`" }
  timeout: { type: text, value: D, help: "What is not settled by then is inconclusive; by default 10min" }
  max-memory: { type: text, value: SIZE, help: "For each search, such as 512MB; by default 4GB, or half the machine's if that is less" }
  bitstate: { type: flag, help: "Hunt for bugs in a space that is too large to store; nothing passes" }
  no-reduction: { type: flag, help: Try every order of the steps of independent parts too }
  conflicts: { type: flag, help: Find the requirements that no implementation could meet together }
  meaning: { type: flag, help: "Say what each requirement means, in words and timelines" }
  interfaces: { type: flag, help: "Check that linked parts fit together, and that each component keeps to its protocol" }
  tick: { type: duration, value: D, help: "The step in which time moves, in place of the one that is worked out" }
  horizon: { type: integer, value: N, help: "With --conflicts: how many ticks an unbounded `eventually` gets; by default 8" }
  engine: { type: text, value: NAME, help: "`explicit` tries every state; `symbolic`, or a plugin such as `z3`, solves for them. By default `auto`: the first, and then the second" }
