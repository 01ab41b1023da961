kind: fault
name: reset
summary: Starts a part afresh
