kind: decoder
name: asc
summary: Reads CAN and CAN FD logs in Vector's ASC text format
