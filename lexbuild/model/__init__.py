"""Every probability of a lexicon, defined once. It has no SQL, no fitting and no NumPy."""
