"""Print a verb's class, alternations and similar verbs."""

from collections.abc import Sequence

from rich.text import Text

from lexbuild.cli.output import console, heading, marked, plain, print_table, show
from lexbuild.lexicon import Alternation, Classification, FeatureValue, Roles, SimilarVerb

_MOST_MEANS = 6
_LEAST_DESCRIPTION = 24


def class_line(found: Classification | None) -> Text:
    if found is None:
        return Text()
    listed = f"; listed as {found.listed}" if found.listed else ""
    if found.likeliest is None or found.probability is None:
        return Text.assemble(plain(found.label), plain(f" (too little evidence){listed}", "dim"))
    leaning = "" if found.label == found.likeliest else f"likeliest {found.likeliest}, "
    note = f" ({leaning}probability {found.probability:.2f}){listed}"
    return Text.assemble(plain(found.label), plain(note, "dim"))


def roles_line(verb: str, found: Sequence[Roles]) -> Text:
    def write(each: Roles) -> Text:
        senses = f" in sense {', '.join(map(str, each.senses))}" if each.senses else ""
        return Text.assemble(plain(f"{verb}({', '.join(each.roles)})"), (senses, "dim"))

    return Text("; ").join(map(write, found))


def print_class(found: Classification | None) -> None:
    if found is None or found.likeliest is None:
        return
    heading("Class")
    show(class_line(found))
    names = found.classes[:_MOST_MEANS]
    means = sum(2 + max(4, *map(len, _folded(name).split("\n"))) for name in names)
    if console().width < len("+ high    this") + _LEAST_DESCRIPTION + means:
        names = [found.likeliest]
    print_table(
        ["", "share of", ">this\nverb", *(">" + _folded(name) for name in names)],
        [_feature_row(feature, names) for feature in found.explanation],
    )
    show(
        plain(
            f"+ speaks for {found.likeliest}, by being high or low. Each class shows its mean.",
            "dim",
        )
    )


def _folded(name: str) -> str:
    return plain(name).plain.replace("-", "-\n")


def _feature_row(feature: FeatureValue, names: Sequence[str]) -> list[Text | str]:
    label = f" ({feature.name})" if feature.name.isupper() else ""
    return [
        f"+ {feature.direction or ''}".strip() if feature.weight else "",
        feature.description + label,
        plain(_share(feature.value), "bold"),
        *(_share(feature.means.get(name)) for name in names),
    ]


def _share(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.1%}" if 0.0005 <= value < 0.0095 else f"{value:.0%}"


def print_alternations(found: Sequence[Alternation]) -> None:
    if not found:
        return
    heading("Alternations")
    rows = [
        (
            plain(alternation.name if number == 0 else "", "bold"),
            variant.slots,
            f"{variant.count:,}",
            marked(variant.example) if variant.example else "",
        )
        for alternation in found
        for number, variant in enumerate(alternation.variants)
    ]
    print_table(["", "", ">", ""], rows)


def print_similar(found: Sequence[SimilarVerb]) -> None:
    if found:
        heading("Similar verbs (cosine)")
        verbs = (Text.assemble(plain(s.verb), (f" {s.similarity:.2f}", "dim")) for s in found)
        show(Text(", ").join(verbs))
