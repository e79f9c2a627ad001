"""Read new text with a stored lexicon."""
