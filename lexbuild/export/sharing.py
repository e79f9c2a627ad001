"""Write a compact copy of a lexicon that holds none of its corpus's sentences."""

from pathlib import Path

from lexbuild.export.target import refuse_database, refuse_loss
from lexbuild.library import Lexicon


def share(lexicon: Lexicon, path: str | Path, *, replace: bool = False) -> None:
    """`replace` allows for discarding a file at `path`, unless that is a database."""
    target = Path(path)

    def guard() -> None:
        refuse_database(target)
        if not replace:
            refuse_loss(target)

    lexicon.share(target, guard)
