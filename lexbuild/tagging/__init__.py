"""Text to tagged sentences, through a plugin."""
