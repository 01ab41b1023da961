kind: backend
name: diagram
summary: Draws the model's structure, state machines, requirements and sequences, for Graphviz and Mermaid
