"""The reference engine: plays the spec's clauses on plain values."""
