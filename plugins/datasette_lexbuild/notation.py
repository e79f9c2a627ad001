"""Write numbers, slots and structures for a page.

All markup is made by `Markup.format` and `Markup.join`, which escape what they are given.
"""

from collections.abc import Callable, Iterable
from typing import Any
from unicodedata import bidirectional

from markupsafe import Markup
from rich.cells import cell_len

from lexbuild.clauses.clause import marker, preposition
from lexbuild.corrections.contents import Pattern
from lexbuild.lexicon import Structure
from lexbuild.library import Lexicon
from lexbuild.model.notation import around

_SLOT_NAMES = {
    "subj": "subject",
    "obj": "object",
    "iobj": "indirect object",
    "obl": "bare noun phrase",
    "ccomp": "clause",
    "xcomp": "complement",
    "advmod": "adverb",
}


def number(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str) -> str:
    return f"{value:,} {noun if value == 1 else noun + 's'}"


def percent(share: float | None) -> str:
    if share is None:
        return "–"
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def rate(per_million: float) -> str:
    return f"{per_million:,.{0 if per_million >= 100 or not per_million else 1}f}"


def width(text: str) -> int:
    return cell_len(text)


def extent(part: float, whole: float = 1) -> str:
    """A CSS length, for a bar or a place on a scale."""
    return f"{100 * min(part / (whole or 1), 1):.1f}%"


def slot_name(slot: str) -> str:
    if not marker(slot):
        return _SLOT_NAMES.get(slot, slot)
    return marker(slot) if preposition(slot) else f"{marker(slot)} case"


def tone(slot: str) -> str:
    """The CSS class that gives a slot the same colour everywhere."""
    family = slot.partition(":")[0]
    return family if family in _SLOT_NAMES else "unslotted"


def pattern(slots: str) -> Markup:
    span = Markup('<bdi class="slot {}">{}</bdi>')
    return Markup(" ").join(span.format(tone(slot), slot) for slot in slots.split())


def filler(name: str) -> Markup:
    return Markup('<bdi class="{}">{}</bdi>').format("type" if name.isupper() else "word", name)


def structure(found: Structure) -> Markup:
    """As the lexicon writes it, with each argument in its slot's colour."""
    span = Markup('<span class="slot {}" title="{}">{}</span>')
    text, at = found.structure, found.structure.find("(")
    pieces = [(0, at, Markup("<bdi>{}</bdi>").format(text[:at]))]
    for argument in found.arguments:
        before, after = around(argument.slot)
        if (start := text.find(written := before + argument.filler + after, at)) >= 0:
            at = start + len(written)
            lead = Markup("<bdi>{}</bdi> ").format(before[:-1]) if before[1:] else before
            inside = Markup().join([lead, filler(argument.filler), after])
            pieces.append((start, at, span.format(tone(argument.slot), argument.slot, inside)))
    return Markup('<span class="notation" dir="ltr">{}</span>').format(spliced(text, pieces))


def spliced(
    text: str, pieces: Iterable[tuple[int, int, Markup]], start: int = 0, end: int | None = None
) -> Markup:
    """`text[start:end]`, with each piece in the place of its span. An overlap is left out."""
    parts: list[str] = []
    for first, last, piece in sorted(pieces, key=lambda span: span[0]):
        if start <= first and (end is None or last <= end):
            parts += text[start:first], piece
            start = last
    return Markup().join([*parts, text[start:end]])


def tongue(lexicon: Lexicon) -> Markup:
    """The attributes of an element that holds the corpus's words."""
    language = lexicon.build.language
    sample = "".join(verb.lemma for verb in lexicon.verbs(5))
    sides = [bidirectional(letter) in ("R", "AL") for letter in sample if letter.isalpha()]
    direction = "rtl" if 2 * sum(sides) > len(sides) else "ltr"
    return Markup('lang="{}" dir="{}"').format(language, direction)


def selector(found: Structure) -> str:
    """The pattern by which a file of corrections names a structure."""
    return str(Pattern({argument.slot: argument.filler for argument in found.arguments}))


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(width, number, counted, percent, rate, extent, file_name),
        *(marker, slot_name, tone, pattern, filler, structure, selector),
    )
}
