"""The lexicon's home, and its search."""

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Redirect, Visit
from lexbuild.store import alternations, classes, overview, provenance, verbs

_VERBS = 48
_MEMBERS = 10
_CLASSES = 12
_FILES = 12


def home(visit: Visit) -> Page:
    store = visit.lexicon.store
    palette = Palette.of(store)
    sizes = classes.sizes(store)
    files = provenance.files(store)
    return Page(
        "home",
        {
            "total": verbs.total(store),
            "structures": overview.structure_count(store),
            "commonest": verbs.commonest(store, _VERBS),
            "palette": palette,
            "classes": [
                (label, sizes[label], classes.members(store, label, _MEMBERS))
                for label in palette.in_order(sizes)[:_CLASSES]
            ],
            "class_count": len(sizes),
            "alternations": [
                (name, size, alternations.members(store, name, _MEMBERS))
                for name, size in alternations.sizes(store).items()
            ],
            "files": files[:_FILES],
            "file_count": len(files),
            "options": provenance.options(store),
        },
    )


def search(visit: Visit) -> Redirect:
    typed = visit.get("q")
    return Redirect(visit.links.verb(typed[:100]) if typed else visit.links.page("verbs"))
