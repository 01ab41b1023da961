kind: reporter
name: html
summary: Writes one page with the verdicts, plots and charts of the failures, coverage and the trace matrix
flag: html-report
file-types: [.html, .htm]
shows-figures: true
