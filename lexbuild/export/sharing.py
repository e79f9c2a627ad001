"""Write a compact copy of a lexicon that holds none of its corpus's sentences."""

from pathlib import Path

from lexbuild.export.target import refuse_database, refuse_loss
from lexbuild.lexicon import Lexicon
from lexbuild.store.draft import drafting
from lexbuild.store.sharing import copy_model


def share(lexicon: Lexicon, path: str | Path, *, replace: bool = False) -> None:
    """`replace` allows for discarding a file at `path`, unless that is a database."""
    target = Path(path)

    def guard() -> None:
        refuse_database(target)
        if not replace:
            refuse_loss(target)

    guard()
    with drafting(target, made_from=lexicon.store.path) as draft:
        copy_model(lexicon.store, draft)
        guard()
