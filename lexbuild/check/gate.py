"""Decide whether a body of text passes, as a CI job must."""

from lexbuild.check.report import Counts
from lexbuild.errors import InputError


class TooLittleJudged(InputError):
    """A check that judged nothing, or too little, has neither passed nor failed."""


def passes(counts: Counts, max_rate: float = 0.0, min_coverage: float = 0.0) -> bool:
    """Whether at most `max_rate` of the judged sentences were flagged."""
    if not counts.sentences:
        raise TooLittleJudged("The input holds no text, so nothing was checked.")
    if not counts.judged_clauses:
        cause = (
            "the lexicon says too little of its verbs, or they or all tests are ignored"
            if counts.clauses
            else "no verb was found in it, other than auxiliaries and copulas"
        )
        raise TooLittleJudged(f"No clause of the input could be judged: {cause}.")
    if counts.coverage < min_coverage:
        raise TooLittleJudged(
            f"Only {counts.coverage:.1%} of the sentences could be judged, and {min_coverage:.1%} "
            "must be. Look at the input, or build the lexicon from more text like it."
        )
    return counts.rate <= max_rate
