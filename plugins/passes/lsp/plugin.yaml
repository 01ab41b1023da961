kind: pass
name: lsp
summary: Serves an editor, by the Language Server Protocol on standard input and output
model: optional
prints-data: true
options:
  deny: { type: choice, choices: [hint, warning], help: Make errors of the findings at this level and above }
  rules: { type: map, value: NAME=LEVEL, help: "Set a rule's level: off, hint, warning or error" }
  stdio: { type: flag, help: "Does nothing; many editors pass it" }
