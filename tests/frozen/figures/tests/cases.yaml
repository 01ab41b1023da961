model: inputs/lamp.arche
steps:
  - test: { cases: [GOOD, BAD], coverage: true }
