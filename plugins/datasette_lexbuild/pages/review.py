"""What needs a look, and how far the dictionary has come."""

from itertools import groupby

from datasette_lexbuild.rendering import Page, Visit, problem
from lexbuild.corrections.applying import review as notes_of
from lexbuild.errors import InputError

_NEXT = 24


def review(visit: Visit) -> Page:
    if visit.editor is None:
        return problem("Read-only", "To review corrections, run “lexbuild serve --edit”.", 403)
    lexicon, fault = visit.lexicon, None
    try:
        notes = notes_of(lexicon.path)
    except InputError as error:
        notes, fault = [], str(error)
    corrected = visit.editor.corrected(lexicon)
    untouched = (v for v in lexicon.verbs(_NEXT + len(corrected)) if v.lemma not in corrected)
    return Page(
        "review",
        {
            "fault": fault,
            "notes": {verb: list(own) for verb, own in groupby(notes, lambda note: note.verb)},
            "begun": [verb for verb, is_done in corrected.items() if not is_done],
            "done": [verb for verb, is_done in corrected.items() if is_done],
            "untouched": list(untouched)[:_NEXT],
        },
    )
