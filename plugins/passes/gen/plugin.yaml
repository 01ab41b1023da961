kind: pass
name: gen
summary: Generates files from the model, with a backend
model: default
options:
  target: { type: text, required: true, value: T, names: backend, help: "The backend; `archec plugins` lists them" }
  output: { type: path, value: DIR, short: o, help: "Write DIR/T; by default, `generated` in the current folder or in a pipeline's output" }
  defensive: { type: flag, help: "Reject inputs that are out of range, damaged or repeated, and flag those that fall silent" }
  monitors: { type: flag, help: Also generate monitors of the requirements }
  build: { type: flag, help: Compile what is generated; a failure is an error }
  lint: { type: flag, help: "Build, and run static analysers; each finding is a warning at the model's line" }
  run: { type: flag, help: "Build and run the generated tests; or start the checker that the target is for" }
  coverage: { type: flag, help: "Run them, and say which states, transitions and functions they reached" }
  results: { type: paths, value: FILE, help: "Results for the trace matrix, in place of the usual files" }
  timed: { type: flag, help: "For NuSMV: count ticks, so that timers and deadlines are exact" }
  timeout: { type: text, value: D, help: "With --run, for a checker: what it has not settled by then is inconclusive; by default 10min" }
  html: { type: flag, help: "For the specification: write HTML, which is its only format" }
aliases:
  doc: { target: doc }
  sysml: { target: sysml }
