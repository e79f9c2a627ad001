"""Every probability of a lexicon, and the labels that they give a clause. It has no SQL."""
