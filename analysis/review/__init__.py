"""A review: each choice judged with open hands, and from its own seat."""
