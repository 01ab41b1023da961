# Assembles the system from the library, and proves the requirements of it.
model: main.arche
output: out
steps:
  - compose
