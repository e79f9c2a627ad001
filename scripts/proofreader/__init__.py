"""Train the proofreader of `check`. `docs/models.md` gives the method and the commands."""
