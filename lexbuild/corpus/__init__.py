"""Files to passages that map back to file, line and column."""
