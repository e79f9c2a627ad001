"""Doubt a preposition that has no noun, as in "She spoke with." and "It rose by in May."."""

from collections.abc import Iterator
from functools import partial

from lexbuild.check.context import Context
from lexbuild.check.doubt import ENOUGH, Doubt, Mend, Sign, Way, example
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Word
from lexbuild.english.grammar import PARTICLES
from lexbuild.model.estimates import Evidence
from lexbuild.tagging.slips import Slip
from lexbuild.tokens import ROOT

_ALONE_FLOOR = 0.1
_NO_NOUN = ("ADP", "CCONJ", "SCONJ")
"""No noun phrase begins with one of these."""
_ENDS = (".", ",", ";", "!", "?", ")", "")


def doubts(context: Context) -> Iterator[Doubt]:
    entry = context.lexicon[context.verb.split()[0]]
    for token, seen in bare_prepositions(context):
        if seen.total < ENOUGH:
            continue
        slot, words = f"obl:{context.word(token)}", f"{entry.lemma} {context.word(token)}"
        whole = Way(f"{words} something", entry.fillers.count(slot), 1 - seen.rate)
        yield Doubt(
            Code.MISSING_ARGUMENT,
            slot,
            token,
            f"'{words}' lacks an object",
            Way(f"{words} [nothing]", seen.count, seen.rate),
            [Mend(whole, Sign(token, Slip.LOST_PHRASE))],
            seen.total,
            f"uses with {context.word(token)!r}",
            partial(example, entry, lambda frame, slot=slot: slot in frame.slots),  # type: ignore[misc]
        )


def bare_prepositions(context: Context) -> Iterator[tuple[int, Evidence]]:
    """Each with how often the verb has it as a particle, as in "She came in."."""
    lexicon, verb = context.lexicon, context.verb.split()[0]
    for token in range(context.at + 1, len(context.tokens)):
        word, slot = context.word(token), f"obl:{context.word(token)}"
        if slot not in lexicon.background.slots or not _is_bare(context, token):
            continue
        phrasal, adverb = lexicon[f"{verb} {word}"].count, Word(word, "adverb")
        if not phrasal and "verbs" in lexicon.options and word in PARTICLES:
            continue  # --verbs may have left the phrasal verb out.
        fillers, as_adverb = lexicon[verb].fillers, lexicon.word_count(adverb)
        alone = phrasal + fillers.together("advmod", adverb)
        governing = lexicon.background.slots[slot].arguments * lexicon.build.clauses
        usual = 0.02 + 0.9 * as_adverb / (as_adverb + governing + 1)
        yield token, Evidence.against(_ALONE_FLOOR, alone, alone + fillers.count(slot), usual, 2)


def _is_bare(context: Context, token: int) -> bool:
    """No noun follows it, and no other verb stands between it and this one in the tree."""
    tokens, following = context.tokens, context.word(token + 1)
    if following not in _ENDS and tokens[token + 1].upos not in _NO_NOUN:
        return False
    head = tokens[token].head
    while head != ROOT and tokens[head].upos != "VERB":
        head = tokens[head].head
    return head == context.at
