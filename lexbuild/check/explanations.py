"""Say why a clause's frame is doubted, and what the corpus does instead."""

from collections import Counter

from lexbuild.check.edits import Proposal
from lexbuild.check.observation import ATTESTED, Explanation, example, times
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, marker, slot_order
from lexbuild.lexicon import Entry
from lexbuild.model.frames import Frame, Trait

_WORTH_SHOWING = 0.05

_MESSAGES = {
    Code.IMPOSSIBLE_PASSIVE: "'{verb}' is not used in the passive",
    Code.MISSING_ARGUMENT: "'{verb}' lacks an argument",
}
_SLOT_WORDS = {"obj": "something", "iobj": "someone", "obl": "something", "advmod": "somehow"}
_COMPLEMENT_WORDS = {
    Complement.THAT: "that ...",
    Complement.FINITE: "that ...",
    Complement.QUESTION: "whether ...",
    Complement.QUOTATION: '"..."',
    Complement.GERUND: "doing",
    Complement.PREDICATIVE: "(to be) so",
}


def of_slip(entry: Entry, proposal: Proposal) -> Explanation:
    verb, written, meant = entry.lemma, proposal.written, proposal.meant
    total = entry.frames.total
    message = f"write '{verb} {meant.words}', not '{verb} {written.words}'"
    return Explanation(
        _MESSAGES.get(proposal.code, message).replace("{verb}", verb),
        f"'{verb} {written.words}' in {written.clauses:,.0f} of {total:,} uses",
        f"{verb} {meant.words} ({meant.clauses:,.0f})",
        example(entry, lambda frame: meant.slot in frame.slots and not frame.passive),
    )


def of_trait(entry: Entry, trait: Trait, code: Code) -> Explanation:
    verb = entry.lemma
    message = _MESSAGES.get(code, f"'{verb}' does not take {trait.name}").replace("{verb}", verb)
    written = Counter[str]()
    for frame, count in entry.frames.counts.items():
        if not frame.passive and not trait.has(frame):
            written[_write(verb, frame)] += count
    least = max(_WORTH_SHOWING * written.total(), ATTESTED)
    usual = {words: count for words, count in written.most_common(3) if count >= least}
    first = next(iter(usual), "")
    return Explanation(
        message,
        f"{trait.name} in {times(entry.frames.evidence(trait), trait.chances)}",
        ", ".join(f"{words} ({count:,})" for words, count in usual.items()),
        example(entry, lambda frame: not frame.passive and _write(verb, frame) == first),
    )


def _write(verb: str, frame: Frame) -> str:
    """As a learner's dictionary would: "accuse something of something"."""
    words = [verb]
    for slot in sorted(frame.slots, key=slot_order):
        filler = _SLOT_WORDS.get(slot.partition(":")[0])
        words += filter(
            None, [marker(slot), filler or _COMPLEMENT_WORDS.get(frame.complement, "to do")]
        )
    return " ".join(words) if frame.slots else f"{verb} [subject only]"
