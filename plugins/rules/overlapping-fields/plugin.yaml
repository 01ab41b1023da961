kind: rule
name: overlapping-fields
summary: Warns of two fields of a message that share bits
