"""The lexicon's content as tables. Each takes the verbs wanted, or None for all."""

from collections.abc import Iterator, Sequence

from lexbuild.clauses.clause import slot_order
from lexbuild.errors import InputError
from lexbuild.export.formats import Argument, Cell, Table
from lexbuild.lexicon import PUBLISHED_FEATURES, Entry, Lexicon, Structure

_DIGITS = 6


def structures_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every listed structure, with its best example."""

    def rows(entries: Iterator[Entry]) -> Iterator[Sequence[Cell]]:
        for entry in entries:
            for s in entry.structures(None, 1, redundant=True):
                arguments = tuple(Argument(a.slot, a.filler) for a in s.arguments)
                figures = float(f"{s.probability:.{_DIGITS}g}"), s.support, int(s.redundant)
                yield entry.lemma, s.rank, s.structure, arguments, *figures, *_example(s), s.passive

    columns = "verb rank structure arguments probability support redundant example file line"
    return Table((*columns.split(), "passive"), rows(_entries(lexicon, verbs)), lexicon.path)


def expressions_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every expression, with its best example."""
    rows = (
        (entry.lemma, e.rank, e.expression, e.structure, e.support, *_example(e))
        for entry in _entries(lexicon, verbs)
        for e in entry.expressions(None, 1)
    )
    columns = "verb rank expression structure support example file line"
    return Table(tuple(columns.split()), rows, lexicon.path)


def _example(found: Structure) -> tuple[Cell, Cell, Cell]:
    return next(((e.text, e.file, e.line) for e in found.examples), (None, None, None))


def fillers_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every word in every slot."""
    rows = (
        (entry.lemma, slot, c.lemma, c.kind, c.type, filler, c.arguments, c.adjuncts, c.log_dice)
        for entry in _entries(lexicon, verbs)
        for slot in sorted(entry.fillers.counts(), key=slot_order)
        for c, filler in entry.fillers.collocations(slot)
    )
    columns = "verb slot word kind type filler arguments adjuncts log_dice"
    return Table(tuple(columns.split()), rows, lexicon.path)


def classes_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Each verb's class and alternations, and Merlo and Stevenson's five features."""
    if lexicon.catalogue.classifier() is None:
        raise InputError(
            f"{lexicon.path} has no classes. Add them: lexbuild classify --labels FILE --save"
        )

    def row(entry: Entry) -> Sequence[Cell]:
        c = entry.classification
        answer = (c.label, c.likeliest, c.probability, c.listed) if c else (None,) * 4
        found = " ".join(alternation.name for alternation in entry.alternations)
        values = [feature.value for feature in entry.features(PUBLISHED_FEATURES)]
        return entry.lemma, entry.count, *answer, found, *values

    columns = "verb count class likeliest probability listed alternations"
    rows = map(row, _entries(lexicon, verbs))
    return Table((*columns.split(), *PUBLISHED_FEATURES), rows, lexicon.path)


def _entries(lexicon: Lexicon, verbs: Sequence[str] | None) -> Iterator[Entry]:
    """Found before any row is written, so that an unknown verb leaves no half of a table."""
    found = lexicon.verbs() if verbs is None else dict.fromkeys(map(lexicon.verb, verbs))
    return (lexicon[verb.lemma] for verb in found)
