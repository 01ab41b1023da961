kind: reporter
name: frozen-figures
summary: Counts a report's figures and lists its trace matrix, leaving out what a later release may word or draw differently
shows-figures: true
