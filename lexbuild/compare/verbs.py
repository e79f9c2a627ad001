"""Two word sketches side by side: what they share, and what sets each apart."""

from collections import Counter
from dataclasses import dataclass, replace

from lexbuild.clauses.clause import slot_order
from lexbuild.compare.lexicons import caveats
from lexbuild.compare.profile import Difference, Profile, differences, distance, prepositions
from lexbuild.compare.statistics import SIGNIFICANT, Contrast, contrasts
from lexbuild.errors import UnknownVerb
from lexbuild.lexicon import LEAST_SHARE, Collocate, Verb
from lexbuild.library import Lexicon

_LEAST_TYPE_SHARE = 0.05
# A word is distinctive if it takes this many times the share that it takes on the other side.
_RATIO = 3
_DIFFERENCES = 6


@dataclass(frozen=True)
class SlotContrast:
    """One slot of both verbs, counting arguments and adjuncts alike."""

    slot: str
    first_count: int
    second_count: int
    types: tuple[Contrast, ...]
    first_words: tuple[Contrast, ...]
    """The words that go with the first verb far more than with the second."""
    shared_words: tuple[Contrast, ...]
    second_words: tuple[Contrast, ...]
    second_slot: str
    """It differs from `slot` where "look at" is set against "listen to"."""


@dataclass(frozen=True)
class VerbComparison:
    first: Verb
    second: Verb
    distance: float
    """From 0, for no evidence of a difference, to 1, for nothing in common."""
    differences: tuple[Difference, ...]
    patterns: tuple[Contrast, ...]
    prepositions: tuple[Contrast, ...]
    """Their slots, argument or adjunct, as shares of each verb's uses. The most unlike first."""
    slots: tuple[SlotContrast, ...]
    caveats: tuple[str, ...]


class MissingVerb(UnknownVerb):
    """One of two lexicons has no entry for a verb."""

    lexicon = ""

    def __str__(self) -> str:
        return super().__str__().replace("The lexicon", self.lexicon, 1)


def compare_verbs(
    lexicon: Lexicon, first: str, second: str, *, slots: int = 8, words: int = 8
) -> VerbComparison:
    """Two verbs of one lexicon, with the `slots` busiest slots and `words` in each list.

    Where one is given with a preposition, that slot comes first, against the other's or its object.
    """
    meant = lexicon.meant(first), lexicon.meant(second)
    one, other = (Profile.of(lexicon[each.verb.lemma]) for each in meant)
    found = _compare(one, other, slots, words, ())
    if not any(each.slot for each in meant):
        return found
    asked = _slot(one, other, meant[0].slot or "obj", meant[1].slot or "obj", words)
    return replace(found, slots=(asked, *(each for each in found.slots if each != asked)))


def compare_across(
    first: Lexicon, second: Lexicon, verb: str, *, slots: int = 8, words: int = 8
) -> VerbComparison:
    """One verb in two lexicons."""
    noted = caveats(first, second)
    try:
        entry = first.entry(verb)
    except UnknownVerb as error:
        raise _missing(first, verb, error.suggestions) from None
    # By lemma, or "found" could be *found* on one side and *find* on the other.
    if not (twin := second[entry.lemma]).count:
        raise _missing(second, entry.lemma, ())
    one, other = Profile.of(entry), Profile.of(twin)
    return _compare(one, other, slots, words, noted)


def _missing(lexicon: Lexicon, verb: str, suggestions: tuple[str, ...]) -> MissingVerb:
    error = MissingVerb(verb, suggestions)
    error.lexicon = str(lexicon.path)
    return error


def _compare(
    first: Profile, second: Profile, slots: int, words: int, noted: tuple[str, ...]
) -> VerbComparison:
    sides = first.entry, second.entry
    real = {pattern.slots for side in sides for pattern in side.main_patterns}
    patterns = contrasts(*(side.pattern_counts for side in sides))
    busy: dict[str, float] = {}
    for side in sides:
        for slot, count in side.fillers.counts("arguments").items():
            if (share := count / side.count) >= LEAST_SHARE:
                busy[slot] = busy.get(slot, 0) + share
    busiest = sorted(busy, key=lambda slot: (-busy[slot], slot))[:slots]
    return VerbComparison(
        first.entry.verb,
        second.entry.verb,
        distance(first, second),
        differences(first, second, _DIFFERENCES),
        tuple(pattern for pattern in patterns if pattern.name in real),
        _prepositions(first, second, slots),
        tuple(_slot(first, second, slot, slot, words) for slot in sorted(busiest, key=slot_order)),
        noted,
    )


def _prepositions(first: Profile, second: Profile, top: int) -> tuple[Contrast, ...]:
    found = [replace(c, name=f"obl:{c.name}") for c in prepositions(first, second)]
    common = [c for c in found if max(c.first_share, c.second_share) >= LEAST_SHARE]
    return tuple(sorted(common, key=lambda c: (-c.log_likelihood, c.name))[:top])


def _slot(first: Profile, second: Profile, slot: str, second_slot: str, top: int) -> SlotContrast:
    sides = (first.entry.fillers, slot), (second.entry.fillers, second_slot)
    types = [Counter(fillers.types(own)) for fillers, own in sides]
    m, n = map(Counter.total, types)
    # The head of a reported clause says nothing of the verb that reports it.
    ours, theirs = (
        {word.word: word for word in fillers.words(own)} if own != "ccomp" else {}
        for fillers, own in sides
    )

    def contrast(word: str) -> Contrast:
        a, b = (side[word].count if word in side else 0 for side in (ours, theirs))
        return Contrast.of(word, a, m, b, n)

    def distinctive(own: dict[str, Collocate], sign: int) -> list[Contrast]:
        found = []
        for word in own.values():
            if word.count > 1:
                c = contrast(word.word)
                more, less = (c.first_share, c.second_share)[::sign]
                if more >= _RATIO * less and (not less or c.log_likelihood >= SIGNIFICANT):
                    found.append(c)
        # A word that the other verb merely has not met yet comes after those that are proven.
        found.sort(key=lambda c: (-own[c.name].log_dice, c.name))
        return sorted(found, key=lambda c: (own[c.name].is_name, c.log_likelihood < SIGNIFICANT))

    left, right = distinctive(ours, 1), distinctive(theirs, -1)
    shared = sorted(
        (ours.keys() & theirs.keys()) - {c.name for c in (*left, *right)},
        key=lambda word: (
            min(ours[word].count, theirs[word].count) < 2,
            ours[word].is_name,
            -min(ours[word].log_dice, theirs[word].log_dice),
            word,
        ),
    )
    common = [
        c for c in contrasts(*types) if max(c.first_share, c.second_share) >= _LEAST_TYPE_SHARE
    ]
    return SlotContrast(
        slot,
        m,
        n,
        tuple(common),
        tuple(left[:top]),
        tuple(map(contrast, shared[:top])),
        tuple(right[:top]),
        second_slot,
    )
