kind: fault
name: drop
summary: Loses every message at a port
---
kind: fault
name: up
summary: Ends a drop
