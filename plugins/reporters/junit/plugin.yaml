kind: reporter
name: junit
summary: Writes JUnit XML, for CI servers
file-types: [.xml]
