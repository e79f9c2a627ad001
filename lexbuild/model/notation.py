"""How patterns and structures are written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexbuild.clauses.clause import marker, slot_order

SLOT = re.compile(r"subj|obj|iobj|ccomp|xcomp|advmod|obl(?::.+)?")
UNOBSERVED = "_"
ABSENT = "-"
"""Stands for the subject of an impersonal verb, and for a pattern with no slot."""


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
    return f"{marker(slot)} ".lstrip(), ""


def write_pattern(slots: Iterable[str], personal: bool = True) -> str:
    """A subject that was not observed still belongs to the pattern, if the verb can have one."""
    return " ".join(sorted({*slots, *["subj"] * personal}, key=slot_order)) or ABSENT


def slots_of(pattern: str) -> list[str]:
    return [] if pattern == ABSENT else pattern.split()


def write_structure(verb: str, arguments: Iterable[Argument]) -> str:
    """What order cannot show is spelt out: `haver(-, NOUN)`, `helpen(PERSON, iobj PERSON)`."""
    listed = list(arguments)
    slots, parts = [argument.slot for argument in listed], list(map(str, listed))
    if "iobj" in slots and "obj" not in slots:
        parts[slots.index("iobj")] = f"iobj {dict(listed)['iobj']}"
    if slots and slots[0] != "subj" and SLOT.fullmatch(slots[0]):
        parts.insert(0, ABSENT)
    return f"{verb}({', '.join(parts)})"


def in_order(arguments: Iterable[Argument], personal: bool = True) -> list[Argument]:
    """As a structure of the slots model lists them, with a blank for an unobserved subject."""
    listed = sorted(arguments, key=lambda argument: slot_order(argument.slot))
    if personal and not (listed and listed[0].slot == "subj"):
        listed.insert(0, Argument("subj", UNOBSERVED))
    return listed
