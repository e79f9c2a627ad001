"""All SQL: writing and reading a lexicon."""
