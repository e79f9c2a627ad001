"""Test a preposition that is left without its object."""

from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.check.english.context import EnglishContext
from lexbuild.check.observation import Explanation, Observation, example, lacked, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, Word, preposition
from lexbuild.english.grammar import PARTICLES
from lexbuild.lexicon import Entry, StoredLexicon
from lexbuild.model.estimates import Evidence
from lexbuild.model.frames import COMPLEMENTS

_ALONE_FLOOR = 0.1
_TAKES_INFINITIVES = 0.05


def observe(lexicon: StoredLexicon, context: EnglishContext) -> Iterator[Observation]:
    """Tell a preposition, as in "She spoke with.", from the particle of "She came in."."""
    token = context.at + 1
    word, verb = context.word(token), context.verb.split()[0]
    slot = f"obl:{word}"
    if slot not in lexicon.background.slots or not context.ends_at(token + 1):
        return
    if context.frame.passive or context.role(slot, "obj") or context.may_have_gap:
        return
    # In "I would love to.", an infinitive is left unsaid.
    entry = lexicon[verb]
    elided = entry.frames.evidence(COMPLEMENTS[Complement.INFINITIVE]).rate if word == "to" else 0
    clear = context.plain_statement and elided < _TAKES_INFINITIVES
    phrasal, adverb = lexicon[f"{verb} {word}"].count, Word(word, "adverb")
    if not phrasal and "verbs" in lexicon.options and word in PARTICLES:
        return  # --verbs may have left the phrasal verb out.
    alone, as_adverb = (
        phrasal + entry.fillers.together("advmod", adverb),
        lexicon.word_count(adverb),
    )
    governing = lexicon.background.slots[slot].arguments * lexicon.build.clauses
    usual = 0.02 + 0.9 * as_adverb / (as_adverb + governing + 1)
    evidence = Evidence.against(_ALONE_FLOOR, alone, alone + entry.fillers.count(slot), usual, 2)
    explain = partial(_explain, entry, slot, evidence)
    fit = log(max(evidence.rate, elided) / 0.5)
    fault = lacked(Code.MISSING_ARGUMENT, slot, token, evidence, explain)
    yield Observation(fault.code, evidence, fit, fault if clear else None)


def _explain(entry: Entry, slot: str, evidence: Evidence) -> Explanation:
    word = preposition(slot)
    return Explanation(
        f"'{entry.lemma} {word}' lacks an object",
        f"no object in {times(evidence, f'uses with {word!r}')}",
        f"{entry.lemma} ... {word} something ({entry.fillers.count(slot):,})",
        example(entry, lambda frame: slot in frame.slots),
    )
