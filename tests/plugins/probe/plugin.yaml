kind: pass
name: echo
summary: Gives each of its settings as a result
model: none
aliases: { shout: { loud: true, colour: red }, dig: { depth: all } }
options:
  files: { type: paths, positional: true, value: FILE, help: Some files }
  loud: { type: flag, help: A flag }
  word: { type: text, value: WORD, help: A text }
  count: { type: integer, default: 3, value: N, help: An integer }
  wait: { type: duration, value: D, help: A duration }
  colour: { type: choice, choices: [red, green], help: A choice }
  depth: { type: choice, choices: [some, all], implied: some, short: d, value: HOW, help: A choice or a flag }
  into: { type: path, short: o, value: DIR, help: A path }
  tags: { type: list, value: TAG, help: A list }
  levels: { type: map, help: A map }
---
kind: pass
name: find
summary: Finds what it is told to
model: none
options:
  verdicts: { type: map, value: ID=VERDICT, help: The results to give }
  severities: { type: map, value: CODE=SEVERITY, help: The diagnostics to give }
  message: { type: text, default: as told, help: The message of each }
  title: { type: text, help: The title of each result }
  mend: { type: text, help: The mend of each diagnostic }
  note: { type: text, help: A note for each diagnostic }
  source: { type: path, help: The file of each }
  at: { type: text, default: 1 1 1, help: The line and column and length of each }
  first: { type: text, help: The offset of each violation }
  log-time: { type: text, default: "0", help: The log time of each violation }
  details: { type: list, help: The lines under each result }
  trace: { type: text, help: The trace of each result }
  members: { type: list, help: The members of each result }
  cut-sets: { type: map, value: MODES=TRACE, help: "The cut sets of each result; `-` is no mode, or no trace" }
  under-faults: { type: flag, help: Give each result cut sets even if there are none }
  throw: { type: choice, choices: [exception, number, unusable], help: What to throw at the end }
---
kind: pass
name: print
summary: Prints lines of data
model: none
prints-data: true
options:
  lines: { type: integer, default: 1, help: How many }
---
kind: pass
name: both
summary: Stands for two commands
model: none
steps: [print, shout]
---
kind: pass
name: judge
summary: Takes a model and logs
options:
  logs: { type: paths, positional: true, required: true, value: LOG, help: The logs }
---
kind: pass
name: try
summary: Takes a model and perhaps cases
options:
  logs: { type: list, positional: true, value: CASE, help: The cases }
---
kind: pass
name: dump
summary: Takes logs and perhaps a model
model: optional
options:
  logs: { type: paths, positional: true, required: true, value: LOG, help: The logs }
---
kind: frontend
name: toy
summary: Reads a file as an empty model, and says so
file-types: [.toy]
default-model: main.toy
---
kind: reporter
name: broken
summary: Throws halfway through its report
flag: broken-report
