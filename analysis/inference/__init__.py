"""Imagining the cards that a player cannot see, and how the match may go on."""
