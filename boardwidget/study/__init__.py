"""Review, lessons, grading and tournaments."""
