"""Put an English verb into another form, spelt as the corpus spells it."""

from lexbuild.check.context import Context
from lexbuild.check.doubt import Edit
from lexbuild.lexicon import Entry


def gerund(entry: Entry) -> str | None:
    return _form(entry, "ing")


def _form(entry: Entry, ending: str) -> str | None:
    base = entry.lemma.split()[0]
    return next((form for form in entry.forms if form.endswith(ending) and form != base), None)


def made_active(context: Context) -> Edit | None:
    """As "arrived" for "was arrived", or "had come" for "was come"."""
    at, helper, participle = context.at, context.word(context.at - 1), context.word(context.at)
    base = context.verb.split()[0]
    past = participle if participle.endswith("ed") else f"had {participle}"
    forms = {
        **dict.fromkeys(["was", "were"], past),
        **dict.fromkeys(["am", "are", "be"], base),
        "is": _form(context.entry, "s"),
        "been": participle,
    }
    return Edit(at - 1, at + 1, text) if (text := forms.get(helper)) else None


def made_passive(context: Context) -> Edit | None:
    """As "is located" for "locates". Irregular participles cannot be told from past tenses."""
    subject, written = context.role("subj"), context.word(context.at)
    participle = written if written.endswith("ed") else _form(context.entry, "ed")
    if not (subject and participle) or context.tree.child(context.at, ("aux",)) is not None:
        return None
    plural = "Number=Plur" in context.tokens[subject.dependent.token].feats
    helper = {"VBZ": "is", "VBP": "are", "VBD": "were" if plural else "was"}.get(context.clause.tag)
    return Edit(context.at, context.at + 1, f"{helper} {participle}") if helper else None
