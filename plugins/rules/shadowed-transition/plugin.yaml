kind: rule
name: shadowed-transition
summary: Warns of a transition whose trigger an earlier, unguarded one always takes
