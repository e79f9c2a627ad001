"""Ask the proofreader, which knows English but no lexicon, whether it shares a doubt."""

from functools import lru_cache
from math import log

from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt, Edit, Mend, Sign, likeliest
from lexbuild.model.noise import LIKELY
from lexbuild.tagging.completion import proofread
from lexbuild.tagging.slips import Slip, Suspicion

_MOST_WORDS = 48
"""It has seen no longer sentence, so it is shown only so much around the verb."""
_NEVER, _CERTAIN = 1e-4, 1 - 1e-4

_read = lru_cache(maxsize=64)(proofread)


class Proofreading:
    """Of the words around one clause."""

    def __init__(self, context: Context) -> None:
        self._context, length = context, len(context.tokens)
        self._start = max(min(context.at - _MOST_WORDS // 2, length - _MOST_WORDS), 0)
        self._end = min(self._start + _MOST_WORDS, length)

    def log_odds(self, doubt: Doubt) -> float:
        """That the clause has any of the slips that the lexicon suspects."""
        chance = min(max(self._of_any(doubt), _NEVER), _CERTAIN)
        return log(chance / (1 - chance))

    def agreed(self, doubt: Doubt) -> Mend | None:
        """The lexicon's own choice of a mend, if the proofreader would make the same edit.

        It must also find nothing wrong in the result.
        """
        mends = (mend for mend in doubt.mends if mend.sign.slip is not Slip.OTHER_VERB)
        best = likeliest(mends)
        if not (best and best.edit and doubt.speaks_for(best)):
            return None
        is_shared = self._chance(best.sign) > LIKELY * self._of_any(doubt)
        return best if is_shared and self._is_sound(best.edit) else None

    def _of_any(self, doubt: Doubt) -> float:
        return sum(map(self._chance, {Sign(*mend.sign[:2]) for mend in doubt.mends}))

    def _chance(self, sign: Sign) -> float:
        if not self._start <= sign.token < self._end:
            return 0.0
        found = self._suspicions()[sign.token - self._start]
        meant = found.prepositions.get(sign.preposition, 0) if sign.preposition else 1
        return found.slips[sign.slip] * meant

    def _is_sound(self, edit: Edit) -> bool:
        """From the verb to the end of the edit."""
        last = edit.start + len(edit.text.split())
        first, last = sorted((min(self._context.at, edit.start), max(self._context.at, last)))
        near = self._suspicions(edit)[max(first - self._start, 0) : last - self._start + 1]
        return sum(sum(word.slips.values()) for word in near) < LIKELY

    def _suspicions(self, edit: Edit | None = None) -> list[Suspicion]:
        return _read(tuple(self._context.spelt(self._start, self._end, edit)))
