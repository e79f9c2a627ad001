"""Rank the verbs of two lexicons by how much their use differs."""

from dataclasses import dataclass

from lexbuild.compare.profile import Difference, Profile, differences, distance
from lexbuild.errors import InputError
from lexbuild.library import Lexicon

MIN_COUNT = 30
_DIFFERENCES = 4


@dataclass(frozen=True)
class VerbShift:
    verb: str
    first_count: int
    second_count: int
    distance: float
    differences: tuple[Difference, ...]


@dataclass(frozen=True)
class LexiconComparison:
    compared: int
    """How many verbs were frequent enough in both."""
    verbs: tuple[VerbShift, ...]
    caveats: tuple[str, ...]


def compare_lexicons(
    first: Lexicon, second: Lexicon, *, top: int | None = 20, min_count: int = MIN_COUNT
) -> LexiconComparison:
    """The verbs with `min_count` uses in each lexicon, the most different first."""
    noted = caveats(first, second)
    others = {verb.lemma for verb in second.verbs() if verb.count >= min_count}
    pairs = [
        (Profile.of(first[verb.lemma]), Profile.of(second[verb.lemma]))
        for verb in first.verbs()
        if verb.count >= min_count and verb.lemma in others
    ]
    ranked = sorted(((distance(a, b), a, b) for a, b in pairs), key=lambda row: -row[0])
    shifts = tuple(
        VerbShift(a.entry.lemma, a.entry.count, b.entry.count, far, differences(a, b, _DIFFERENCES))
        for far, a, b in ranked[:top]
    )
    return LexiconComparison(len(pairs), shifts, noted)


def caveats(first: Lexicon, second: Lexicon) -> tuple[str, ...]:
    """What, besides their text, makes two lexicons differ. Two languages are an error."""
    a, b = first.build, second.build
    if a.language != b.language:
        raise InputError(
            f"{first.path} is in the language {a.language!r} and {second.path} in "
            f"{b.language!r}. Compare lexicons of one language."
        )
    causes = []
    if (a.tagger, a.tagger_model) != (b.tagger, b.tagger_model):
        names = (f"{x.tagger} {x.tagger_model}" if x.tagger else "tagged input" for x in (a, b))
        causes.append(f"different taggers ({' and '.join(names)})")
    elif (a.version, a.tagger_fingerprint) != (b.version, b.tagger_fingerprint):
        causes.append("different versions of lexbuild or its tagger")
    if first.own_types != second.own_types:
        causes.append("different --types")
    if a.model == b.model and first.options["max_arguments"] != second.options["max_arguments"]:
        causes.append("different --max-arguments")
    return tuple(
        f"The lexicons were built with {cause}, which may explain some differences."
        for cause in causes
    )
