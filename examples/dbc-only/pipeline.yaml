model: main.arche
steps:
  - check
  - replay: { logs: [ride.log], fail-on: [inconclusive, not-checkable] }
