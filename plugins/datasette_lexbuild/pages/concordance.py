"""The sentences behind a count."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from datasette_lexbuild.pages import selection as address
from datasette_lexbuild.pages.query_form import mistake
from datasette_lexbuild.rendering import Download, Page, Paging, Redirect, Visit, problem, refusal
from lexbuild.export import formats
from lexbuild.export.formats import Cell, Table
from lexbuild.lexicon import Concordance, Entry, Hit, Mark, Selection, SlotType
from lexbuild.lexicon.concordance import Order
from lexbuild.library import Lexicon
from lexbuild.search import Query, QueryError

_PAGE = 25
_PATTERNS, _TYPES, _WORDS = 15, 8, 25
_MOST_LINES = 10_000
"""Of a sample."""
_UNSURE = 6
_ORDERS: dict[str | None, Order] = {"corpus": "corpus", "before": "before", "after": "after"}


@dataclass(frozen=True)
class Line:
    hit: Hit
    sought: list[Mark]
    around: list[tuple[int, str]]
    metadata: dict[str, str]


def concordance(visit: Visit) -> Page | Redirect | Download:
    lexicon, typed = visit.lexicon, visit.get("query") or ""
    verb = lexicon.entry(visit.verb) if visit.verb else None
    if not visit.evidence or (visit.get("by") and not visit.may_choose):
        return refusal(visit)
    try:
        asked = address.read(visit, verb)
    except address.NotListed as error:
        kind, name = error.args
        whole = "subcorpus" if lexicon.where else "lexicon"
        return problem(f"No such {kind}", f"This {whole} has no {kind} “{name}” here.", 404)
    if not (verb or typed or asked.parameters):
        return Redirect(visit.links.page("constructions"))
    if visit.get("format") == "csv":
        _found(visit, lexicon, verb, asked)  # A mistake must show before the download begins.
        name = f"{verb.lemma if verb else 'concordance'}.csv"
        return Download(name, "text/csv", _csv(visit, verb, asked))
    with _counting(lexicon, asked) as parted:
        return _lines(visit, parted, verb, asked)


def _counting(lexicon: Lexicon, asked: address.Asked) -> AbstractContextManager[Lexicon]:
    part = asked.selection.documents
    return lexicon.in_parts([part] if part else [])


def _found(
    visit: Visit, lexicon: Lexicon, verb: Entry | None, asked: address.Asked
) -> tuple[Query, Concordance]:
    """With `family`, a category of the norms takes in the phrasal verbs, as it does in a plot."""
    query = Query(lexicon, visit.get("query") or "", asked.selection)
    verbs = [lexicon[verb.lemma].verb] if verb else None
    if visit.get("family"):
        return query, query.clauses(verbs)
    return query, query.counted(verbs or lexicon.verbs())


def _drawn(visit: Visit) -> dict[str, int | None]:
    if not visit.get("sample"):
        return {"sample": None, "seed": None}
    return {
        "sample": min(visit.number("sample", 1), _MOST_LINES),
        "seed": visit.number("seed", 0, 0),
    }


def _hits(visit: Visit, found: Concordance, limit: int | None, offset: int) -> Iterator[Hit]:
    size, seed = _drawn(visit).values()
    if size:
        return iter(found.sample(size, seed or 0)[offset:][:limit])
    return found.lines(_ORDERS.get(visit.get("order")), limit, offset)


def _lines(visit: Visit, lexicon: Lexicon, verb: Entry | None, asked: address.Asked) -> Page:
    typed, drawn = visit.get("query") or "", _drawn(visit)
    try:
        query, found = _found(visit, lexicon, verb, asked)
        total, fault = found.count(), None
    except QueryError as error:
        query, total, fault = Query(lexicon, "", asked.selection), 0, mistake(error)
    paging = Paging(min(drawn["sample"] or total, total), _PAGE, visit.number("page", 1))
    lines = [
        Line(
            hit,
            address.sought(hit, query.selection, asked.structure),
            lexicon.context(hit),
            lexicon.documents.metadata(hit.document) if visit.may_choose else {},
        )
        for hit in (_hits(visit, found, _PAGE, paging.offset) if total else ())
    ]
    order = None if drawn["sample"] else _ORDERS.get(visit.get("order"))
    context = {
        "verb": verb,
        "asked": asked.parameters | ({"query": typed} if typed else {}),
        "layout": {"order": order, "view": "kwic" if visit.get("view") == "kwic" else None},
        "drawn": drawn,
        "structure": asked.structure,
        "sense": asked.sense,
        "fault": fault,
        "notes": query.notes,
        "total": total,
        "paging": paging,
        "lines": lines,
        "most_lines": _MOST_LINES,
    }
    context |= _facets(verb, asked.selection) if verb else {}
    return Page("concordance", context | _editing(visit, verb), 400 if fault else 200)


def _editing(visit: Visit, verb: Entry | None) -> dict[str, Any]:
    if not (visit.editor and verb):
        return {"sheet": None, "unsure": None}
    from lexbuild.corrections.unsure import least_sure

    taught = visit.number("unsure", 0, 0)
    return {
        "sheet": visit.editor.sheet(visit.lexicon, verb),
        "all_senses": verb.senses(0),
        "unsure": least_sure(visit.lexicon, verb, taught, _UNSURE) if taught else None,
        "offered_at": visit.number("at", 0, 0),
    }


def _facets(verb: Entry, selection: Selection) -> dict[str, Any]:
    if (slot := selection.slot) is None:
        return {"senses": verb.senses(0), "patterns": verb.patterns[:_PATTERNS]}
    fillers, role = verb.fillers, selection.role
    counts = ((name, fillers.count(slot, each)) for name, each in address.ROLES.items())
    return {
        "roles": [(name, count) for name, count in counts if count],
        "types": [SlotType(*pair) for pair in fillers.types(slot, role).items()][:_TYPES],
        "words": fillers.words(slot, role, selection.type, pronouns=True)[:_WORDS],
    }


def _csv(visit: Visit, verb: Entry | None, asked: address.Asked) -> Iterator[str]:
    """Without the mark at its start, Excel would not read it as UTF-8."""
    documents = visit.lexicon.documents
    own = ("verb", "before", "form", "after", "filler", "sense", "file", "line")
    keys = [key for key in documents.keys if key != "file"] if visit.may_choose else []
    metadata_of = lru_cache(maxsize=1 << 12)(documents.metadata)

    def rows() -> Iterator[list[Cell]]:
        with _counting(visit.lexicon, asked) as lexicon:
            query, found = _found(visit, lexicon, verb, asked)
            for hit in _hits(visit, found, None, 0):
                text, mark = hit.example.text, hit.example.verb
                parts = text[: mark.start], text[mark.start : mark.end], text[mark.end :]
                sought = address.sought(hit, query.selection, asked.structure)
                yield [
                    *(hit.verb, *map(str.strip, parts)),
                    ", ".join(text[each.start : each.end] for each in sought),
                    *(hit.sense, documents.file_names[hit.example.file], hit.example.line),
                    *map(metadata_of(hit.document).get, keys),
                ]

    columns = (*own, *(f"document_{key}" if key in own else key for key in keys))
    return chain("\ufeff", formats.lines(Table(columns, rows()), formats.Format.CSV))
