kind: pass
name: verify
summary: Proves the requirements over every run of the model, or finds a run that breaks them
model: default
options:
  ids: { type: list, positional: true, value: ID, help: "Check only these; * and ? are wildcards" }
  conflicts: { type: flag, help: Find the requirements that no implementation could meet together }
  meaning: { type: flag, help: "Say what each requirement means, in words and timelines" }
  tick: { type: duration, value: D, help: "The step in which time moves, in place of the one that is worked out" }
  horizon: { type: integer, value: N, help: "With --conflicts: how many ticks an unbounded `eventually` gets; by default 8" }
