"""Lessons and puzzles, with no screen: steps, the tutor that judges answers, and saved work."""
