"""Read English, whose word order shows more than its labels, and mend what its parsers miss."""
