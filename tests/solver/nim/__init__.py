"""A folder for games/, with a solver and patterns of its own. test_knowledge.py installs it."""
