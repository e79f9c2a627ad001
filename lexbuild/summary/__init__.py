"""Turn labelled clauses into entries: choose what each lists, and count it."""
