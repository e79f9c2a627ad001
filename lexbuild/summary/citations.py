"""Write an expression as a dictionary would: *take advantage of*, *eine Rolle spielen*."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from lexbuild.clauses.clause import preposition
from lexbuild.language import Language
from lexbuild.model.frames import Use
from lexbuild.model.notation import Argument
from lexbuild.model.types import PERSON


class Sighting(NamedTuple):
    """An expression's fixed word in one clause."""

    wording: str
    before_verb: bool
    use: Use


def citation(
    verb: str,
    arguments: Sequence[Argument],
    fixed: str,
    seen: Sequence[Sighting],
    language: Language,
) -> str:
    """`fixed` is the slot of its fixed word. An open slot leaves only a preposition."""
    worded = [each for each in seen if each.wording]
    active = [each for each in worded if not each.use.passive] or worded
    ((word, _),) = Counter(each.wording for each in active).most_common(1)
    if language.fixed_order:
        words = [verb]
        for argument in arguments[1:]:
            words += (preposition(fixed), word) if argument.slot == fixed else [opening(argument)]
        return " ".join(filter(None, words))
    # The word stands where it does with an infinitive: "spielt eine Rolle", "eine Rolle spielen".
    untensed = [each for each in active if each.use.tag in ("VB", "VBN")] or active
    if fmean(each.before_verb for each in untensed) > 0.5:
        plain = language.plain(verb)
        pronoun = verb.removesuffix(plain) if verb.endswith(plain) else ""
        return f"{pronoun}{word} {verb.removeprefix(pronoun)}"  # "sich in Bewegung setzen"
    markers = {name: marker for marker, name in language.infinitives.items()}
    others = (preposition(s) or markers.get(f, "") for s, f in arguments if s != fixed)
    return " ".join(filter(None, [verb, word, *others]))


def opening(argument: Argument) -> str:
    """What an English citation says of an open slot."""
    if argument.slot == "iobj":
        return "someone" if argument.filler == PERSON else "something"
    return preposition(argument.slot) or {"INFINITIVE": "to", "CLAUSE": "that"}.get(
        argument.filler, ""
    )
