kind: fault
name: reorder
summary: Swaps each two messages at a port
