kind: backend
name: doc
summary: Writes the model's specification as one HTML page, cross-linked and searchable
