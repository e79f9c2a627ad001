"""A tagged sentence to its verbs, each with candidate slots and their fillers."""
