kind: backend
name: program
summary: Prints the Program, which is what the simulator runs
