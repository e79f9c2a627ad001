"""Run every stage, from files to a lexicon."""
