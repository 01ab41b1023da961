kind: rule
name: bus-load
summary: Warns of a CAN bus whose periodic messages take over 80 % of its time
