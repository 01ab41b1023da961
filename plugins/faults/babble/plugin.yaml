kind: fault
name: babble
summary: Floods a port with its last message
