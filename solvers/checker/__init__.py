"""Proofs about the rules: the spec's own clauses, read as Z3 terms."""
