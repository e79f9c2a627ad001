"""What the user can say of how files are to be read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    lines: bool = False
    """Make exactly one passage of each line, even a blank one."""
    field: str | None = None
    """The field of a JSON Lines or CSV record that holds the text, to be kept as one passage."""
    encoding: str | None = None
    format: str | None = None
    """The name of a `Format`; None to go by extension and content."""
