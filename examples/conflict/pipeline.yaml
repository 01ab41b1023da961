# Shows that the requirements can be met once R2 is left out. To see the conflict that it brings, try
#   archec verify --conflicts
model: main.arche
output: out
steps:
  - check
  - verify: { conflicts: true, ids: [R1, R3] }
