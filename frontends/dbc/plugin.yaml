kind: frontend
name: dbc
summary: Reads CAN databases in the DBC format
file-types: [.dbc]
