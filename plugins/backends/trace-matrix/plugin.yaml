kind: backend
name: trace-matrix
summary: Traces each requirement to its elements, their C, its cases and their results, and lists the gaps
