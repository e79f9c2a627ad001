"""Let the patterns that a person added, or marked as wrong, overrule the corpus."""

from dataclasses import replace

from lexbuild.check.judge import Judgement
from lexbuild.check.observation import Explanation, Fault
from lexbuild.check.report import Code, Verdict
from lexbuild.clauses.clause import marker
from lexbuild.lexicon import Entry
from lexbuild.lexicon.analysis import ClauseAnalysis
from lexbuild.model.notation import slots_of


def overruled(
    judgement: Judgement, clause: ClauseAnalysis, entry: Entry, ignored: frozenset[Code]
) -> Judgement:
    """The verdict with the most slots decides."""
    fitting = [each for each in entry.verdicts if _shows(clause, each.slots, each.complement)]
    if not fitting:
        return judgement
    slots, _, wrong = max(fitting, key=lambda each: len(slots_of(each.slots)))
    if not wrong:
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


def _shows(clause: ClauseAnalysis, slots: str, complement: str) -> bool:
    """An oblique counts even as an adjunct, which is what the model makes of an unknown one."""
    arguments = {role.dependent.slot for role in clause.roles if role.argument}
    types = {role.dependent.slot: role.type for role in clause.roles}
    wanted = set(slots_of(slots))
    if clause.clause.gapped or complement not in ("", types.get("xcomp")):
        return False
    return arguments <= wanted <= {"subj", *types}
