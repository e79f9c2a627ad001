"""Find a verb's expressions: the nouns that go with it far more than their types explain."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Sized
from math import log, sqrt

from lexbuild.clauses.clause import Place, slot_order
from lexbuild.induction.citations import Sighting, citation
from lexbuild.induction.listing import Listing, described
from lexbuild.induction.usage import Usage
from lexbuild.model.notation import Argument
from lexbuild.model.structures import general
from lexbuild.model.types import ANY, TEMPORAL
from lexbuild.model.verb import Filling

_MOST = 30
_LEAST_CLAUSES = 4
# How many times its expected count a noun needs, and the G² of that.
_RATIO, _BEYOND_CHANCE = 4.0, 20.0
# Another slot is part of the expression if this share of its clauses has it, beyond chance.
_USUALLY = 0.25
_BEFORE = (Place.BEFORE, Place.SET_OFF, Place.CONJUNCT)


def list_expressions(usage: Usage, real: set[str], support: int) -> Listing:
    """Strongest first. `real` has the slots of the verb's patterns that are not misparsed."""
    strength = {
        filling: score
        for filling, count in usage.plain_spread.items()
        if count >= max(support, _LEAST_CLAUSES)
        and filling.slot in real
        and _may_be_fixed(filling)
        and (score := _association(usage, filling, count)) >= _BEYOND_CHANCE
    }
    strongest = sorted(strength, key=lambda f: (-strength[f], f.slot, f.word))[:_MOST]
    rank, clauses = {filling: n for n, filling in enumerate(strongest)}, defaultdict(list)
    for number, reading in enumerate(usage.readings) if rank else ():
        if own := [rank[r.filling] for r in reading.roles if r.filling in rank and r.argument]:
            clauses[min(own)].append(number)
    listing, written = Listing([], [None] * len(usage.readings)), set()
    for at, numbers in sorted(clauses.items()):
        arguments, cited = _completed(usage, strongest[at], numbers)
        found = described(usage, arguments, numbers, len(usage.readings), None)
        if found.support >= max(support, _LEAST_CLAUSES) and cited not in written:
            written.add(cited)
            for number in numbers:
                listing.shown[number] = len(listing.structures)
            listing.structures.append(found._replace(expression=cited))
    return listing


def _may_be_fixed(filling: Filling) -> bool:
    if not filling.word.is_noun or not filling.word.is_spelt_out:
        return False
    return filling.slot == "obj" or (filling.slot[:4] == "obl:" and filling.type not in TEMPORAL)


def _association(usage: Usage, filling: Filling, count: int) -> float:
    """G² against what the slot's other words predict, so that "eat an apple" is no expression."""
    model, slot, word = usage.model, filling.slot, filling.word
    others = model.type_shares(slot, without=(filling.type, sqrt(usage.fillings[filling].total)))
    share = model.predicted_share(word, others, usage.frequency(word))
    expected = (
        max(share, model.background.word_share(usage.frequency(word))) * usage.slot_counts[slot]
    )
    return (
        2 * (count * log(count / expected) - count + expected) if count >= _RATIO * expected else 0
    )


def _completed(usage: Usage, fixed: Filling, numbers: Sequence[int]) -> tuple[list[Argument], str]:
    """The expression with the slots that it usually has, whether verb or noun governs them."""
    others: dict[str, list[Filling]] = defaultdict(list)
    sightings = []
    for reading in (usage.readings[number] for number in numbers):
        found: dict[str, Filling] = {}
        for (slot, word, place), (start, _, wording) in zip(
            reading.candidates, reading.spans, strict=True
        ):
            filling = usage.model.filling(slot, word)
            if filling == fixed:
                sightings.append(Sighting(wording, start < reading.start, reading.use))
            elif filling.slot not in (fixed.slot, "advmod", "obl") and place not in _BEFORE:
                found.setdefault(filling.slot, filling)
        for slot, filling in found.items():
            if filling.type not in TEMPORAL:
                others[slot].append(filling)
    usual = [slot for slot in sorted(others) if _is_usual(usage, slot, others[slot], numbers)]
    # The commonest one that may follow: "take part in", not "take part in ... with".
    optional = [slot for slot in usual if slot not in ("subj", "obj", "iobj")]
    kept = {"subj", *usual}.difference(sorted(optional, key=lambda s: -len(others[s]))[1:])
    if 2 * sum("subj" in seen.use.slots for seen in sightings) < len(sightings):  # "há tempo"
        kept.remove("subj")
    arguments = [Argument(slot, _realm(others[slot])) for slot in kept]
    arguments.append(Argument(fixed.slot, fixed.word.lemma))
    arguments.sort(key=lambda a: (slot_order(a.slot)[0], a.slot != fixed.slot))
    language = usage.model.background.system.language
    return arguments, citation(usage.verb, arguments, fixed.slot, sightings, language)


def _is_usual(usage: Usage, slot: str, seen: Sized, clauses: Sized) -> bool:
    rates = usage.model.background.slots.get(slot) if slot.startswith("obl") else None
    chance = 0.0
    if rates:
        elsewhere = (usage.clauses_with[slot] - len(seen)) / (usage.model.count - len(clauses) + 1)
        chance = max(rates.arguments + rates.adjuncts, elsewhere / 2) * len(clauses)
    # Any noun may have an of-phrase, and parsers give few of those to a verb.
    least = _USUALLY * len(clauses) * (1.5 if slot == "obl:of" else 1)
    return len(seen) - chance >= max(least, _LEAST_CLAUSES - 1)


def _realm(fillings: Sequence[Filling]) -> str:
    realms = Counter(general(filling.type) for filling in fillings).most_common(1)
    return realms[0][0] if realms and realms[0][1] >= 0.6 * len(fillings) else ANY
