kind: pass
name: simulate
summary: Runs the model freely, or as a trace says, and judges the run
model: default
options:
  for: { type: duration, value: D, help: "How long to run, such as 10s; needed unless a trace is followed" }
  seed: { type: integer, value: N, help: "Draw ties, latencies, spontaneous transitions and open inputs at random, repeatably" }
  follow: { type: path, value: TRACE, help: Make the moves and the choices of this JSON-lines trace }
  trace: { type: path, value: FILE, help: "Write the run as JSON lines, or as a candump log if FILE ends in .log" }
