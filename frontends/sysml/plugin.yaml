kind: frontend
name: sysml
summary: Reads SysML v2 text, with its parts, state machines, sequences and requirements
file-types: [.sysml]
