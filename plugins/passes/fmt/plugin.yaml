kind: pass
name: fmt
summary: Puts Arche files in the standard layout
model: none
prints-data: true
options:
  files: { type: paths, positional: true, value: FILE, help: "The files, or folders of them; by default main.arche, and - is standard input" }
  check: { type: flag, help: "Change nothing, and fail if a file is not formatted" }
