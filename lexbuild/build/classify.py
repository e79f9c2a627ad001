"""Classify the verbs of a draft."""

from lexbuild.store.draft import Draft


def add_classes(draft: Draft) -> None:
    """Called last, once everything else is written and indexed."""
