"""What a file of corrections may say."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from lexbuild.clauses.clause import slot_order
from lexbuild.corpus.cleaning import clean
from lexbuild.model.notation import ABSENT, SLOT, write_pattern

Place = tuple[str | int, ...]
"""Of a value in a file: ("sense", 0, "words")."""


class Sense(Struct, forbid_unknown_fields=True):
    name: str = ""
    definition: str = ""
    keep: tuple[str, ...] = ()
    """The induced senses that it is made of, each by its name or by a sentence."""
    sentences: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    expressions: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()


class Structure(Struct, forbid_unknown_fields=True):
    pattern: str
    reading: str = ""
    phrase: str = ""
    definition: str = ""
    join: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    hide: bool = False
    wrong: bool = False


class Expression(Struct, forbid_unknown_fields=True):
    text: str
    reword: str = ""
    definition: str = ""
    examples: tuple[str, ...] = ()
    hide: bool = False


class Contents(Struct, forbid_unknown_fields=True):
    verb: str = ""
    done: bool = False
    discard: tuple[str, ...] = ()
    """The induced senses that were left out on purpose."""
    sense: tuple[Sense, ...] = ()
    structure: tuple[Structure, ...] = ()
    expression: tuple[Expression, ...] = ()


class Pattern(NamedTuple):
    """As a person writes it: `obj=PERSON obl:with`. The subject may go without saying."""

    fillers: dict[str, str]
    """By slot. A slot that has none has an empty one."""

    @classmethod
    def parse(cls, typed: str) -> "Pattern":
        parts = (part.partition("=") for part in clean(typed).split() if part != ABSENT)
        return cls({slot.lower(): filler for slot, _, filler in parts})

    @property
    def slots(self) -> frozenset[str]:
        return frozenset(self.fillers) - {"subj"}

    @property
    def complement(self) -> str:
        """It tells "start to sing" from "start singing"."""
        return self.fillers.get("xcomp", "")

    def written(self, personal: bool = True) -> str:
        return write_pattern(self.fillers, personal)

    def __str__(self) -> str:
        """The least that selects it."""
        slots = sorted(self.slots, key=slot_order) or ["subj"]
        return " ".join(
            f"{s}={self.complement}" if s == "xcomp" and self.complement else s for s in slots
        )

    def selects(self, other: "Pattern") -> bool:
        return self.slots == other.slots and self.complement in ("", other.complement)


def folded(words: str) -> str:
    """One spelling for a word or an expression, however it was typed."""
    return " ".join(clean(words).lower().split())


def mistakes(contents: Contents) -> Iterator[tuple[Place, str]]:
    """What is wrong with a file, whatever the lexicon has."""
    names, owners = set[str](), dict[tuple[bool, str], int]()
    for at, sense in enumerate(contents.sense):
        if sense.name and sense.name in names:
            yield ("sense", at, "name"), f"two senses have the name {sense.name!r}."
        names.add(sense.name)
        for key in ("keep", "sentences", "examples", "expressions"):
            for typed in getattr(sense, key):
                # A sentence may stand for an induced sense, and yet be pinned to another.
                if owners.setdefault((key == "keep", folded(typed)), at) != at:
                    yield ("sense", at, key), f"two senses have {typed!r}."
        slotted = [word for word in sense.words if "=" in word]
        yield from _unknown_slots(("sense", at, "words"), [w.partition("=")[0] for w in slotted])
        yield from _unknown_slots(("sense", at, "patterns"), list(sense.patterns))

    patterns = set[str]()
    for at, structure in enumerate(contents.structure):
        yield from _unknown_slots(("structure", at, "pattern"), [structure.pattern])
        yield from _unknown_slots(("structure", at, "join"), list(structure.join))
        if not structure.pattern.strip():
            yield ("structure", at, "pattern"), 'a pattern needs a slot. A verb alone is "subj".'
        if (pattern := str(Pattern.parse(structure.pattern))) in patterns:
            yield ("structure", at, "pattern"), f"the pattern {pattern!r} is given twice."
        patterns.add(pattern)

    texts = set[str]()
    for at, expression in enumerate(contents.expression):
        if not (text := folded(expression.text)):
            yield ("expression", at, "text"), "an expression needs some words."
        elif text in texts:
            yield ("expression", at, "text"), f"the expression {text!r} is given twice."
        texts.add(text)
    for at, expression in enumerate(contents.expression):
        if (text := folded(expression.reword)) in texts - {folded(expression.text)}:
            yield (
                ("expression", at, "reword"),
                f"{text!r} has a block of its own. Hide one of them.",
            )


def _unknown_slots(place: Place, patterns: list[str]) -> Iterator[tuple[Place, str]]:
    for slot in (slot for each in patterns for slot in Pattern.parse(each).fillers):
        if not SLOT.fullmatch(slot):
            known = "subj, obj, iobj, obl, obl:PREPOSITION, ccomp, xcomp and advmod"
            yield place, f"there is no slot {slot!r}. The slots are {known}."
