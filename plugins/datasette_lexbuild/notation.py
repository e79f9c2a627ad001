"""Write numbers, slots, structures and marked sentences for a page.

All markup is made by `Markup.format` and `Markup.join`, which escape what they are given.
"""

from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup

from lexbuild.clauses.clause import preposition
from lexbuild.lexicon import Example, Mark, Structure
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


def extent(part: float, whole: float = 1) -> str:
    """A CSS length, for a bar or a place on a scale."""
    return f"{100 * min(part / (whole or 1), 1):.1f}%"


def slot_name(slot: str) -> str:
    return f"{preposition(slot)} …" if preposition(slot) else _SLOT_NAMES.get(slot, slot)


def tone(slot: str) -> str:
    """The CSS class that gives a slot the same colour everywhere."""
    family = slot.partition(":")[0]
    return family if family in _SLOT_NAMES else "unslotted"


def pattern(slots: str) -> Markup:
    span = Markup('<span class="slot {}">{}</span>')
    return Markup(" ").join(span.format(tone(slot), slot) for slot in slots.split())


def filler(name: str) -> Markup:
    return Markup('<span class="{}">{}</span>').format("type" if name.isupper() else "word", name)


def structure(found: Structure, verb: str) -> Markup:
    span = Markup('<span class="slot {}" title="{}">{}</span>')
    arguments = (
        span.format(tone(a.slot), a.slot, filler(a.filler).join(around(a.slot)))
        for a in found.arguments
    )
    return Markup("{}({})").format(verb, Markup(", ").join(arguments))


def spliced(text: str, pieces: Iterable[tuple[int, int, Markup]], start: int, end: int) -> Markup:
    """`text[start:end]`, with each piece in the place of its span. An overlap is left out."""
    parts: list[str] = []
    for first, last, piece in sorted(pieces, key=lambda span: span[0]):
        if start <= first and last <= end:
            parts += text[start:first], piece
            start = last
    return Markup().join([*parts, text[start:end]])


def marked(example: Example, hit: int | None = None) -> Markup:
    """The sentence in three parts, which a concordance aligns: before the verb, it, and after."""

    def piece(mark: Mark) -> tuple[int, int, Markup]:
        span = Markup('<span class="{} {}{}" data-slot="{}">{}</span>')
        chosen = " hit" if mark.start == hit else ""
        word = example.text[mark.start : mark.end]
        return (
            mark.start,
            mark.end,
            span.format(mark.role, tone(mark.slot), chosen, mark.slot, word),
        )

    text, verb = example.text, example.verb
    pieces = [piece(mark) for mark in example.marks if mark.role != "verb"]
    return Markup(
        '<span class="before"><span>{}</span></span><b class="verb">{}</b>'
        '<span class="after">{}</span>'
    ).format(
        spliced(text, pieces, 0, verb.start),
        text[verb.start : verb.end],
        spliced(text, pieces, verb.end, len(text)),
    )


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(number, counted, percent, extent, file_name),
        *(preposition, slot_name, tone, pattern, filler, structure, marked),
    )
}
