"""Advice from one player's own view: each choice weighed over many imagined deals."""
