"""Let the patterns that a person added, or marked as wrong, overrule the corpus."""

from dataclasses import replace

from lexbuild.check.doubt import Doubt, Fault, Way
from lexbuild.check.judge import Judgement
from lexbuild.check.report import Code, Verdict
from lexbuild.clauses.clause import marker
from lexbuild.lexicon import Entry
from lexbuild.lexicon.analysis import ClauseAnalysis, verdict_on
from lexbuild.model.notation import slots_of

_OF_FILLERS = (Code.WRONG_TYPE, Code.SWAPPED_SLOTS, Code.LEAKED_PLACEHOLDER)


def overruled(
    judgement: Judgement, clause: ClauseAnalysis, entry: Entry, ignored: frozenset[Code]
) -> Judgement:
    if not (verdict := verdict_on(entry, clause.clause, clause.roles)):
        return judgement
    slots = verdict.slots
    if verdict.structure:
        stands = judgement.fault and judgement.fault.doubt.code in _OF_FILLERS
        return judgement if stands else Judgement(judgement.fit, 0.0, Verdict.OK)
    if Code.UNATTESTED_PATTERN in ignored:
        return judgement
    obliques = [r.dependent for r in clause.roles if marker(r.dependent.slot)]
    doubt = Doubt(
        Code.UNATTESTED_PATTERN,
        next((each.slot for each in obliques if each.slot in slots_of(slots)), ""),
        clause.clause.token,
        f"{entry.lemma!r} does not take the pattern {slots!r}",
        Way(slots, entry.pattern_counts[slots], 1),
        (),
        entry.frames.total,
        "uses, and the lexicon's corrections mark it as wrong",
        lambda: None,
        [Way(each.structure, each.support, 1) for each in entry.structures(3, 0)],
    )
    return replace(judgement, doubt=1.0, verdict=Verdict.FLAGGED, fault=Fault(doubt, 1.0))
