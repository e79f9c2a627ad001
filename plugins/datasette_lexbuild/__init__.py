"""Pages for browsing a lexicon in Datasette."""
