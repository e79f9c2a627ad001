"""How a build reports its progress."""


class Progress:
    """Subclass this to follow a build."""

    def say(self, message: str) -> None:
        """Something that the user should know, such as which tagger `auto` chose."""

    def stage(self, name: str) -> None:
        """A stage has begun."""

    def read(self, words: int, files: int, of_files: int) -> None:
        """So much has been read."""
