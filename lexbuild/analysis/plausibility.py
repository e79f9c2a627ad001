"""Smoothed selectional preferences.

    P(word | verb, slot) = (count + A * sum over types of P(type | verb, slot) * P(word | type))
                           / (fillers of the slot + A)

    plausibility = P(word | verb, slot) / P(word) ** (1 / 3)

The divisor keeps a word from seeming plausible everywhere just because it is common.
"""

from lexbuild.analysis.model import StoredModel
from lexbuild.corpus.passage import clean
from lexbuild.english.lemmas import lemma_of
from lexbuild.english.nouns import OPEN_PRONOUNS, PERSONAL_PRONOUNS
from lexbuild.errors import InputError
from lexbuild.induction.notation import SLOT
from lexbuild.store import parameters, verbs

_BACK_OFF = 300.0
_UNSEEN_COUNT = 0.5
_DISCOUNT = 1 / 3


def plausibility(model: StoredModel, verb: str, slot: str, word: str) -> float:
    """An unknown verb is judged as the average verb would be."""
    if not SLOT.fullmatch(slot):
        raise InputError(
            f"There is no slot {slot!r}. The slots are subj, obj, iobj, obl, obl:PREPOSITION, "
            "ccomp, xcomp and advmod."
        )
    entry = next(iter(verbs.matches(model.store, verb)), None)
    lemma, kind = _identify(model, word)
    known = model.word(lemma, kind)
    uses = (known.count if known else 0) + _UNSEEN_COUNT
    in_slot, usual = model.type_shares(entry, slot), model.type_counts
    by_type = sum(
        in_slot.get(name, min(in_slot.values())) * share * uses / (usual.get(name, 0) + uses)
        for name, share in model.word_types(lemma, kind).items()
    )
    own = model.verb_slot(entry.id, slot) if entry else None
    seen = parameters.collocation(model.store, own.id, known.id) if own and known else None
    count = seen.arguments + seen.adjuncts if seen else 0
    probability = (count + _BACK_OFF * by_type) / (
        (own.arguments + own.adjuncts if own else 0) + _BACK_OFF
    )
    return float(probability / (uses / (sum(usual.values()) + uses)) ** _DISCOUNT)


def _identify(model: StoredModel, typed: str) -> tuple[str, str]:
    """The lemma and kind that a bare word most likely has."""
    word = clean(typed.encode(errors="replace").decode())
    lemma, english = word.lower(), model.types.language == "en"
    kinds = parameters.kinds(model.store, lemma)
    names = [kind for kind in kinds if kind.startswith("name")]
    if english and (lemma in PERSONAL_PRONOUNS or lemma in OPEN_PRONOUNS or "pronoun" in kinds[:1]):
        return lemma, "pronoun"
    if word.istitle() and names:
        return lemma, names[0]
    if "noun" in kinds:
        return lemma, "noun"
    singular = lemma_of(lemma, "NOUN", "Number=Plur") if english else lemma
    if "noun" in parameters.kinds(model.store, singular):
        return singular, "noun"
    return lemma, "adverb" if kinds[:1] == ["adverb"] else "name" if word.istitle() else "noun"
