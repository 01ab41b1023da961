kind: pass
name: tripwire
summary: Leaves a mark when it is loaded
model: none
