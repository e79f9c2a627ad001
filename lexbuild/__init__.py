"""Turn raw text into a verb lexicon."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexbuild.check.report import Finding, Report
from lexbuild.errors import LexbuildError, UnknownVerb
from lexbuild.library import Lexicon

if TYPE_CHECKING:
    from lexbuild.build.options import BuildOptions
    from lexbuild.building import induce
    from lexbuild.corpus.options import ReadOptions
    from lexbuild.corrections.applying import apply, review
    from lexbuild.corrections.drafts import draft

__all__ = [
    "BuildOptions",
    "Finding",
    "LexbuildError",
    "Lexicon",
    "ReadOptions",
    "Report",
    "UnknownVerb",
    "apply",
    "draft",
    "induce",
    "review",
]

# Building needs NumPy and much else that reading does not.
_ON_DEMAND = {
    "BuildOptions": "lexbuild.build.options",
    "ReadOptions": "lexbuild.corpus.options",
    "apply": "lexbuild.corrections.applying",
    "draft": "lexbuild.corrections.drafts",
    "review": "lexbuild.corrections.applying",
    "induce": "lexbuild.building",
}


def __getattr__(name: str) -> object:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'lexbuild' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
