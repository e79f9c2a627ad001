"""Train the model of the neural tagger. `docs/reader.md` gives the method and the commands."""
