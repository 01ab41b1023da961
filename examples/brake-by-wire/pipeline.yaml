# Lints the model, proves it, runs its cases, and judges a run in which all went well. For one in which much did not, try
#   archec replay main.arche logs/run-late.log logs/states-late.jsonl
model: main.arche
output: out
steps:
  - check: { deny: warning }
  - verify
  - test: { coverage: true }
  - replay: { logs: [logs/run-good.log, logs/states-good.jsonl], skip: ["* PEDAL*"] }
reports: { junit: junit.xml, sarif: findings.sarif }
