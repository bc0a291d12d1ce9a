"""A whole class's marks and progress."""
