"""The sentences behind a count."""

from dataclasses import replace

from datasette_lexbuild.rendering import Page, Paging, Visit, problem
from lexbuild.errors import InputError
from lexbuild.store import evidence, sketch
from lexbuild.store.evidence import Selection

_PAGE = 25
_PATTERNS, _TYPES, _WORDS = 15, 8, 25
_ROLES = {"argument": True, "adjunct": False, None: None}
_SORTS = ("structure", "pattern", "variant", "slot")
_NARROWING = ("role", "type", "word")


def concordance(visit: Visit) -> Page:
    store = visit.lexicon.store
    verb = visit.lexicon.verb(visit.verb)
    if not visit.lexicon.build.has_evidence:
        return problem("No sentences", "This is a copy for sharing, which has only counts.", 404)
    if not visit.evidence:
        return problem("No sentences", "You do not have permission to read them.", 403)
    asked = _asked(visit)
    selection = Selection(
        verb.id,
        pattern=asked.get("pattern"),
        variant=asked.get("variant"),
        slot=(slot := asked.get("slot")),
        word=asked.get("word"),
        type=asked.get("type"),
        argument=_ROLES[asked.get("role")],
    )
    structure = None
    if written := asked.get("structure"):
        if (structure := sketch.structure(store, verb, written)) is None:
            return problem("No such structure", f"This lexicon does not list {written}.", 404)
        selection = replace(selection, structure=structure.rank)
    paging = Paging(evidence.count(store, selection), _PAGE, visit.number("page", 1))
    in_order = visit.get("order") == "corpus"
    context = {
        "verb": verb,
        "asked": asked,
        "layout": {
            "order": "corpus" if in_order else None,
            "view": "kwic" if visit.get("view") == "kwic" else None,
        },
        "structure": structure,
        "paging": paging,
        "hits": evidence.hits(store, selection, _PAGE, paging.offset, in_order),
    }
    if slot is None:
        context["patterns"] = sketch.patterns(store, verb, _PATTERNS)
    else:
        argument = selection.argument
        context["roles"] = [
            (role, found.count)
            for role, argument in _ROLES.items()
            for found in sketch.slot_counts(store, verb, argument)
            if found.slot == slot
        ]
        context["types"] = sketch.slot_types(store, verb, slot, argument)[:_TYPES]
        context["words"] = sketch.slot_words(store, verb, slot, argument, selection.type, _WORDS)
    return Page("concordance", context)


def _asked(visit: Visit) -> dict[str, str]:
    asked = {name: value for name in (*_SORTS, *_NARROWING) if (value := visit.get(name))}
    if len(asked.keys() & _SORTS) > 1 or (asked.keys() & _NARROWING and "slot" not in asked):
        raise InputError(
            "Give one of structure, pattern, variant and slot; role, type and word go with slot."
        )
    if asked.get("role") not in _ROLES:
        raise InputError("In the address, role must be argument or adjunct.")
    return asked
