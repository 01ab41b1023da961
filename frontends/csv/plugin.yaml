kind: frontend
name: csv
summary: Reads requirements from a spreadsheet that was saved as CSV
file-types: [.csv, .tsv]
