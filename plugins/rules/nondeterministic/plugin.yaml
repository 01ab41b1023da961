kind: rule
name: nondeterministic
summary: Hints that two guards on one source and trigger can both hold
