"""The two solvers: `search` finds exact play, and `checker` proves things about the rules."""
