kind: rule
name: duplicate-id
summary: Warns of two routes with one id on a bus
