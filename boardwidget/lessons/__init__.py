"""Lessons with no notebook: a step is a tree of tasks, and a tutor walks a learner through them."""
