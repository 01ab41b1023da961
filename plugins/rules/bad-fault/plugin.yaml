kind: rule
name: bad-fault
summary: Reports a fault whose verb is unknown, or whose arguments are wrong
