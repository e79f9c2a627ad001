"""The lexicon's home, and its search."""

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Redirect, Visit

_VERBS = 48
_MEMBERS = 10
_CLASSES = 12
_FILES = 12


def home(visit: Visit) -> Page:
    lexicon, catalogue = visit.lexicon, visit.lexicon.catalogue
    palette = Palette.of(lexicon)
    sizes = catalogue.class_sizes()
    files = lexicon.files
    return Page(
        "home",
        {
            "total": catalogue.verb_count(),
            "structures": catalogue.structure_count(),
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


def search(visit: Visit) -> Redirect:
    typed = visit.get("q")
    return Redirect(visit.links.verb(typed[:100]) if typed else visit.links.page("verbs"))
