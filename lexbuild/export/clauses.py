"""A row for each clause, to be counted or modelled elsewhere."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from lexbuild.export.formats import Argument, Cell, Table
from lexbuild.export.tables import with_sense
from lexbuild.lexicon import Filled, Occurrence, Selection, categorise
from lexbuild.library import Lexicon
from lexbuild.search import Query

_COLUMNS = """file line column start document verb form sense structure expression pattern voice
    construction complement gapped category arguments adjuncts""".split()
_SLOTS = ("subj", "iobj", "obj", "obl")


def clauses_table(
    lexicon: Lexicon,
    verbs: Sequence[str] | None = None,
    sense: int | None = None,
    query: str = "",
) -> Table:
    """In the corpus's order: all clauses, or those of some verbs, of a sense or of a query."""
    if sense is not None:
        with_sense(lexicon, verbs, sense)
    asked = Query(lexicon, query, Selection(sense=sense))
    chosen = None if verbs is None else set(map(lexicon.verb, verbs))
    found = asked.clauses(chosen).occurrences()
    by_name = {verb.lemma for verb in asked.by_name(chosen)}
    keys, metadata = list(lexicon.documents.keys), lru_cache(1)(lexicon.documents.metadata)

    def is_named(found: Filled) -> bool:
        fitting = (d for d in asked.selection.having if d.stands_for(found.slot))
        return any(found.argument or not d.argument for d in fitting)

    def row(o: Occurrence) -> list[Cell]:
        use, arguments = o.use, [d for d in o.dependents if d.argument]
        category = categorise(use, particle=" " in o.verb and o.verb not in by_name)
        voice = "passive" if use.passive else "active" if category else None
        return [
            *(o.file, o.line, o.column, o.start, o.document, o.verb, o.form, o.sense),
            *(o.structure, o.expression, use.slots, voice, use.construction),
            *(use.complement or None, int(use.gapped)),
            (category or "attributive") if lexicon.language.has_classes else None,
            tuple(Argument(d.slot, d.lemma) for d in arguments),
            tuple(Argument(d.slot, d.lemma) for d in o.dependents if not d.argument),
            # Of several obliques, the one that the query names has the columns.
            *_fillers([*filter(is_named, o.dependents), *arguments]),
            o.sentence,
            *map(metadata(o.document).get, keys),
        ]

    fillers = (slot + suffix for slot in _SLOTS for suffix in ("", "_type", "_kind"))
    columns = [*_COLUMNS, *fillers, "obl_slot", "sentence"]
    for key in keys:
        name = key
        while name in columns or (name != key and name in keys):
            name = f"document_{name}"
        columns.append(name)
    return Table(tuple(columns), map(row, found), lexicon.file)


def _fillers(arguments: Sequence[Filled]) -> Iterator[Cell]:
    """The word, type and kind of the first in each slot, and then the name of the oblique."""
    first = {found.slot.partition(":")[0]: found for found in reversed(arguments)}
    for found in map(first.get, _SLOTS):
        yield from (found.lemma, found.type, _kind(found.kind)) if found else (None,) * 3
    yield first["obl"].slot if "obl" in first else None


def _kind(kind: str) -> str:
    return "other" if kind.isupper() else kind.partition(":")[0]
