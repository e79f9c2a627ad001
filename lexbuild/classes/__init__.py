"""Verb classes, alternations and similar verbs, from the counts in a lexicon."""
