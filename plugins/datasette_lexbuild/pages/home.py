"""The lexicon's home, and its search."""

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Redirect, Visit, problem

_VERBS = 48
_MEMBERS = 10
_CLASSES = 12
_FILES = 12


def home(visit: Visit) -> Page:
    lexicon, catalogue = visit.lexicon, visit.lexicon.catalogue
    palette = Palette.of(lexicon)
    sizes = catalogue.class_sizes()
    files = lexicon.files if visit.may_read and not lexicon.where else []
    return Page(
        "home",
        {
            "total": catalogue.verb_count(),
            "structures": None if lexicon.where else catalogue.structure_count(),
            "commonest": lexicon.verbs(_VERBS),
            "palette": palette,
            "classes": [
                (label, sizes[label], catalogue.members(label, _MEMBERS))
                for label in palette.in_order(sizes)[:_CLASSES]
            ],
            "class_count": len(sizes),
            "alternations": [
                (name, size, catalogue.alternating(name, _MEMBERS))
                for name, size in catalogue.alternation_sizes().items()
            ],
            "files": files[:_FILES],
            "file_count": len(files),
            "options": lexicon.options,
        },
    )


def missing(visit: Visit) -> Page:
    return problem("No such page", "The lexicon has no page at this address.", 404)


def search(visit: Visit) -> Redirect:
    if not (typed := visit.get("q")):
        return Redirect(visit.links.page("verbs"))
    lemma = visit.lexicon.look_up(typed)[0].verb.lemma
    return Redirect(visit.links.verb(lemma, q=None if typed == lemma else typed))
