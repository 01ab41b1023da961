kind: reporter
name: json
summary: Prints one JSON object in place of the text report
writes: standard-output
file-types: [.json]
