kind: pass
name: merge
summary: Joins the result files of `replay --each` runs into the answer over all their drives
model: none
options:
  files: { type: paths, positional: true, required: true, value: FILE, help: "What `replay --each --json` or `merge --json` printed" }
