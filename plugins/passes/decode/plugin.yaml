kind: pass
name: decode
summary: Prints logs as JSON lines, in time order
model: optional
prints-data: true
options:
  logs: { type: paths, positional: true, required: true, value: LOG, help: "The logs to decode, or folders of them; - is standard input" }
  offset: { type: map, value: LOG=D, help: "Add D, such as -1.5s, to the times of this log or folder" }
  output: { type: path, value: FILE, help: Write the lines to this file instead of standard output }
