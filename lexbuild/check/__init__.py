"""Check text against a lexicon."""
