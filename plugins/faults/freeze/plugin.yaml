kind: fault
name: freeze
summary: Stops a part, and those inside it
---
kind: fault
name: thaw
summary: Ends a freeze
