"""The game of `verify --conflicts` by brute force, on one small model, and random requirements to play it with."""
