kind: rule
name: dead-transition
summary: Warns of a transition whose trigger never occurs or whose guard is false
