"""Weigh the observations of one clause, and the edits that might mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lexbuild.check import explanations, fillers, frames
from lexbuild.check.confirm import Confirmer
from lexbuild.check.context import Context
from lexbuild.check.edits import Editor, Proposal, likeliest_first
from lexbuild.check.english import dangling
from lexbuild.check.english import edits as english_edits
from lexbuild.check.english.context import EnglishContext
from lexbuild.check.observation import ENOUGH, Fault, lacked
from lexbuild.check.report import Code, Verdict
from lexbuild.lexicon import StoredLexicon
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
    lexicon: StoredLexicon
    threshold: float
    ignored: frozenset[Code]
    confirmer: Confirmer | None

    def weigh(self, context: Context) -> Judgement:
        lexicon, uses = self.lexicon, context.entry.count
        of_frame = list(frames.observe(context))
        editor = Editor(lexicon, context)
        tried = [*frames.proposals(editor), *editor.proposals()]
        if isinstance(context, EnglishContext):
            of_frame[:0] = dangling.observe(lexicon, context)
            tried += english_edits.proposals(context, lexicon) if context.frames.total else ()
        of_parts = list(fillers.observe(lexicon, context))
        of_frame, of_parts = (
            [seen for seen in some if seen.code not in self.ignored]
            for some in (of_frame, of_parts)
        )
        proposals = likeliest_first(p for p in tried if p.code not in self.ignored)
        fit = sum(seen.fit for seen in of_frame + of_parts) + (0 if uses else _UNKNOWN_VERB)
        if Code.WRONG_PREPOSITION not in self.ignored:
            fit += fillers.fit_of_prepositions(context)

        faults = []
        if context.surely_a_verb:
            faults = [seen.fault for seen in of_frame + of_parts if seen.fault]
        for token in dict.fromkeys(proposal.token for proposal in proposals):
            faults += self._faults(context, [each for each in proposals if each.token == token])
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

    def _faults(self, context: Context, proposals: Sequence[Proposal]) -> Iterator[Fault]:
        """Of one word, whose `proposals` have the likeliest first."""
        entry, best = context.entry, proposals[0]
        # Rates are of the verb's uses with no gap, and a rare verb may have none.
        can_weigh = not context.clause.gapped and entry.count >= ENOUGH
        edit = best.edit if best.odds >= _WORTH_OFFERING and not context.clause.gapped else None
        if best.trait and context.surely_a_verb and not (self.confirmer and edit and can_weigh):
            evidence = entry.frames.evidence(best.trait)
            explain = partial(explanations.of_trait, entry, best.trait, best.code)
            yield replace(
                lacked(best.code, best.written.slot, best.token, evidence, explain), edit=edit
            )
        weighed = [(p.odds, p) for p in proposals if p.clear and context.surely_a_verb]
        if self.confirmer and can_weigh:
            weighed = [pair for pair in weighed if pair[1].edit is None]
            weighed += self.confirmer.weigh(context, proposals)
        if weighed and can_weigh:
            odds, (_, best) = sum(x for x, _ in weighed), max(weighed, key=lambda pair: pair[0])
            counts = round(best.written.clauses), entry.frames.total
            explain = partial(explanations.of_slip, entry, best)
            slot, confidence = best.written.slot, odds / (1 + odds)
            yield Fault(best.code, slot, best.token, *counts, confidence, explain, best.edit)
