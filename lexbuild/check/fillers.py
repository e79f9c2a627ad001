"""Test the words in a clause's subject and object."""

from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.analysis.model import Role
from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.preferences import PRIOR, Preferences
from lexbuild.check.rates import Rate
from lexbuild.check.report import Code
from lexbuild.check.usage import Usage
from lexbuild.induction.types import ANIMATE, NOUN, THING
from lexbuild.store import checking

_SLOT_NAMES = {"subj": "subject", "obj": "object"}
_CONCRETE = frozenset(
    """ARTIFACT BODY_PART BUILDING CLOTHING FOOD LOCATION NATURE PLANT SUBSTANCE VEHICLE""".split()
)
_ABSTRACT = frozenset("ASSET DISEASE EVENT FEELING IDEA MESSAGE MONEY QUALITY STATE TIME".split())
_REALMS = (ANIMATE, _CONCRETE, _ABSTRACT)

_UNTYPED = (THING, NOUN)
_LEAST_SENSE = 0.05
# A type is out of place under this share of its rate with any verb, and under this rate outright.
_OF_CHANCE, _MOST = 0.15, 0.01
# Types are finer than what verbs select, so a verb must also shun the type's whole realm.
_REALM_OF_CHANCE = 0.25
_WEIGHT = 0.7


def observe(usage: Usage, preferences: Preferences, context: Context) -> Iterator[Observation]:
    verb = context.verb
    for role in context.roles:
        found, slot = role.dependent, role.dependent.slot
        if slot not in _SLOT_NAMES:
            continue
        senses = usage.model.word_types(found.lemma, found.kind)
        likely = frozenset(name for name, share in senses.items() if share >= _LEAST_SENSE)
        counts = usage.types(verb, slot)
        prior = _total(preferences.of_similar_verbs(verb, slot), likely)
        count = sum(counts.get(name, 0) for name in likely)
        rate = Rate(count, sum(counts.values()), min(max(prior, 1e-4), 0.99), PRIOR)
        together = usage.together(verb, slot, found.lemma, found.kind)
        yield Observation(
            Code.WRONG_TYPE,
            slot,
            found.token,
            rate,
            floor=min(_OF_CHANCE * _total(preferences.of_any_verb(slot), likely), _MOST),
            fit=_WEIGHT * log(_lift(usage, preferences, context, role, together)),
            clear=not together
            and likely.isdisjoint(_UNTYPED)
            and context.plain_noun(role)
            and _shuns_realms(preferences, verb, slot, likely),
            explain=partial(_explain, usage, verb, role, likely, rate),
        )


def _total(shares: dict[str, float], types: frozenset[str]) -> float:
    return sum(share for name, share in shares.items() if name in types)


def _lift(
    usage: Usage, preferences: Preferences, context: Context, role: Role, together: int
) -> float:
    """P(word | verb, slot) / P(word): by the word's types, then corrected by its own count."""
    found, frame = role.dependent, context.frame
    if found.slot == "subj" and (frame.transitive or not frame.complete):
        shares = preferences.of_subject(context.verb, frame.transitive)
    else:
        shares = preferences.of_verb(context.verb, found.slot)
    lift = sum(
        share * (shares[name] / preferences.anywhere[name] if name in shares else 1)
        for name, share in usage.model.word_types(found.lemma, found.kind).items()
    )
    word = usage.model.word(found.lemma, found.kind)
    chance = word.count / preferences.fillers if word else 0
    return lift * (together + 1) / (usage.in_slot(context.verb, found.slot) * chance * lift + 1)


def _shuns_realms(preferences: Preferences, verb: str, slot: str, types: frozenset[str]) -> bool:
    """A type of the user's own is in no realm, and answers for itself."""
    own, usual = preferences.of_verb(verb, slot), preferences.of_any_verb(slot)
    realms = [realm for realm in _REALMS if realm & types]
    return all(_total(own, realm) < _REALM_OF_CHANCE * _total(usual, realm) for realm in realms)


def _explain(
    usage: Usage,
    verb: str,
    role: Role,
    senses: frozenset[str],
    rate: Rate,
) -> Explanation:
    slot, kinds = role.dependent.slot, " or ".join(sorted(senses))
    counts, own = usage.types(verb, slot), usage.slot(verb, slot)
    usual = sorted(counts.keys() - senses, key=lambda t: (t == THING, -counts[t], t))[:2]
    store = usage.model.store
    return Explanation(
        f"'{role.dependent.lemma}' is an unlikely {_SLOT_NAMES[slot]} of '{verb}'",
        f"{kinds} in {times(rate, _SLOT_NAMES[slot] + 's')}",
        ", ".join(f"{kind} ({counts[kind]:,})" for kind in usual),
        checking.typical_example(store, own.id, usual[0]) if own and usual else None,
    )
