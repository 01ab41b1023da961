# A DBC file and a spreadsheet are the whole model. The scooter and its drives are made up.
# `archec replay requirements.csv late-light.asc` shows a failure.
model: requirements.csv
steps:
  - check
  - replay: { logs: ["drives/*"], each: true, fail-on: [inconclusive, not-checkable] }
