kind: fault
name: duplicate
summary: Repeats every message at a port
