"""What is built on the solvers: players, reviews, comparisons and puzzles."""
