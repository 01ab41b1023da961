kind: rule
name: deadlock-state
summary: Reports a state that the machine can enter and never leave
