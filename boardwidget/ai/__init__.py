"""Players, their searches, and the compiled engine."""
