"""Write a sentence with its verb and its dependents marked."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from markupsafe import Markup
from rich.cells import cell_len

from datasette_lexbuild.notation import spliced, tone
from lexbuild.lexicon import PARTICLE, Example, Mark

_ROOM = 26
"""The letters that an aligned line is sure to show between the verb and the words asked for."""


def marked(example: Example, hits: Sequence[Mark] = ()) -> Markup:
    """The sentence in three parts, which a concordance aligns: before the verb, it, and after."""
    text, verb = example.text, example.verb
    pieces = [_piece(text, mark, mark in hits) for mark in example.marks if mark != verb]
    kept = [mark for mark in example.marks if mark in hits or mark.slot == PARTICLE]
    before = [mark for mark in kept if mark.end <= verb.start] + [verb]
    after = [verb] + [mark for mark in kept if mark.start >= verb.end]
    gap = Markup('<span class="gap"><span>{}</span></span>')
    gaps = [
        (start, end, gap.format(spliced(text, pieces, start, end)))
        for side in (before, after)
        for start, end in _gaps(example, side)
    ]
    return Markup(
        '<span class="before"><span>{}</span></span><b class="verb">{}</b>'
        '<span class="after">{}</span>'
    ).format(
        spliced(text, gaps + pieces, 0, verb.start),
        text[verb.start : verb.end],
        spliced(text, gaps + pieces, verb.end),
    )


def _piece(text: str, mark: Mark, hit: bool) -> tuple[int, int, Markup]:
    word = text[mark.start : mark.end]
    if mark.slot == PARTICLE:
        return mark.start, mark.end, Markup('<b class="particle">{}</b>').format(word)
    span = Markup('<span class="{} {}{}" data-slot="{}">{}</span>')
    written = span.format(mark.role, tone(mark.slot), " hit" * hit, mark.slot, word)
    return mark.start, mark.end, written


def _gaps(example: Example, kept: Sequence[Mark]) -> Iterator[tuple[int, int]]:
    """What an aligned line leaves out between these words, so that it can show them all."""
    text, spans = example.text, [(a.end, b.start) for a, b in pairwise(kept)]
    for start, end in spans:
        room = _ROOM // len(spans)
        if cell_len(text[start:end]) > room:
            reach = room * (end - start) // cell_len(text[start:end]) // 2
            first = max(text.rfind(" ", start, start + reach) + 1, start)
            last = space if (space := text.find(" ", end - reach, end)) >= 0 else end
            for mark in example.marks:  # None may be cut in two.
                first = mark.start if mark.start < first < mark.end else first
                last = mark.end if mark.start < last < mark.end else last
            yield first, last


FILTERS: dict[str, Callable[..., Any]] = {"marked": marked}
