"""Teaching puzzles: finding them, explaining them, and checking them again."""
