kind: frontend
name: arche
summary: Reads Arche models
file-types: [.arche]
default-model: main.arche
