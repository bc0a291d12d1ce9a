"""The live game: a table, the authority that it asks, and the dispatcher of its snapshots."""
