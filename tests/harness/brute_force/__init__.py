"""A naive model checker, written from the meaning of a model alone, and small random models for it.

It keeps every variable and every field value, moves one tick at a time, and tries every order.

| Module | Job |
|---|---|
| `parts`, `graph` | one part's steps; all runs of a system |
| `formulas`, `past`, `linear`, `branching` | what properties are, and whether they hold |
| `machines` | deadlock, stuck machines and livelock |
| `models`, `properties` | what is drawn from a seed |
| `comparing` | holds `archec verify` against all that |
"""
