"""Measure a lexicon against gold data that the user supplies."""
