"""Choose a subcorpus by the documents' metadata."""

from dataclasses import dataclass

from datasette_lexbuild.rendering import Page, Redirect, Visit, refusal
from lexbuild.errors import InputError
from lexbuild.lexicon import Condition, Documents

_MOST_BOXES = 40
_HINTS = 200
_FIELDS = {"from": ">=", "to": "<=", "is": "="}


@dataclass(frozen=True)
class Box:
    value: str
    condition: Condition
    words: int
    ticked: bool


@dataclass(frozen=True)
class Key:
    name: str
    count: int
    """Of its values."""
    ordered: bool
    """Whether they are numbers or dates, which are chosen by their range."""
    boxes: list[Box]
    hints: list[str]
    fields: dict[str, str]


def subcorpus(visit: Visit) -> Page | Redirect:
    if not visit.documents:
        return refusal(visit)
    documents, back = visit.lexicon.documents, visit.get("back") or "lexicon"
    fields = {}
    for name in visit.query:
        field, _, key = name.partition(".")
        if key and field in _FIELDS and (value := visit.get(name)):
            condition = Condition(key, _FIELDS[field], value)
            fields[str(condition)] = condition
    typed = [*visit.links.where, *fields]
    conditions, faults = list[Condition](), dict[str, str]()
    for text in typed:
        try:
            conditions.append(Condition.parse(text))
        except InputError as error:
            faults[text] = str(error)
    fault = next(iter(faults.values()), None)
    try:
        documents.choose(conditions)
    except InputError as error:
        fault = fault or str(error)
    if "apply" in visit.query and not fault:
        where = visit.links.within(*typed).page("").partition("?")[2]
        address = visit.links.back_to(back)
        return Redirect(address + ("&" if "?" in back else "?") * bool(where) + where)
    # What was mistyped stays in its field.
    conditions += (fields[text] for text in faults if text in fields)
    # Each key takes the conditions that its fields can show.
    keys = [_key(documents, name, conditions) for name in keys_by_use(documents)]
    others = [*conditions, *(text for text in faults if text not in fields)]
    wrong = {fields[text].value if text in fields else text for text in faults}
    context = {"keys": keys, "others": others, "wrong": wrong, "back": back, "fault": fault}
    return Page("subcorpus", context, 400 if fault else 200)


def keys_by_use(documents: Documents) -> list[str]:
    """Those that divide the corpus, the coarsest first, and then those of the path, and ids."""
    sizes = dict(documents.keys)
    if "file" in sizes:  # Files of one name count apart.
        sizes["file"] = len(documents.values("file"))
    sizes = {key: size for key, size in sizes.items() if size > 1} or sizes
    each = len(documents.ids)
    return sorted(
        sizes, key=lambda key: (sizes[key] == each, key in ("folder", "file"), sizes[key], key)
    )


def _key(documents: Documents, name: str, conditions: list[Condition]) -> Key:
    def take(test: str, value: str | None = None) -> str:
        for found in conditions:
            if (found.key, found.test) == (name, test) and value in (None, found.value):
                conditions.remove(found)
                return found.value
        return ""

    values, sizes = documents.values(name), documents.sizes
    hints = list(values)
    if all(map(Condition.orders, values)):
        fields = {"from": take(">="), "to": take("<=")}
        return Key(name, len(values), True, [], [hints[0], hints[-1]], fields)
    if len(values) > _MOST_BOXES:
        return Key(name, len(values), False, [], hints[:_HINTS], {"is": take("=")})
    boxes = [
        Box(
            value,
            Condition(name, "=", value),
            sum(sizes.get(d, 0) for d in some),
            bool(take("=", value)),
        )
        for value, some in values.items()
    ]
    return Key(name, len(values), False, boxes, [], {})
