"""Test the words in a clause's subject and object."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from math import log

from lexbuild.check.context import Context, Role
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Word
from lexbuild.lexicon import Entry, Lexicon, Selection
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.estimates import Evidence, smoothed_shares
from lexbuild.model.types import ABSTRACT, ANIMATE, CONCRETE, NOUN, UNTYPED

_SLOT_NAMES = {"subj": "subject", "obj": "object"}
_LEAST_SENSE = 0.05
# A type is out of place under this share of its rate with any verb, and under this rate outright.
_OF_CHANCE, _MOST = 0.15, 0.01
# Types are finer than what verbs select, so a verb must also shun the type's whole realm.
_REALM_OF_CHANCE = 0.25
_WEIGHT = 0.7


def observe(lexicon: Lexicon, context: Context) -> Iterator[Observation]:
    entry, background = context.entry, lexicon.background
    for role in context.roles:
        found, slot = role.dependent, role.dependent.slot
        if slot not in _SLOT_NAMES:
            continue
        word = Word(found.lemma, found.kind)
        likely = {name for name, share in background.types_of(word) if share >= _LEAST_SENSE}
        own, usual = entry.model.type_shares(slot), background.type_shares_in(slot)
        counts, chance = entry.fillers.types(slot), _total(usual, likely)
        evidence = Evidence.against(
            min(_OF_CHANCE * chance, _MOST),
            int(_total(counts, likely)),
            sum(counts.values()),
            min(chance, 0.99),
            TYPE_PRIOR,
        )
        here = lexicon.word_share(
            entry, slot, word, _of_subject(context, own) if slot == "subj" else own
        )
        # A type of the user's own is in no realm, and answers for itself.
        realms = (realm for realm in (ANIMATE, CONCRETE, ABSTRACT) if realm & likely)
        yield Observation(
            Code.WRONG_TYPE,
            slot,
            found.token,
            evidence,
            fit=_WEIGHT * log(here / background.word_share(lexicon.word_count(word))),
            clear=likely.isdisjoint((UNTYPED, NOUN))
            and context.plain_noun(role)
            and all(
                _total(own, realm) < _REALM_OF_CHANCE * _total(usual, realm) for realm in realms
            )
            and not entry.fillers.together(slot, word),
            explain=partial(_explain, entry, role, likely, evidence),
        )


def _total(shares: Mapping[str, float], types: Collection[str]) -> float:
    return sum(shares.get(name, 0) for name in types)


def _of_subject(context: Context, shares: dict[str, float]) -> dict[str, float]:
    """P(type | verb, subject) in a clause like this one: people break things, but things break."""
    frame = context.frame
    if frame.complete and not frame.transitive:
        return shares
    seen = context.entry.fillers.by_type("subj").items()
    counts = {name: c.transitive if frame.transitive else c.intransitive for name, c in seen}
    return smoothed_shares(counts, shares, TYPE_PRIOR)


def _explain(entry: Entry, role: Role, senses: set[str], evidence: Evidence) -> Explanation:
    slot, kinds = role.dependent.slot, " or ".join(sorted(senses))
    counts = entry.fillers.types(slot)
    usual = sorted(counts.keys() - senses, key=lambda t: (t == UNTYPED, -counts[t], t))[:2]
    words = entry.fillers.words(slot, type=usual[0], pronouns=True) if usual else []
    return Explanation(
        f"'{role.dependent.lemma}' is an unlikely {_SLOT_NAMES[slot]} of '{entry.lemma}'",
        f"{kinds} in {times(evidence, _SLOT_NAMES[slot] + 's')}",
        ", ".join(f"{kind} ({counts[kind]:,})" for kind in usual),
        entry.concordance(Selection(slot=slot, word=words[0].word)).best() if words else None,
    )
