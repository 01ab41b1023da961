kind: rule
name: masked-transition
summary: Warns of a `*` transition that one inside its block can beat
