kind: fault
name: corrupt
summary: Flips bits in the fields of every message at a port
