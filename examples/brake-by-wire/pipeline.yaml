# Lints the model, proves it, runs its cases, builds and tests its C, and judges a run in which all went well. For one in
# which much did not, try
#   archec replay main.arche logs/run-late.log logs/states-late.jsonl
model: main.arche
output: out
steps:
  - check: { deny: warning }
  - verify
  - test: { coverage: true }
  - gen: { target: c, defensive: true, monitors: true, build: true }
  - gen: { target: c-tests, run: true }
  - difftest
  - replay: { logs: [logs/run-good.log, logs/states-good.jsonl], skip: ["* PEDAL*"] }
  - gen: { target: dbc }
  - gen: { target: trace-matrix }
reports: { junit: junit.xml, sarif: findings.sarif, html: report.html }
