"""Which clauses the address of a concordance asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any, TypeVar

from datasette_lexbuild.rendering import Visit
from lexbuild.compare import documents_of, frame_of
from lexbuild.errors import InputError
from lexbuild.lexicon import Entry, Hit, Mark, Role, Selection, Sense, Structure

_T = TypeVar("_T")

ROLES: dict[str | None, Role] = {"argument": "arguments", "adjunct": "adjuncts", None: "total"}
_OF_A_VERB = ("sense", "structure", "expression")
_OF_A_SLOT = ("role", "type", "word")
_NAMES = (
    *_OF_A_VERB,
    "pattern",
    "variant",
    "frame",
    "slot",
    *_OF_A_SLOT,
    "by",
    "part",
    "step",
    "family",
)


class NotListed(Exception):
    """The entry has no such sense, structure or expression, or the corpus no such part."""


@dataclass(frozen=True)
class Asked:
    parameters: dict[str, str]
    selection: Selection
    sense: Sense | None
    structure: Structure | None
    """Or an expression."""


def read(visit: Visit, entry: Entry | None) -> Asked:
    given = {name: value for name in _NAMES if (value := visit.get(name))}
    if given.keys() & _OF_A_SLOT and "slot" not in given:
        raise InputError("In the address, role, type and word go with slot.")
    if given.get("role") not in ROLES:
        raise InputError("In the address, role must be argument or adjunct.")
    if given.keys() & _OF_A_VERB and not entry:
        raise InputError("In the address, sense, structure and expression go with a verb.")
    frame = given.get("frame")
    selection = Selection(
        pattern=given.get("pattern"),
        variant=given.get("variant"),
        where=(lambda use: frame_of(use) == frame) if frame else None,
        slot=given.get("slot"),
        word=given.get("word"),
        type=given.get("type"),
        role=ROLES[given.get("role")],
        documents=_documents(visit) if "by" in given else None,
    )
    sense, structure = None, None
    if entry and (number := given.get("sense")):
        sense = _named({str(s.sense): s for s in entry.senses(0)}, "sense", number)
        selection = replace(selection, sense=sense.sense)
    if entry and (written := given.get("structure")):
        listed = sense.structures if sense else entry.structures(None, 0, redundant=True)
        structure = _named({s.structure: s for s in listed}, "structure", written)
        selection = replace(selection, structure=structure.rank)
    if entry and (cited := given.get("expression")):
        structure = _named(
            {e.expression: e for e in entry.expressions(None, 0)}, "expression", cited
        )
        selection = replace(selection, expression=structure.rank)
    return Asked(given, selection, sense, structure)


def _documents(visit: Visit) -> frozenset[int]:
    name = visit.query.get("part", "")
    if not (found := documents_of(visit.lexicon, visit.get("by") or "", name, step(visit))):
        raise NotListed("part", name)
    return frozenset(found)


def step(visit: Visit) -> int | None:
    return visit.number("step", 1) if visit.get("step") else None


def _named(listed: Mapping[Any, _T], kind: str, name: str) -> _T:
    if name not in listed:
        raise NotListed(kind, name)
    return listed[name]


def sought(hit: Hit, selection: Selection, structure: Structure | None) -> list[Mark]:
    """The dependents that were asked for."""
    marks = [mark for mark in hit.example.marks if mark.role != "verb"]
    if selection.slot:
        return [mark for mark in marks if mark.start <= hit.start < mark.end]
    slots = [dependent.slot for dependent in selection.having]
    slots += (a.slot for a in (structure.arguments if structure else ()) if not a.filler.isupper())
    any_role = any(dependent.argument is None for dependent in selection.having)
    return [
        mark
        for mark in marks
        if (any_role or mark.role == "argument")
        and any(fnmatchcase(name, s) for name in (mark.slot, f"{mark.slot}+") for s in slots)
    ]
