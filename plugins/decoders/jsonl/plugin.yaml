kind: decoder
name: jsonl
summary: Reads JSON lines of frames, messages, states and variables
