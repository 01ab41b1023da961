kind: rule
name: survey
summary: Says what the handles show
---
kind: rule
name: throwing
summary: Throws
