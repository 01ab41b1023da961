kind: frontend
name: xmi
summary: Reads SysML 1.x and UML models from Papyrus, Cameo and Enterprise Architect
file-types: [.uml, .xmi, .xml, .mdxml, .mdzip]
