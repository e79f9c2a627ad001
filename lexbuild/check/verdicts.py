"""Let the patterns that a person added, or marked as wrong, overrule the corpus."""

from dataclasses import replace

from lexbuild.check.judge import Judgement
from lexbuild.check.observation import Explanation, Fault
from lexbuild.check.report import Code, Verdict
from lexbuild.clauses.clause import marker
from lexbuild.lexicon import Entry
from lexbuild.lexicon.analysis import ClauseAnalysis, verdict_on
from lexbuild.model.notation import slots_of


def overruled(
    judgement: Judgement, clause: ClauseAnalysis, entry: Entry, ignored: frozenset[Code]
) -> Judgement:
    if not (verdict := verdict_on(entry, clause.clause, clause.roles)):
        return judgement
    slots = verdict.slots
    if verdict.structure:
        faults = tuple(fault for fault in judgement.faults if fault.code is Code.WRONG_TYPE)
        return judgement if faults else Judgement(judgement.fit, 0.0, Verdict.OK)
    if Code.UNATTESTED_PATTERN in ignored:
        return judgement
    obliques = [r.dependent for r in clause.roles if marker(r.dependent.slot)]
    slot = next((each.slot for each in obliques if each.slot in slots_of(slots)), "")
    told = Explanation(
        f"{entry.lemma!r} does not take the pattern {slots!r}",
        "the lexicon's corrections mark it as wrong",
        ", ".join(each.structure for each in entry.structures(3, 0)),
        None,
    )
    seen = entry.pattern_counts[slots], entry.frames.total
    fault = Fault(Code.UNATTESTED_PATTERN, slot, clause.clause.token, *seen, 1.0, lambda: told)
    return replace(judgement, doubt=1.0, verdict=Verdict.FLAGGED, faults=(fault,))
