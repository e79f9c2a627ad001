"""Two verbs side by side."""

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Visit
from lexbuild import UnknownVerb
from lexbuild.compare import compare_verbs

_SIDES = ("first", "second")
_SUGGESTED = 8


def compare(visit: Visit) -> Page:
    lexicon = visit.lexicon
    typed = {side: visit.get(side) or "" for side in _SIDES}
    found, unknown = [], {}
    for side, spelling in typed.items():
        try:
            found += [lexicon.meant(spelling).verb] if spelling else []
        except UnknownVerb as error:
            unknown[side] = error
    context = {"typed": typed, "unknown": unknown, "comparison": None, "pairs": []}
    if len(found) == len(_SIDES):
        sides = {
            "comparison": compare_verbs(lexicon, *typed.values()),
            "classes": [lexicon[verb.lemma].classification for verb in found],
            "asked": int(any(lexicon.meant(each).slot for each in typed.values())),
            "palette": Palette.of(lexicon),
        }
        return Page("compare", context | sides)
    if not unknown:
        starts, each = (found, _SUGGESTED) if found else (lexicon.verbs(_SUGGESTED), 1)
        context["pairs"] = [
            (verb.lemma, other.verb)
            for verb in starts
            for other in lexicon[verb.lemma].similar[:each]
        ]
    return Page("compare", context, 404 if unknown else 200)
