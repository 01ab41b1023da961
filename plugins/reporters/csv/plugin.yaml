kind: reporter
name: csv
summary: Writes a table, for spreadsheets
file-types: [.csv]
