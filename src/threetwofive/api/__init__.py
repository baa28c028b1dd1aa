"""The public functions: each takes a user's words, checks them, and does the job."""
