"""The games inside other game-AI libraries, and their agents as players. Each is an extra."""
