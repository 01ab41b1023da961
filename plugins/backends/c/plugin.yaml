kind: backend
name: c
summary: Generates C99 modules, codecs, monitors, and a binary for each one of the deployment
---
kind: backend
name: c-tests
summary: Generates the same modules, with a harness that runs the model's test cases on them
