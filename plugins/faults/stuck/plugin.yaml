kind: fault
name: stuck
summary: Holds fields of the messages at a port or a part at fixed values
