kind: backend
name: embassy
summary: Generates a Cargo workspace, with a no_std library and an Embassy firmware for each binary
