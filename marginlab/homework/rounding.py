"""What a rounded number can stand for.

Whoever writes 0.33 for 1/3 may go on with either, or with 0.333. So a number is carried as the
range between what is written and what it was rounded from. An exact number has no width.
"""

from collections.abc import Iterable
from typing import NamedTuple

from marginlab.homework.written import Written

FINE, COARSE = 0.01, 0.1  # the last place that is asked for, and one too few
EXACT = 1e-9
ON_PAPER = 0.0005  # a number may have been rounded to three places on the way


class Range(NamedTuple):
    value: float  # as it is written, or as it comes out of the numbers that are written
    low: float
    high: float

    def widened(self, below: float, above: float) -> "Range":
        return Range(self.value, self.low - below, self.high + above)


def exactly(value: float) -> Range:
    return Range(value, value, value)


def is_multiple(value: float, unit: float) -> bool:
    return abs(value / unit - round(value / unit)) < 1e-7


def rounded_from(number: Written, unit: float) -> Range:
    """The numbers that give this one when they are rounded or cut off. A fraction is exact."""
    value = number.value
    if number.places is None or not unit:
        return exactly(value)
    half = unit / 2 + ON_PAPER
    cut = unit * (1 - 1e-5) if is_multiple(value, unit) else half
    below, above = (cut if value <= 0 else half), (cut if value >= 0 else half)
    return Range(value, value - below, value + above)


def matched(given: Range, due: Range) -> Range | None:
    """What the student may go on with, if their number can be the one that is due."""
    low, high = max(given.low, due.low), min(given.high, due.high)
    if low > high + EXACT:
        return None
    more = ON_PAPER * (given.low < given.high and high - low + abs(high - given.value) > EXACT)
    return Range(given.value, min(low - more, given.value), max(high + more, given.value))


def joined(*ranges: Range) -> Range:
    """The range that covers them all, with the value of the first."""
    return Range(ranges[0].value, min(r.low for r in ranges), max(r.high for r in ranges))


def leeway(terms: Iterable[tuple[float, Range]]) -> tuple[float, float]:
    """How far below and above its value a sum of factor × number can lie."""
    below = above = 0.0
    for factor, (value, low, high) in terms:
        if factor >= 0:
            below, above = below + factor * (value - low), above + factor * (high - value)
        else:
            below, above = below - factor * (high - value), above - factor * (value - low)
    return below, above


def spread(terms: Iterable[tuple[float, Range]]) -> float:
    """How far from its value such a sum can lie, if each factor may have either sign."""
    return sum(max(leeway([term])) for term in terms)
