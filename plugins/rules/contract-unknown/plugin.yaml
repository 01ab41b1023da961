kind: rule
name: contract-unknown
summary: Hints that an assumption could not be compared with the sender's guarantees
