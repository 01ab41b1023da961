# Lints the model, runs its cases, which must reach all of it, and lets a random driver loose for a minute.
# Then it builds the firmware, runs the cases on that too, and traces each requirement to its code.
model: main.arche
output: out
steps:
  - check: { deny: warning }
  - test: { fail-under: 100, deny: warning }
  - simulate: { for: 60s, seed: 1 }
  - gen: { target: c, defensive: true, build: true }
  - gen: { target: c-tests, run: true }
  - difftest
  - gen: { target: trace-matrix }
reports: { junit: junit.xml }
