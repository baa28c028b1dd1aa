"""What every layer shares, and is no rule of the game: errors, files and immutable values."""
