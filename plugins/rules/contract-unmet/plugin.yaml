kind: rule
name: contract-unmet
summary: Warns of an assumption that the sender's guarantees do not imply
