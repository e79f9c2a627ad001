"""The sentences behind a count."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from datasette_lexbuild.pages import selection as address
from datasette_lexbuild.pages.query_form import mistake
from datasette_lexbuild.rendering import Download, Page, Paging, Redirect, Visit, problem, refusal
from lexbuild.export.formats import Cell, Table
from lexbuild.lexicon import Concordance, Entry, Hit, Mark, Selection, SlotType
from lexbuild.library import Lexicon
from lexbuild.search import Query, QueryError

_PAGE = 25
_PATTERNS, _TYPES, _WORDS = 15, 8, 25
_MOST_LINES = 10_000
"""Of a sample or a download."""
_ORDERS = ("corpus", "before", "after")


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
    part = asked.selection.documents
    with lexicon.in_parts([part] if part else []) as parted:
        return _lines(visit, parted, verb, asked)


def _lines(
    visit: Visit, lexicon: Lexicon, verb: Entry | None, asked: address.Asked
) -> Page | Download:
    typed = visit.get("query") or ""
    try:
        query, fault = Query(lexicon, typed, asked.selection), None
    except QueryError as error:
        query, fault = Query(lexicon, "", asked.selection), mistake(error)
    found = query.counted([lexicon[verb.lemma].verb] if verb else lexicon.verbs())
    total = 0 if fault else found.count()
    size = min(visit.number("sample", 1), _MOST_LINES) if visit.get("sample") else None
    paging = Paging(min(size or total, total), _PAGE, visit.number("page", 1))
    order = visit.get("order") if visit.get("order") in _ORDERS and not size else None
    seed = visit.number("seed", 1)

    def hits(limit: int, offset: int) -> list[Hit]:
        if size and total:
            return found.sample(size, seed)[offset : offset + limit]
        return _ordered(found, order, limit, offset) if total else []

    downloads = 0 < paging.total <= _MOST_LINES
    if visit.get("format") == "csv" and downloads:
        name = f"{verb.lemma if verb else 'concordance'}.csv"
        return Download(name, _table(visit, hits(paging.total, 0)))
    lines = [
        Line(
            hit,
            address.sought(hit, query.selection, asked.structure),
            lexicon.context(hit),
            lexicon.documents.metadata(hit.document) if visit.may_choose else {},
        )
        for hit in hits(_PAGE, paging.offset)
    ]
    context = {
        "verb": verb,
        "asked": asked.parameters | ({"query": typed} if typed else {}),
        "layout": {"order": order, "view": "kwic" if visit.get("view") == "kwic" else None},
        "drawn": {"sample": size, "seed": seed if size else None},
        "structure": asked.structure,
        "sense": asked.sense,
        "fault": fault,
        "notes": query.notes,
        "total": total,
        "paging": paging,
        "lines": lines,
        "downloads": downloads,
        "most_lines": _MOST_LINES,
    }
    facets = _facets(verb, asked.selection) if verb else {}
    return Page("concordance", context | facets, 400 if fault else 200)


def _ordered(found: Concordance, order: str | None, limit: int, offset: int) -> list[Hit]:
    if order == "before":
        return found.sorted_by("before", limit, offset)
    if order == "after":
        return found.sorted_by("after", limit, offset)
    return found.hits(limit, offset, order == "corpus")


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


def _table(visit: Visit, hits: list[Hit]) -> Table:
    documents = visit.lexicon.documents
    own = ("verb", "before", "form", "after", "file", "line")
    keys = [key for key in documents.keys if key != "file"] if visit.may_choose else []

    def rows() -> Iterator[list[Cell]]:
        for hit in hits:
            found, metadata = hit.example, documents.metadata(hit.document)
            text, verb = found.text, found.verb
            parts = (
                text[: verb.start].strip(),
                text[verb.start : verb.end],
                text[verb.end :].strip(),
            )
            file = documents.file_names[found.file]
            yield [hit.verb, *parts, file, found.line, *map(metadata.get, keys)]

    return Table((*own, *(f"document_{key}" if key in own else key for key in keys)), rows())
