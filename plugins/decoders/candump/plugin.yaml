kind: decoder
name: candump
summary: Reads CAN logs from can-utils' candump, in its log and screen formats
