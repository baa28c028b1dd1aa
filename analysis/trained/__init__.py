"""The trained player: a small network that scores each choice from one seat's view."""
