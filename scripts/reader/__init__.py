"""Train the model of the neural tagger. `docs/models.md` gives the method and the commands."""
