"""Search by construction: which verbs it attracts."""

from typing import Any

from datasette_lexbuild.notation import slot_name
from datasette_lexbuild.pages.query_form import Form, mistake
from datasette_lexbuild.rendering import Page, Paging, Redirect, Visit
from lexbuild.search import Query, QueryError, attractions, illustrated

_PAGE = 25
_SLOTS = 100
_CORE = ("subj", "obj", "iobj", "ccomp", "xcomp", "advmod", "obl")
_EXAMPLES = {
    "iobj obj": "give her a book",
    "obj obl:into=GERUND": "talk him into leaving",
    "obj obl:from=GERUND": "stop it from falling",
    "obj=way obl:*": "make her way to the door",
    "obj xcomp=ADJECTIVE": "paint it red",
    "ccomp voice=passive": "it is said that …",
}


def constructions(visit: Visit) -> Page | Redirect:
    sent = Form.sent(visit.query) if "slot1" in visit.query else None
    unfinished = [n for n, row in enumerate(sent.rows if sent else (), 1) if row.lacks_slot]
    if sent and not unfinished:
        return Redirect(visit.links.page("constructions", q=str(sent) or None))
    catalogue, typed = visit.lexicon.catalogue, visit.get("q") or ""
    fillers = visit.lexicon.build.has_evidence
    types = sorted({*catalogue.types_in_use(), "PRONOUN", "NAME", "THING"})
    form = sent or Form.of(typed, types)
    slots = {*catalogue.common_slots(_SLOTS), *(row.slot for row in form.rows)}
    context: dict[str, Any] = {
        "typed": typed,
        "form": form,
        "core": [slot for slot in _CORE if slot in slots],
        "obliques": ["obl:*", *sorted(slots - {*_CORE, "", "obl:*"}, key=slot_name)],
        "types": types,
        "labels": sorted({*catalogue.class_sizes(), form.label} - {""}),
        "examples": {
            query: gloss
            for query, gloss in (_EXAMPLES.items() if visit.english else ())
            if fillers or "=" not in query.replace("voice=", "")
        },
        "fault": None,
        "found": None,
    }
    if unfinished:
        fault = f"Choose a slot in row {unfinished[0]}, or clear the rest of that row."
        return Page("constructions", context | {"fault": fault}, 400)
    if not typed:
        return Page("constructions", context)
    try:
        query = Query(visit.lexicon, typed)
    except QueryError as error:
        return Page("constructions", context | {"fault": mistake(error)}, 400)
    dependents = (*query.selection.having, *query.selection.lacking)
    if not fillers and not all(dependent.is_in_pattern for dependent in dependents):
        fault = "This lexicon has no sentences, so it cannot search by filler or among adjuncts."
        return Page("constructions", context | {"fault": fault}, 400)
    return Page("constructions", context | _results(visit, query))


def _results(visit: Visit, query: Query) -> dict[str, Any]:
    ranked = attractions(query)
    order = "count" if visit.get("order") == "count" else None
    if order:
        ranked.sort(key=lambda found: -found.count)
    paging = Paging(len(ranked), _PAGE, visit.number("page", 1))
    shown = ranked[paging.offset :][:_PAGE]
    return {
        "found": [illustrated(query, found) for found in shown] if visit.evidence else shown,
        "total": sum(found.count for found in ranked),
        "strongest": max((abs(found.association) for found in ranked), default=0),
        "notes": query.notes,
        "order": order,
        "paging": paging,
    }
