kind: backend
name: arche
summary: Writes the model as Arche text, whatever formats it was read from
