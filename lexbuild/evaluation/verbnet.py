"""Read VerbNet's classes, with their frames in lexbuild's slots."""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from lexbuild.english.grammar import PREPOSITION_VARIANTS, SPATIAL_PREPOSITIONS
from lexbuild.errors import InputError

_CLOSED_CLAUSE = re.compile(r"_comp$|_extract$|^wh|^sentential$|^quotation$|^tensed_that$")
_OPEN_CLAUSE = re.compile(r"_inf$|_ing$|^to_be$|^small_clause$|^np_ppart$")


@dataclass(frozen=True)
class Frame:
    slots: tuple[str, ...]
    """In surface order. A choice of prepositions is written `obl:to|into`."""
    roles: tuple[str, ...]
    """The thematic role of each slot."""


@dataclass(frozen=True)
class VerbClass:
    id: str
    members: tuple[str, ...]
    frames: tuple[Frame, ...]
    """Its own, and those that it inherits."""


def read_verbnet(path: Path) -> list[VerbClass]:
    """Every class and subclass in a folder of VerbNet's XML files, or in a tar archive of one."""
    try:
        roots = [ElementTree.fromstring(content) for content in _files(path)]
    except (tarfile.TarError, ElementTree.ParseError, EOFError) as error:
        raise InputError(f"{path} is not VerbNet's folder or a tar archive of it.") from error
    classes = [found for root in roots if root.tag == "VNCLASS" for found in _classes(root, ())]
    if not classes:
        raise InputError(f"{path} holds no VerbNet class.")
    return sorted(classes, key=lambda found: found.id)


def _files(path: Path) -> Iterator[bytes]:
    if path.is_dir():
        yield from (file.read_bytes() for file in path.rglob("[!.]*.xml"))
        return
    with tarfile.open(path) as archive:
        for member in archive:
            if Path(member.name).match("[!.]*.xml") and (file := archive.extractfile(member)):
                yield file.read()


def _classes(element: Element, inherited: tuple[Frame, ...]) -> Iterator[VerbClass]:
    frames = (*inherited, *map(_frame, element.findall("FRAMES/FRAME")))
    names = (member.get("name", "") for member in element.findall("MEMBERS/MEMBER"))
    yield VerbClass(element.get("ID", ""), tuple(n.replace("_", " ") for n in names), frames)
    for subclass in element.findall("SUBCLASSES/VNSUBCLASS"):
        yield from _classes(subclass, frames)


def _frame(element: Element) -> Frame:
    slots: list[str] = []
    roles: list[str] = []
    after_verb, prepositions = False, ""
    for part in element.findall("SYNTAX/*"):
        value = part.get("value", "")
        if part.tag == "VERB":
            after_verb = True
        elif part.tag == "PREP" or (
            part.tag == "LEX" and value in ("at", "as", "of", "to", "like")
        ):
            listed = [PREPOSITION_VARIANTS.get(p, p) for p in re.findall(r"\w+", value)]
            prepositions = "|".join(listed or sorted(SPATIAL_PREPOSITIONS))
        elif part.tag in ("NP", "ADJ", "ADV"):
            slot = f"obl:{prepositions}" if prepositions else _slot(part, after_verb)
            if slot == "obj" and "obj" in slots:
                slots[slots.index("obj")] = "iobj"
            slots.append(slot)
            roles.append(value)
            prepositions = ""
    if "subj" not in slots and "obj" in slots:  # "There appeared a ship"
        slots[slots.index("obj")] = "subj"
    return Frame(tuple(slots), tuple(roles))


def _slot(part: Element, after_verb: bool) -> str:
    wanted = [r.get("type", "") for r in part.iter("SYNRESTR") if r.get("Value") == "+"]
    if part.tag == "ADV" or "adv_loc" in wanted:
        return "advmod"
    if not after_verb:
        return "subj"
    if any(map(_CLOSED_CLAUSE.search, wanted)):
        return "ccomp"
    return "xcomp" if part.tag == "ADJ" or any(map(_OPEN_CLAUSE.search, wanted)) else "obj"
