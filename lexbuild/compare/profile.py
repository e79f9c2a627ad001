"""A verb's use as four distributions, and how far and in what two such profiles differ."""

from collections import Counter
from dataclasses import dataclass

from lexbuild.clauses.clause import Complement, Construction
from lexbuild.compare.statistics import Contrast, cautious_mean, contrasts, dissimilarity
from lexbuild.lexicon import Entry
from lexbuild.model.frames import Use
from lexbuild.model.notation import slots_of

_SLOTS = {"subject": "subj", "object": "obj"}
_CLAUSES: dict[str, str] = {Complement.THAT: "clause", Complement.FINITE: "clause"}
# G² at p = 0.001: a verb has dozens of values that could differ by chance.
_BEYOND_CHANCE = 10.83
_LEAST_GAP = 0.1
_WORDS = 3


@dataclass(frozen=True)
class Difference:
    """One thing that a verb does much more on one side."""

    aspect: str
    """frame, subject, object or preposition."""
    value: str
    """Such as passive, a type, or a preposition."""
    first_share: float
    second_share: float
    words: tuple[str, ...]
    """The commonest fillers, on the side where it is commoner."""
    first_count: int
    second_count: int


@dataclass(frozen=True)
class Profile:
    entry: Entry
    aspects: dict[str, Counter[str]]

    @classmethod
    def of(cls, entry: Entry) -> "Profile":
        frames: Counter[str] = Counter()
        for use, count in entry.uses.items():
            if frame := frame_of(use):
                frames[frame] += count
        counts = entry.fillers.counts().items()
        prepositions = {slot.removeprefix("obl:"): n for slot, n in counts if slot[:4] == "obl:"}
        types = {aspect: Counter(entry.fillers.types(slot)) for aspect, slot in _SLOTS.items()}
        return cls(entry, {"frame": frames, **types, "preposition": Counter(prepositions)})

    def rate(self, aspect: str) -> float:
        """The share of the verb's clauses that show the aspect at all."""
        return min(self.aspects[aspect].total() / (self.entry.count or 1), 1)

    def words(self, aspect: str, value: str) -> tuple[str, ...]:
        if aspect == "frame":
            return ()
        slot, type = (_SLOTS[aspect], value) if aspect in _SLOTS else (f"obl:{value}", None)
        found = self.entry.fillers.words(slot, type=type)
        found.sort(key=lambda word: word.is_name)
        return tuple(word.word for word in found if word.count > 1)[:_WORDS]


def frame_of(use: Use) -> str | None:
    """Voice, objects and complement, which are the parser's findings and not EM's."""
    if use.construction == Construction.ATTRIBUTIVE:
        return "attributive"
    if use.passive:
        return "passive"
    slots = slots_of(use.slots)
    if use.complement:
        complement = _CLAUSES.get(use.complement, use.complement)
        return f"object + {complement}" if "obj" in slots else complement
    if "obj" in slots:
        return "ditransitive" if "iobj" in slots else "transitive"
    return None if use.gapped else "intransitive"


def _weights(first: Profile, second: Profile) -> dict[str, float]:
    """An aspect counts as far as both sides show it: the objects of *arrive* say nothing."""
    return {
        aspect: min(first.rate(aspect), second.rate(aspect))
        for aspect in first.aspects
        if min(first.aspects[aspect].total(), second.aspects[aspect].total()) > 1
    }


def distance(first: Profile, second: Profile) -> float:
    """From 0, for no evidence of a difference, to 1, for nothing in common."""
    return cautious_mean(
        [
            (weight, dissimilarity(first.aspects[aspect], second.aspects[aspect]))
            for aspect, weight in _weights(first, second).items()
        ]
    )


def prepositions(first: Profile, second: Profile) -> list[Contrast]:
    """Each as a share of the verb's uses."""
    ours, theirs = (side.aspects["preposition"] for side in (first, second))
    # "In London and in Paris" is two fillers in one clause.
    m, n = max([first.entry.count, *ours.values()]), max([second.entry.count, *theirs.values()])
    return [Contrast.of(name, ours[name], m, theirs[name], n) for name in ours | theirs]


def differences(first: Profile, second: Profile, top: int) -> tuple[Difference, ...]:
    """The widest gaps that chance does not explain; for each aspect, one each way at most."""
    widest: dict[tuple[str, bool], tuple[float, Contrast]] = {}
    for aspect, weight in _weights(first, second).items():
        found = contrasts(first.aspects[aspect], second.aspects[aspect])
        if aspect == "preposition":
            found, weight = prepositions(first, second), 1
        for c in found:
            gap = weight * abs(c.first_share - c.second_share)
            key = aspect, c.first_share > c.second_share
            wider = key not in widest or gap > widest[key][0]
            if wider and gap >= _LEAST_GAP and c.log_likelihood >= _BEYOND_CHANCE:
                widest[key] = gap, c
    ranked = sorted(widest.items(), key=lambda item: -item[1][0])[:top]
    return tuple(
        Difference(
            aspect,
            c.name,
            c.first_share,
            c.second_share,
            (first if in_first else second).words(aspect, c.name),
            c.first_count,
            c.second_count,
        )
        for (aspect, in_first), (_, c) in ranked
    )
