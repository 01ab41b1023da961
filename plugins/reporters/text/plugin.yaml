kind: reporter
name: text
summary: Writes findings for people, with the source line and the mend
writes: terminal
file-types: [.txt]
