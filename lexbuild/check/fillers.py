"""Test the words in a clause's subject and object, and score its prepositions."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from math import log

from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, lacked, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Word
from lexbuild.lexicon import Entry, Selection, StoredLexicon
from lexbuild.lexicon.analysis import Role
from lexbuild.model.background import TYPE_PRIOR
from lexbuild.model.estimates import Evidence, smoothed, smoothed_shares
from lexbuild.model.types import ABSTRACT, ANIMATE, CONCRETE, NOUN, TEMPORAL, UNTYPED

_SLOT_NAMES = {"subj": "subject", "obj": "object"}
_LEAST_SENSE = 0.05
# A type is out of place under this share of its rate with any verb, and under this rate outright.
_OF_CHANCE, _MOST = 0.15, 0.01
# Types are finer than what verbs select, so a verb must also shun the type's whole realm.
_REALM_OF_CHANCE = 0.25
# The weights of a word and of a preposition in a clause's score.
_WEIGHT, _WEIGHT_OF_PREPOSITION = 0.7, 0.3
_ARGUMENT_LIKE = 0.2
_PRIOR_CLAUSES = 10


def observe(lexicon: StoredLexicon, context: Context) -> Iterator[Observation]:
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
        clear = (
            likely.isdisjoint((UNTYPED, NOUN))
            and context.plain_noun(role)
            and all(_total(own, each) < _REALM_OF_CHANCE * _total(usual, each) for each in realms)
            and not entry.fillers.together(slot, word)
        )
        explain = partial(_explain, entry, role, likely, evidence)
        fault = lacked(Code.WRONG_TYPE, slot, found.token, evidence, explain)
        fit = _WEIGHT * log(here / background.word_share(lexicon.word_count(word)))
        yield Observation(fault.code, evidence, fit, fault if clear else None)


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


def fit_of_prepositions(context: Context) -> float:
    """How much likelier its prepositions are with this verb than with any, as a weighted log."""
    entry, total = context.entry, 0.0
    for role in context.roles:
        slot, usual = role.dependent.slot, min(entry.frames.usual(role.dependent.slot), 0.5)
        if not (slot.startswith("obl:") and usual and context.is_close(role.dependent)):
            continue
        # "Despite" and "during" go with any verb, and so does a time.
        selected = context.frames.background.slots[slot].arguments > _ARGUMENT_LIKE * usual
        if selected and role.type not in TEMPORAL:
            own = sum(n for name, n in entry.fillers.types(slot).items() if name not in TEMPORAL)
            total += log(
                smoothed(min(own, entry.count), entry.count, usual, _PRIOR_CLAUSES) / usual
            )
    return _WEIGHT_OF_PREPOSITION * total
