"""Doubt the words in a clause's subject and object."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from lexbuild.check.context import Context
from lexbuild.check.doubt import ENOUGH, Doubt, Mend, Sign, Way
from lexbuild.check.report import Code
from lexbuild.lexicon import Entry, Example, Selection
from lexbuild.lexicon.analysis import Role
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.estimates import Evidence, smoothed_shares
from lexbuild.model.types import ABSTRACT, ANIMATE, CONCRETE, NOUN, UNTYPED
from lexbuild.tagging.slips import Slip

SLOT_NAMES = {"subj": "subject", "obj": "object"}
_LEAST_SENSE = 0.05
# A type is out of place under this share of its rate with any verb, and under this rate outright.
_OF_CHANCE, _MOST = 0.15, 0.01
# Types are finer than what verbs select, so a verb must also shun the type's whole realm.
_REALM_OF_CHANCE = 0.25


def doubts(context: Context) -> Iterator[Doubt]:
    subject, direct = context.role("subj"), context.role("obj")
    for role in filter(None, (subject, direct)):
        yield from _wrong_type(context, role)
    if subject and direct and not context.frame.passive:
        yield _swapped(context, subject, direct)


def share(context: Context, slot: str, role: Role) -> float:
    """P(word | verb, slot) in a clause like this one: people break things, but things break."""
    entry, frame = context.entry, context.frame
    types = entry.model.type_shares(slot)
    if slot == "subj" and (frame.transitive or not frame.complete):
        seen = entry.fillers.by_type(slot).items()
        counts = {name: c.transitive if frame.transitive else c.intransitive for name, c in seen}
        types = smoothed_shares(counts, types, TYPE_PRIOR)
    return context.lexicon.word_share(entry, slot, role.word, types)


def of_types(context: Context, role: Role) -> tuple[set[str], Evidence]:
    """The types that a word may have, and how often its slot has any of them."""
    background, slot = context.lexicon.background, role.dependent.slot
    likely = {name for name, share in background.types_of(role.word) if share >= _LEAST_SENSE}
    counts, chance = (
        context.entry.fillers.types(slot),
        _total(background.type_shares_in(slot), likely),
    )
    floor, seen = min(_OF_CHANCE * chance, _MOST), int(_total(counts, likely))
    return likely, Evidence.against(
        floor, seen, sum(counts.values()), min(chance, 0.99), TYPE_PRIOR
    )


def _wrong_type(context: Context, role: Role) -> Iterator[Doubt]:
    """As in "ate the idea"."""
    entry, background, slot = context.entry, context.lexicon.background, role.dependent.slot
    likely, seen = of_types(context, role)
    is_guess = not (
        context.tree.language.has_dictionary
        or role.word.lemma in background.system.own
        or ":" in role.word.kind
    )
    if not role.word.is_noun or is_guess or likely & {UNTYPED, NOUN} or seen.total < ENOUGH:
        return
    own, usual = entry.model.type_shares(slot), background.type_shares_in(slot)
    # A type of the user's own is in no realm, and answers for itself.
    realms = (realm for realm in (ANIMATE, CONCRETE, ABSTRACT) if realm & likely)
    if any(_total(own, realm) >= _REALM_OF_CHANCE * _total(usual, realm) for realm in realms):
        return
    if not entry.fillers.together(slot, role.word):
        yield Doubt(
            Code.WRONG_TYPE,
            slot,
            role.dependent.token,
            f"'{role.word.lemma}' is an unlikely {SLOT_NAMES[slot]} of '{entry.lemma}'",
            Way(" or ".join(sorted(likely)), seen.count, max(1 - seen.lacking, 1e-6)),
            [Mend(Way("", seen.total, seen.lacking), Sign(role.dependent.token, Slip.OTHER_NOUN))],
            seen.total,
            f"{SLOT_NAMES[slot]}s",
            partial(_example, entry, slot),
            _usual_types(entry, slot),
        )


def _swapped(context: Context, subject: Role, direct: Role) -> Doubt:
    """As in "The plan approved the board"."""
    entry, types = context.entry, context.entry.fillers.by_type("subj")
    written = share(context, "subj", subject) * share(context, "obj", direct)
    meant = share(context, "subj", direct) * share(context, "obj", subject)
    seen = types[subject.type].transitive if subject.type in types else 0
    return Doubt(
        Code.SWAPPED_SLOTS,
        "subj",
        context.at,
        f"the subject and the object of '{entry.lemma}' seem to have changed places",
        Way(subject.type, seen, written),
        [Mend(Way("", entry.count, meant), Sign(context.at, Slip.SWAP))],
        sum(counts.transitive for counts in types.values()),
        "subjects with an object",
        partial(_example, entry, "subj"),
        _usual_types(entry, "subj"),
    )


def _total(shares: Mapping[str, float], types: Collection[str]) -> float:
    return sum(shares.get(name, 0) for name in types)


def _usual_types(entry: Entry, slot: str) -> list[Way]:
    return [Way(name, n, 0) for name, n in entry.fillers.types(slot).items() if name != UNTYPED]


def _example(entry: Entry, slot: str) -> Example | None:
    """With the commonest word of the commonest type."""
    for usual in _usual_types(entry, slot):
        for found in entry.fillers.words(slot, type=usual.words, pronouns=True):
            return entry.concordance(Selection(slot=slot, word=found.word)).best()
    return None
