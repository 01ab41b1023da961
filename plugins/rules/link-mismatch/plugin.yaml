kind: rule
name: link-mismatch
summary: Warns of a link whose ends share no message or medium
