kind: reporter
name: sarif
summary: Writes SARIF 2.1.0, for code scanning and editors
file-types: [.sarif, .json]
