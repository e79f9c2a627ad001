"""Turn raw text into a verb lexicon."""
