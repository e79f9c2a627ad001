"""The lexicon's content as tables. Each takes the verbs wanted, or None for all."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from lexbuild.clauses.clause import slot_order
from lexbuild.errors import InputError
from lexbuild.export.formats import Argument, Cell, Table
from lexbuild.lexicon import PUBLISHED_FEATURES, Entry, Example
from lexbuild.library import Lexicon

_DIGITS = 6


def structures_table(
    lexicon: Lexicon, verbs: Sequence[str] | None = None, sense: int | None = None
) -> Table:
    """Every listed structure, or those of one verb's sense, with its best example."""
    if sense is not None:
        with_sense(lexicon, verbs, sense)

    def rows(entries: Iterator[Entry]) -> Iterator[Sequence[Cell]]:
        for entry in entries:
            own = entry.sense(sense, 1).structures if sense else None
            for s in entry.structures(None, 1, redundant=True) if own is None else own:
                arguments = tuple(Argument(a.slot, a.filler) for a in s.arguments)
                figures = float(f"{s.probability:.{_DIGITS}g}"), s.support, int(s.redundant)
                yield (
                    entry.lemma,
                    s.rank,
                    s.structure,
                    arguments,
                    *figures,
                    *_example(s.examples),
                    *(s.passive, s.documents, s.dispersion, s.reading, s.phrase, s.usually),
                )

    columns = "verb rank structure arguments probability support redundant example file line"
    columns += " passive documents dispersion reading phrase usually"
    return Table(tuple(columns.split()), rows(_entries(lexicon, verbs)), lexicon.file)


def expressions_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every expression, with its best example."""
    rows = (
        (
            entry.lemma,
            e.rank,
            e.expression,
            e.structure,
            e.support,
            *_example(e.examples),
            e.documents,
            e.dispersion,
        )
        for entry in _entries(lexicon, verbs)
        for e in entry.expressions(None, 1)
    )
    columns = "verb rank expression structure support example file line documents dispersion"
    return Table(tuple(columns.split()), rows, lexicon.file)


def senses_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every sense of the verbs that have several."""
    rows = (
        (
            *(entry.lemma, s.sense, ", ".join(s.like), s.count, round(s.share, _DIGITS)),
            *(", ".join(s.words), "; ".join(each.structure for each in s.structures)),
            *_example([s.example] if s.example else []),
            s.label,
            s.name,
            "; ".join(each.expression or "" for each in s.expressions),
        )
        for entry in _entries(lexicon, verbs)
        for s in entry.senses(0)
    )
    columns = (
        "verb sense like count share words structures example file line class name expressions"
    )
    return Table(tuple(columns.split()), rows, lexicon.file)


def _example(examples: Sequence[Example]) -> tuple[Cell, Cell, Cell]:
    return next(((e.text, e.file, e.line) for e in examples), (None, None, None))


def fillers_table(
    lexicon: Lexicon, verbs: Sequence[str] | None = None, sense: int | None = None
) -> Table:
    """Every word in every slot. With a `sense` the counts are its own, but logDice the verb's."""
    counts = None if sense is None else with_sense(lexicon, verbs, sense).fillers_in(sense)
    rows = (
        (entry.lemma, slot, c.lemma, c.kind, c.type, filler, own[0], own[1], c.log_dice)
        for entry in _entries(lexicon, verbs)
        for slot in sorted(entry.fillers.counts(), key=slot_order)
        for c, filler in entry.fillers.collocations(slot)
        if (own := [c.arguments, c.adjuncts] if counts is None else counts.get((slot, *c[:2])))
    )
    columns = "verb slot word kind type filler arguments adjuncts log_dice"
    return Table(tuple(columns.split()), rows, lexicon.file)


def classes_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Each verb's class and alternations, and Merlo and Stevenson's features."""
    if lexicon.catalogue.classifier() is None:
        raise InputError(
            f"{lexicon.path} has no classes. Add them: lexbuild classify --labels FILE --save"
        )

    tested = lexicon.language.has_classes
    published = tuple(filter(lexicon.catalogue.features().__contains__, PUBLISHED_FEATURES))

    def row(entry: Entry) -> Sequence[Cell]:
        c = entry.classification
        answer = (c.label, c.likeliest, c.probability, c.listed) if c else (None,) * 4
        found = [" ".join(each.name for each in entry.alternations)] if tested else []
        values = [feature.value for feature in entry.features(published)]
        return entry.lemma, entry.count, *answer, *found, *values, *astuple(entry.spread())

    columns = "verb count class likeliest probability listed" + (" alternations" if tested else "")
    rows = map(row, _entries(lexicon, verbs))
    return Table((*columns.split(), *published, "documents", "dispersion"), rows, lexicon.file)


def with_sense(lexicon: Lexicon, verbs: Sequence[str] | None, sense: int) -> Entry:
    """The one verb that was asked for, if it has this sense."""
    if verbs is None or len(verbs) != 1:
        raise InputError("Senses are numbered within a verb, so give exactly one with --verbs.")
    entry = lexicon.entry(verbs[0])
    entry.sense(sense, 0)  # Refuses one that the verb lacks.
    return entry


def _entries(lexicon: Lexicon, verbs: Sequence[str] | None) -> Iterator[Entry]:
    """Found before any row is written, so that an unknown verb leaves no half of a table."""
    found = lexicon.verbs() if verbs is None else dict.fromkeys(map(lexicon.verb, verbs))
    return (lexicon[verb.lemma] for verb in found)
