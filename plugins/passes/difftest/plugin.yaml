kind: pass
name: difftest
summary: Runs generated code beside the simulator, and shows the first step that differs
model: default
options:
  target: { type: text, value: T, default: c, help: "The backend whose code is run: c or embassy" }
  runs: { type: integer, value: N, default: 10, help: How many runs with random stimuli follow the cases }
  seed: { type: integer, value: N, default: 1, help: "That of the first such run; each further one has the next" }
  stimuli: { type: integer, value: N, default: 200, help: How many stimuli each of those runs gets }
  max-steps: { type: integer, value: N, default: 100000, help: Each run is compared for at most this many steps }
  sanitize: { type: flag, help: "Build C with the address and undefined-behaviour sanitizers. It adds nothing to Rust, which has no `unsafe` and is always checked for overflow" }
  output: { type: path, value: DIR, short: o, help: "Keep the code and both traces in DIR/.archec/difftest; by default, under the current folder or a pipeline's output" }
