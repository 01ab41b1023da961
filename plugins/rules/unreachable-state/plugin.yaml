kind: rule
name: unreachable-state
summary: Warns of a state that no path from the start leads to
