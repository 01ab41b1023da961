kind: frontend
name: ros
summary: Reads ROS 2 message definitions
file-types: [.msg]
---
kind: frontend
name: bag
summary: Reads the types and topics of a ROS 2 bag
file-types: [.mcap, .mcap.gz, .mcap.zst, .mcap.zstd]
