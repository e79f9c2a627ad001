"""The lexicon's content as tables. Each takes the verbs wanted, or None for all."""

from collections.abc import Iterator, Sequence

from lexbuild.errors import InputError
from lexbuild.export.formats import Argument, Cell, Table
from lexbuild.lexicon import Lexicon
from lexbuild.store import classes, listings
from lexbuild.store.verbs import Verb

_DIGITS = 6


def structures_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every listed structure, with its best example."""

    def rows(entries: list[Verb]) -> Iterator[Sequence[Cell]]:
        for verb in entries:
            for s in listings.structures(lexicon.store, verb):
                arguments = tuple(Argument(*pair) for pair in zip(s.slots, s.fillers, strict=True))
                figures = float(f"{s.probability:.{_DIGITS}g}"), s.support, s.redundant
                yield verb.lemma, s.rank, s.structure, arguments, *figures, s.text, s.file, s.line

    columns = "verb rank structure arguments probability support redundant example file line"
    return Table(tuple(columns.split()), rows(_entries(lexicon, verbs)), lexicon.store.path)


def fillers_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Every word in every slot."""
    entries = _entries(lexicon, verbs)
    rows = (row for verb in entries for row in listings.fillers(lexicon.store, verb))
    return Table(listings.Filler._fields, rows, lexicon.store.path)


def classes_table(lexicon: Lexicon, verbs: Sequence[str] | None = None) -> Table:
    """Each verb's class and alternations, and Merlo and Stevenson's five features."""
    store = lexicon.store
    if classes.classifier(store) is None:
        raise InputError(
            f"{store.path} has no classes. Add them: lexbuild classify --labels FILE --save"
        )
    features = classes.PUBLISHED_FEATURES

    def row(verb: Verb) -> Sequence[Cell]:
        found = " ".join(listings.alternations(store, verb))
        values = [feature.value for feature in classes.features(store, verb, features)]
        return verb.lemma, verb.count, *listings.answer(store, verb), found, *values

    columns = "verb count class likeliest probability listed alternations"
    return Table((*columns.split(), *features), map(row, _entries(lexicon, verbs)), store.path)


def _entries(lexicon: Lexicon, verbs: Sequence[str] | None) -> list[Verb]:
    """Found before any row is written, so that an unknown verb leaves no half of a table."""
    return lexicon.verbs() if verbs is None else list(dict.fromkeys(map(lexicon.verb, verbs)))
