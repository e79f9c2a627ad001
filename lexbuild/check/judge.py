"""Weigh the observations of one clause, and the edits that might mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from lexbuild.check import fillers, frames, prepositions
from lexbuild.check.confirm import Confirmer
from lexbuild.check.context import Context
from lexbuild.check.edits import Proposal
from lexbuild.check.english import dangling
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.english.edits import EnglishEditor
from lexbuild.check.marking import MarkingEditor
from lexbuild.check.observation import ENOUGH, Explanation, Fault, example
from lexbuild.check.report import Code, Verdict
from lexbuild.lexicon import Entry, Lexicon
from lexbuild.model.noise import LIKELY

_UNKNOWN_VERB = -1.0
# An edit with these odds is no finding by itself, but it mends a fault that is found otherwise.
_WORTH_OFFERING = 0.5


@dataclass(frozen=True)
class Judgement:
    fit: float
    """The log of how much likelier the clause is with its verb than by chance."""
    doubt: float
    """The highest confidence that something in it is wrong."""
    verdict: Verdict
    faults: tuple[Fault, ...] = ()


@dataclass(frozen=True)
class Judge:
    lexicon: Lexicon
    threshold: float
    ignored: frozenset[Code]
    confirmer: Confirmer | None

    def weigh(self, context: Context) -> Judgement:
        lexicon, uses = self.lexicon, context.entry.count
        of_frame = list(frames.observe(context))
        if isinstance(context, EnglishContext):
            of_frame[:0] = dangling.observe(lexicon, context)
            proposals = EnglishEditor(lexicon, context).propose()
        else:
            proposals = MarkingEditor(lexicon, context).propose()
        of_parts = list(fillers.observe(lexicon, context))
        of_frame, of_parts = (
            [seen for seen in some if seen.code not in self.ignored]
            for some in (of_frame, of_parts)
        )
        proposals = [p for p in proposals if p.code not in self.ignored]
        fit = sum(seen.fit for seen in of_frame + of_parts) + (0 if uses else _UNKNOWN_VERB)
        if Code.WRONG_PREPOSITION not in self.ignored:
            fit += prepositions.fit(context)

        faults = []
        if context.surely_a_verb:
            faults = [seen.fault() for seen in of_frame + of_parts if seen.clear]
        faults = self._mended(context, faults, proposals)
        doubt = max((fault.confidence for fault in faults), default=0)
        if doubt >= self.threshold:
            # What fills a frame that is wrong is no second fault.
            sure = [fault for fault in faults if fault.confidence >= self.threshold]
            first = max(
                sure, key=lambda fault: (fault.code != Code.WRONG_TYPE, fault.edit is not None)
            )
            shown = sure if first.code == Code.WRONG_TYPE else [first]
            return Judgement(fit, doubt, Verdict.FLAGGED, tuple(shown))
        if of_frame:
            supported = all(seen.attested for seen in of_frame)
        else:
            supported = bool(of_parts) and uses >= ENOUGH
        return Judgement(
            fit, doubt, Verdict.OK if supported and doubt < LIKELY else Verdict.UNKNOWN
        )

    def _mended(
        self, context: Context, faults: list[Fault], proposals: Sequence[Proposal]
    ) -> list[Fault]:
        """The faults with their edits, and one more for the likeliest edit."""
        offered = [p for p in reversed(proposals) if p.edit and p.odds >= _WORTH_OFFERING]
        edits = {(p.code, p.token): p.edit for p in offered}
        faults = [replace(fault, edit=edits.get((fault.code, fault.token))) for fault in faults]
        if context.entry.count < ENOUGH:
            return faults
        weighed = [(p.odds, p) for p in proposals if p.clear and context.surely_a_verb]
        if self.confirmer:
            weighed = [pair for pair in weighed if pair[1].edit is None]
            weighed += self.confirmer.weigh(context, proposals)
            faults = [fault for fault in faults if fault.edit is None]
        if weighed:
            _, best = max(weighed, key=lambda pair: pair[0])
            odds = sum(odds for odds, p in weighed if p.token == best.token)
            explain = partial(_explain, context.entry, best)
            counts = round(best.written.clauses), context.entry.attachment.total
            slot, confidence = best.written.slot, odds / (1 + odds)
            faults.append(
                Fault(best.code, slot, best.token, *counts, confidence, explain, best.edit)
            )
        return faults


def _explain(entry: Entry, proposal: Proposal) -> Explanation:
    verb, written, meant = entry.lemma, proposal.written, proposal.meant
    total = entry.attachment.total
    message = f"write '{verb} {meant.words}', not '{verb} {written.words}'"
    return Explanation(
        frames.MESSAGES.get(proposal.code, message).replace("{verb}", verb),
        f"'{verb} {written.words}' in {written.clauses:,.0f} of {total:,} uses",
        f"{verb} {meant.words} ({meant.clauses:,.0f})",
        example(entry, lambda frame: meant.slot in frame.slots and not frame.passive),
    )
