"""The files that users keep: rulesets, and what the stored JSON formats share."""
