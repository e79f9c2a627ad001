"""Verb classes, alternations and similar verbs: counts in, labels out."""
