"""Lists of verbs: all of them, those of a class, or those that show an alternation."""

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Paging, Visit, problem
from lexbuild.lexicon import AlternatingVerb, Member, Verb

_PAGE = 200


def verb_list(visit: Visit) -> Page:
    lexicon, catalogue = visit.lexicon, visit.lexicon.catalogue
    label, alternation = visit.get("class"), visit.get("alternation")
    class_sizes, alternation_sizes = catalogue.class_sizes(), catalogue.alternation_sizes()
    if alternation:
        label, total = None, alternation_sizes.get(alternation, 0)
    else:
        total = class_sizes.get(label, 0) if label else catalogue.verb_count()
    if (label or alternation) and not total:
        sort = f"is of the class “{label}”" if label else f"shows the alternation “{alternation}”"
        return problem("No such verbs", f"No verb of this lexicon {sort}.", 404)
    paging = Paging(total, _PAGE, visit.number("page", 1))
    found: list[AlternatingVerb] | list[Member] | list[Verb]
    if alternation:
        found = catalogue.alternating(alternation, _PAGE, paging.offset)
    elif label:
        found = catalogue.members(label, _PAGE, paging.offset)
    else:
        found = lexicon.verbs(_PAGE, paging.offset)
    palette = Palette.of(lexicon)
    return Page(
        "verbs",
        {
            "label": label,
            "alternation": alternation,
            "found": found,
            "paging": paging,
            "palette": palette,
            "class_sizes": {name: class_sizes[name] for name in palette.in_order(class_sizes)},
            "alternation_sizes": alternation_sizes,
        },
    )
