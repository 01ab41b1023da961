kind: backend
name: dbc
summary: Writes the routed messages as a DBC file for each CAN bus
