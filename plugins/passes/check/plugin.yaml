kind: pass
name: check
summary: Reads a model and runs the lint rules on it
model: default
options:
  deny: { type: choice, choices: [hint, warning], help: Make errors of the findings at this level and above }
  rules: { type: map, value: NAME=LEVEL, help: "Set a rule's level: off, hint, warning or error" }
