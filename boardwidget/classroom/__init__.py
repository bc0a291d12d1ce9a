"""What an instructor runs on a class's work: the grader, marking and tournaments."""
