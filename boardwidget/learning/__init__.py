"""A batch of games, self-play, the search that shows its priors, and the exam of a player."""
