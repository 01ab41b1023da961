kind: pass
name: gen
summary: Generates files from the model, with a backend
model: default
options:
  target: { type: text, required: true, value: T, help: "The backend; `archec plugins` lists them" }
  output: { type: path, value: DIR, short: o, help: "Write DIR/T; by default, `generated` in the current folder or in a pipeline's output" }
