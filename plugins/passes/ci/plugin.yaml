kind: pass
name: ci
summary: Checks, verifies and tests the model, and stops at the first step that fails
steps: [check, verify, test]
