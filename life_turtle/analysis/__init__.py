"""What can be said about a generation: why a cell dies, how a run ends, what is left."""
