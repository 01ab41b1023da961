kind: decoder
name: blf
summary: Reads CAN and CAN FD logs in Vector's binary logging format
