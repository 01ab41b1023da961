kind: pass
name: compose
summary: Assembles a system from the model's components, requirement by requirement
model: default
options:
  output: { type: path, value: DIR, short: o, help: "Write DIR/composed.arche, and each round's diagrams in DIR/rounds; by default, DIR is `generated` in the current folder or in a pipeline's output" }
  name: { type: text, default: Composed, value: NAME, help: "The system's name" }
  adapt: { type: flag, help: "Where two parts fail only on the order of their messages, put a buffering adapter between them" }
  timeout: { type: text, value: D, help: "For the whole search; by default 10min" }
