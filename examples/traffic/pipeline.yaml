# Proves the mended design. To find its three faults again, try
#   archec verify --define NO_ECHO=False --define RESET_ALL=False --define BOTH_RED=False
model: main.arche
output: out
steps:
  - check
  - verify: { trace-dir: out/traces }
