kind: rule
name: slow-thread
summary: Warns of a thread whose period is longer than a deadline of a part that it runs
