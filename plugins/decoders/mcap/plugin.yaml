kind: decoder
name: mcap
summary: Reads ROS 2 bags and other MCAP files
file-types: [.mcap, .mcap.gz, .mcap.zst, .mcap.zstd]
