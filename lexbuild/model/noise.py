"""Tell what a verb does from what the parser's errors make it seem to do.

The corpus shows how a trait's true rate is distributed over verbs. That is the prior for any one
verb, and its low end, where the verbs that lack the trait lie, shows how often the parser errs.
"""

from dataclasses import dataclass
from functools import cached_property
from math import exp, log

from lexbuild.model.estimates import Evidence

RARE = 0.01
"""Even by gold trees, a verb lacks what it does less often: one may "sleep a deep sleep"."""

LIKELY = 0.5
"""An entry hides what a verb lacks with this probability. `check` asks for more."""


@dataclass(frozen=True)
class Noise:
    """Of one trait."""

    verbs: tuple[tuple[float, float], ...]
    """Rates, in rising order, each with the share of verbs that have it."""
    misparses: float
    """The rate that the parser's errors can give a verb that lacks the trait."""

    @property
    def floor(self) -> float:
        return self.misparses + RARE

    @cached_property
    def usual(self) -> float:
        return sum(rate * share for rate, share in self.verbs)

    @cached_property
    def _logs(self) -> list[tuple[float, float, float]]:
        return [(log(share), log(rate), log(1 - rate)) for rate, share in self.verbs]

    @cached_property
    def lacking(self) -> float:
        """The share of verbs that lack the trait."""
        return sum(share for rate, share in self.verbs if rate <= self.floor)

    def weigh(self, count: int, total: int, lacking: float | None = None) -> Evidence:
        """P(rate | count) goes as share(rate) * rate^count * (1 - rate)^(total - count).

        `lacking` is the prior that this verb lacks the trait, if it is not that of any verb.
        """
        logs = [prior + count * yes + (total - count) * no for prior, yes, no in self._logs]
        top, floor, usual = max(logs), self.floor, self.lacking
        favour = 1 if lacking is None else lacking / (1 - lacking) * (1 - usual) / usual
        whole = mean = below = 0.0
        for (rate, _), value in zip(self.verbs, logs, strict=True):
            weight = exp(value - top) * (favour if rate <= floor else 1)
            whole += weight
            mean += weight * rate
            below += weight * (rate <= floor)
        return Evidence(count, total, mean / whole, below / whole)
