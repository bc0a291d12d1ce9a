"""Monte Carlo tree search, tested on small games whose results the grader deals."""
