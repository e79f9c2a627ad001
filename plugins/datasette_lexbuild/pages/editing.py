"""Do the act that a form posts, and go back to where it was asked for."""

from collections.abc import Callable, Mapping
from functools import partial
from hmac import compare_digest
from urllib.parse import urlencode

from datasette_lexbuild.middleware import TOO_LONG
from datasette_lexbuild.notation import counted
from datasette_lexbuild.pages.query_form import listed
from datasette_lexbuild.rendering import Page, Redirect, Visit, problem
from lexbuild.corrections.acts import Block, Worksheet
from lexbuild.corrections.editor import Outdated
from lexbuild.errors import InputError, LexbuildError, UnknownVerb

_TYPED = ("name", "definition", "words", "text", "reword", "reading", "phrase", "example")
"""The fields that a person writes, which a refusal shows again so that nothing is lost."""


class Form:
    def __init__(self, fields: Mapping[str, str]) -> None:
        self._fields = fields
        self.taught: int | None = None
        """The sense to which lines were moved."""

    def __getitem__(self, name: str) -> str:
        return " ".join(self._fields.get(name, "").split())

    def number(self, name: str) -> int | None:
        return int(self[name]) if self[name].isdecimal() and len(self[name]) < 9 else None

    def sense(self, name: str = "sense") -> int:
        if (number := self.number(name)) is None:
            raise InputError("Choose a sense.")
        return number

    def lines(self) -> dict[int, str]:
        """The sentences of the ticked lines, by their places on the page."""
        places = (name.removeprefix("line-") for name in self._fields)
        found = {int(at): self[f"line-{at}"] for at in places if at.isdecimal() and len(at) < 9}
        if not found:
            raise InputError("No line is ticked.")
        return found

    def part(self, sheet: Worksheet) -> tuple[Block, str] | None:
        """The structure, expression or sense that it names, and what to call that."""
        if self["pattern"]:
            return sheet.structure(self["pattern"]), f"the pattern “{self['pattern']}”"
        if self["text"]:
            return sheet.expression(self["text"]), f"“{self['text']}”"
        if self.number("sense"):
            return sheet.sense(self.sense()), f"sense {self.sense()}"
        return None

    def named_part(self, sheet: Worksheet) -> tuple[Block, str]:
        if (found := self.part(sheet)) is None:
            raise InputError("Type the expression or the pattern first.")
        return found

    def values(self) -> dict[str, str | list[str]]:
        """Those of the keys that it has fields for."""
        keys = ("name", "definition", "reword", "reading", "phrase")
        found: dict[str, str | list[str]] = {key: self[key] for key in keys if key in self._fields}
        if "words" in self._fields:
            found["words"] = listed(self["words"], fold=False)
        return found


def edit(visit: Visit) -> Page | Redirect:
    editor, form = visit.editor, Form(visit.posted or {})
    if editor is None:
        return problem("Read-only", "To correct entries, run “lexbuild serve --edit”.", 403)
    if visit.posted is None:
        return Redirect(visit.links.verb(visit.verb))
    back = form["back"] or visit.links.verb(visit.verb).partition("/-/")[2]
    try:
        if not compare_digest(form["token"].encode(), visit.token.encode()):
            cause = "The form is not from this server, or the server has been restarted since."
            return _refusal(visit, form, back, cause, 403)
        if TOO_LONG in visit.posted:
            raise InputError("That is too much text for one correction.")
        if form["act"] == "undo":
            editor.undo(visit.verb, form["version"])
        elif form["act"] == "apply":
            editor.apply(visit.verb)
        elif form["act"] in _ACTS:
            editor.act(visit.verb, form["version"], partial(_ACTS[form["act"]], form))
        else:
            raise InputError("The form names no act.")
    except UnknownVerb:
        raise
    except (LexbuildError, OSError) as error:
        is_mistake = isinstance(error, InputError) and not isinstance(error, Outdated)
        return _refusal(visit, form, back, str(error), 400 if is_mistake else 409)
    return Redirect(visit.links.back_to(_place(form, back)))


def _place(form: Form, back: str) -> str:
    """Where the page is to open. Its Undo learns of that from `focus`, and comes back there too."""
    address, _, anchor = back.partition("#")
    query: dict[str, object] = {}
    if form.taught:
        at = form.number("at") if form["at"] else min(form.lines())
        query, anchor = {"unsure": form.taught, "at": at or 0}, "unsure"
    elif form["act"] == "pick":
        anchor = f"line-{min(form.lines())}"
    if not anchor:
        return address
    query["focus"] = f"line-{query['at']}" if form.taught else anchor
    return f"{address}{'&' if '?' in address else '?'}{urlencode(query)}#{anchor}"


def _refusal(visit: Visit, form: Form, back: str, cause: str, status: int) -> Page:
    typed = {name: form[name][:2000] for name in _TYPED if form[name]}
    context = {"cause": cause, "typed": typed, "back": visit.links.back_to(back)}
    return Page("not_saved", context, status)


def _describe(form: Form, sheet: Worksheet) -> str:
    block, name = form.named_part(sheet)
    sheet.describe(block, **form.values())
    if form["example"]:
        sheet.add_example(form["example"], block)
    if form["under"]:
        sheet.file_expression(form["text"], form.sense("under"))
    return f"Saved {name}."


def _add(form: Form, sheet: Worksheet) -> str:
    """An expression or a structure. One that was hidden is shown again."""
    block, name = form.named_part(sheet)
    given = {key: value for key, value in form.values().items() if value}
    sheet.describe(block, hide=False, wrong=False, **given)
    return f"Listed {name}."


def _hide(form: Form, sheet: Worksheet) -> str:
    block, name = form.named_part(sheet)
    sheet.describe(block, hide=True)
    return f"Hid {name}."


def _mark_wrong(form: Form, sheet: Worksheet) -> str:
    block, name = form.named_part(sheet)
    sheet.describe(block, wrong=True)
    return f"Marked {name} as wrong, so that check flags it."


def _add_sense(form: Form, sheet: Worksheet) -> str:
    if not (form["words"] or form["example"]):
        raise InputError(
            "A new sense needs some words or a sentence, by which to find its clauses."
        )
    number = sheet.add_sense(**form.values())
    if form["example"]:
        sheet.add_example(form["example"], sheet.sense(number))
    return f"Added sense {number}."


def _join(form: Form, sheet: Worksheet) -> str:
    if form["pattern"]:
        if not form["into"]:
            raise InputError("Choose a pattern.")
        sheet.join_structures(form["into"], form["pattern"])
        return f"Joined the pattern “{form['pattern']}” to “{form['into']}”."
    sheet.join_senses(form.sense("into"), form.sense())
    return f"Joined sense {form.sense()} to sense {form.sense('into')}."


def _discard(form: Form, sheet: Worksheet) -> str:
    sheet.discard_sense(form.sense())
    return f"Discarded sense {form.sense()}. Its clauses went to the others."


def _move(form: Form, sheet: Worksheet) -> str:
    """To a sense or, if a name is typed, to a new one."""
    lines = form.lines()
    if form["name"] and form.number("to"):
        raise InputError("Choose a sense or name a new one, but not both.")
    is_new = form["name"] or form["to"] == "new"
    form.taught = sheet.add_sense(name=form["name"]) if is_new else form.sense("to")
    sheet.move(lines.values(), form.taught)
    return f"Moved {counted(len(lines), 'line')} to sense {form.taught}."


def _sort(form: Form, sheet: Worksheet) -> str:
    """Each line to the sense that is chosen beside it."""
    chosen = {line: n for at, line in form.lines().items() if (n := form.number(f"to-{at}"))}
    if not chosen:
        raise InputError("Choose a sense for one line or more.")
    for line, number in chosen.items():
        sheet.move([line], number)
    form.taught = form.sense()
    return f"Sorted {counted(len(chosen), 'line')}."


def _pick(form: Form, sheet: Worksheet) -> str:
    """As examples of what the concordance shows, or else each of its own sense."""
    part, lines = form.part(sheet), form.lines()
    for at, line in lines.items():
        sheet.add_example(line, part[0] if part else sheet.sense(form.number(f"sense-{at}") or 1))
    return f"Picked {counted(len(lines), 'example')}{f' for {part[1]}' if part else ''}."


def _drop(form: Form, sheet: Worksheet) -> str:
    block, name = form.named_part(sheet)
    sheet.remove_example(form["sentence"], block)
    return f"Took an example from {name}."


def _done(is_done: bool, _: Form, sheet: Worksheet) -> str:
    sheet.mark_done(is_done)
    return "Marked as done." if is_done else "No longer marked as done."


_ACTS: dict[str, Callable[[Form, Worksheet], str]] = {
    "describe": _describe,
    "add": _add,
    "hide": _hide,
    "wrong": _mark_wrong,
    "add-sense": _add_sense,
    "join": _join,
    "discard": _discard,
    "move": _move,
    "sort": _sort,
    "pick": _pick,
    "drop": _drop,
    "done": partial(_done, True),
    "reopen": partial(_done, False),
}
