"""A person's corrections to entries: a TOML file for each verb. See docs/dictionary.md."""
