"""Reading cards, hands, positions and lines of play, as they are printed, typed or pasted."""
