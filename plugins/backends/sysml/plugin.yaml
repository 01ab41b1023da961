kind: backend
name: sysml
summary: Writes the model as SysML v2 text
