"""What checking takes in English alone: its word order, its inflections and its idioms."""
