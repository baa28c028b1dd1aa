"""The formal rules: typed options, rulesets, and clauses that read on plain values or Z3 terms."""
