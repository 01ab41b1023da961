model: main.arche
steps:
  - check
  - replay: { logs: [drive.mcap], fail-on: [inconclusive, not-checkable] }
