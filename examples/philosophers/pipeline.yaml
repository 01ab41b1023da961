# Proves that the table with one left-handed philosopher is free of deadlock. One of them can starve still; to see how,
# and to see the usual table lock up, try
#   archec verify NO-STARVING --define REVERSED=True
#   archec verify deadlock
model: main.arche
output: out
define: { REVERSED: True }
steps:
  - check
  - verify: { ids: [NEIGHBOURS, CAN-EAT, deadlock, stuck-machine] }
