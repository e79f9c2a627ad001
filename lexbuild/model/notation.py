"""How patterns and structures are written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexbuild.clauses.clause import preposition, slot_order

SLOT = re.compile(r"subj|obj|iobj|ccomp|xcomp|advmod|obl(?::.+)?")
UNOBSERVED = "_"


class Argument(NamedTuple):
    slot: str
    filler: str
    """A type in upper case, or a word in lower case."""

    def __str__(self) -> str:
        return self.filler.join(around(self.slot))


def around(slot: str) -> tuple[str, str]:
    """What is written before a slot's filler, and after it."""
    if slot in ("obl", "advmod"):  # Nothing else would tell these from an object.
        return "[", "]"
    return f"{preposition(slot)} ".lstrip(), ""


class RankedStructure(NamedTuple):
    arguments: tuple[Argument, ...]
    pattern: str | None
    """None in the flat model, which has no slots."""
    probability: float
    support: int
    redundant: bool = False
    """It shows nothing that likelier structures do not."""
    passive: float = 0.0
    """The share of its clauses that are passive."""
    words: tuple[tuple[str, ...], ...] = ()
    """Those that are typical of each argument."""
    expression: str | None = None
    """The citation form, if it is an expression."""


def write_pattern(slots: Iterable[str]) -> str:
    """A subject that was not observed still belongs to the pattern."""
    return " ".join(sorted({"subj", *slots}, key=slot_order))


def write_structure(verb: str, arguments: Iterable[Argument]) -> str:
    return f"{verb}({', '.join(map(str, arguments))})"


def in_order(arguments: Iterable[Argument]) -> list[Argument]:
    """As a structure of the slots model lists them, with a blank for an unobserved subject."""
    listed = sorted(arguments, key=lambda argument: slot_order(argument.slot))
    return (
        listed if listed and listed[0].slot == "subj" else [Argument("subj", UNOBSERVED), *listed]
    )
