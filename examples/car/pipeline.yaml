# Lints the model, runs its cases, which must reach all of it, and lets a random driver loose for a minute.
model: main.arche
output: out
steps:
  - check: { deny: warning }
  - test: { fail-under: 100, deny: warning }
  - simulate: { for: 60s, seed: 1 }
reports: { junit: junit.xml }
