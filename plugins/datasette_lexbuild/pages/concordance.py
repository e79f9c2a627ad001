"""The sentences behind a count."""

from dataclasses import replace

from datasette_lexbuild.rendering import Page, Paging, Visit, problem
from lexbuild.errors import InputError
from lexbuild.lexicon import Role, Selection, SlotType

_PAGE = 25
_PATTERNS, _TYPES, _WORDS = 15, 8, 25
_ROLES: dict[str | None, Role] = {"argument": "arguments", "adjunct": "adjuncts", None: "total"}
_SORTS = ("structure", "expression", "pattern", "variant", "slot")
_NARROWING = ("role", "type", "word")


def concordance(visit: Visit) -> Page:
    verb = visit.lexicon.entry(visit.verb)
    if not visit.lexicon.build.has_evidence:
        return problem("No sentences", "This is a copy for sharing, which has only counts.", 404)
    if not visit.evidence:
        return problem("No sentences", "You do not have permission to read them.", 403)
    asked = _asked(visit)
    selection = Selection(
        pattern=asked.get("pattern"),
        variant=asked.get("variant"),
        slot=(slot := asked.get("slot")),
        word=asked.get("word"),
        type=asked.get("type"),
        role=_ROLES[asked.get("role")],
    )
    structure, sense = None, None
    if "sense" in asked:
        if (
            sense := next((s for s in verb.senses(0) if str(s.sense) == asked["sense"]), None)
        ) is None:
            return problem("No such sense", "This verb has no sense of that number.", 404)
        selection = replace(selection, sense=sense.sense)
    if written := asked.get("structure"):
        listed = list(sense.structures) if sense else verb.structures(None, 0, redundant=True)
        if (structure := next((s for s in listed if s.structure == written), None)) is None:
            return problem("No such structure", f"This lexicon does not list {written}.", 404)
        selection = replace(selection, structure=structure.rank)
    if cited := asked.get("expression"):
        listed = verb.expressions(None, 0)
        if (structure := next((e for e in listed if e.expression == cited), None)) is None:
            return problem("No such expression", f"This lexicon does not list {cited}.", 404)
        selection = replace(selection, expression=structure.rank)
    lines = verb.concordance(selection)
    paging = Paging(lines.count(), _PAGE, visit.number("page", 1))
    in_order = visit.get("order") == "corpus"
    context = {
        "verb": verb,
        "asked": asked,
        "layout": {
            "order": "corpus" if in_order else None,
            "view": "kwic" if visit.get("view") == "kwic" else None,
        },
        "structure": structure,
        "sense": sense,
        "paging": paging,
        "hits": lines.hits(_PAGE, paging.offset, in_order),
    }
    if slot is None:
        context["patterns"] = verb.patterns[:_PATTERNS]
    else:
        fillers, role = verb.fillers, selection.role
        counts = ((name, fillers.count(slot, each)) for name, each in _ROLES.items())
        context["roles"] = [(name, count) for name, count in counts if count]
        context["types"] = [SlotType(*pair) for pair in fillers.types(slot, role).items()][:_TYPES]
        context["words"] = fillers.words(slot, role, selection.type, pronouns=True)[:_WORDS]
    return Page("concordance", context)


def _asked(visit: Visit) -> dict[str, str]:
    asked = {name: value for name in (*_SORTS, *_NARROWING, "sense") if (value := visit.get(name))}
    if len(asked.keys() & _SORTS) > 1 or (asked.keys() & _NARROWING and "slot" not in asked):
        raise InputError(f"Give one of {', '.join(_SORTS)}. Role, type and word go with slot.")
    if asked.get("role") not in _ROLES:
        raise InputError("In the address, role must be argument or adjunct.")
    return asked
