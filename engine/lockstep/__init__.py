"""Many deals and matches stepped together, on arrays. The last axis of each is the deal."""
