"""Mark an axis at round numbers."""

from math import ceil, floor, log10


def ticks(most: float, intervals: int) -> list[float]:
    """From 0 to `most` or just beyond, in no more than so many intervals."""
    least = (most or 1) / intervals
    power = 10.0 ** floor(log10(least))
    step = next(power * digit for digit in (1, 2, 2.5, 5, 10) if power * digit >= least * 0.999999)
    return [round(step * n, 9) for n in range(ceil(round((most or 1) / step, 6)) + 1)]
