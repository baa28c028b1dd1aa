"""Computer players, and the table that seats them."""
