"""How often a verb does something, and how sure a few counts can make us of it."""

from dataclasses import dataclass

from scipy.special import betainc


@dataclass(frozen=True)
class Rate:
    """`count` times in `total`, under a beta prior with the mean `usual`."""

    count: int
    total: int
    usual: float
    strength: float = 2.0
    """How many uses the prior is worth."""

    @property
    def estimate(self) -> float:
        return (self.count + self.strength * self.usual) / (self.total + self.strength)

    def below(self, floor: float) -> float:
        """The posterior probability that the true rate is under `floor`."""
        weight = self.total + self.strength
        return float(betainc(weight * self.estimate, weight * (1 - self.estimate), floor))
