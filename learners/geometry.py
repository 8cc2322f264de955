"""Arrays, rounding, and what a learner's band means."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Two numbers tie when they differ by less than this share of the terms that made them.
TIE = 1e-12
# A point this close to its target, relatively, is drawn as lying on the edge of the band.
ON_MARGIN = 1e-9


@dataclass(frozen=True)
class Band:
    """The signed score that a learner asks of a point, for each class.

    - `target`: a fixed score.
    - `confidence` and `relative`: that number times ‖Fᵀx‖^`power`, F being the trace's factor.
    - `gap`: none; the picture shows the gap to the nearest point.
    - `dual`: a fixed score, in a model that is a weighted sum of points, each at most `cap`.
    - `fit`: a fixed score, to be met exactly. Too much is a loss too, so no point is special.
    """

    kind: Literal["target", "confidence", "relative", "gap", "dual", "fit"]
    negative: float = 0.0
    positive: float = 0.0
    power: int = 0
    cap: float | None = None

    @property
    def is_drawn(self) -> bool:
        """A rule that asks only for the right sign has no band, though it may show its gap."""
        return self.kind == "gap" or self.negative + self.positive > 0


def augment(points: Floats, bias: bool = True) -> Floats:
    """Append the constant feature that carries the bias."""
    return np.column_stack([points, np.full(len(points), float(bias))])


def settle(sums: Floats, magnitudes: Floats) -> Floats:
    """Set to exactly 0 each sum that is only the rounding error of its terms."""
    return np.where(np.abs(sums) <= TIE * magnitudes, 0.0, sums)


class Scorer:
    """Fixed points, laid out to be scored again and again."""

    def __init__(self, points: Floats, held_bias: float = 0.0) -> None:
        self.x = np.ones((points.shape[1] + 1, len(points)))
        self.x[:-1] = points.T
        self.reach = np.abs(self.x).max(axis=1, initial=0)
        self.held = np.zeros(len(self.x))
        self.held[-1] = held_bias

    def __call__(self, weights: Floats) -> Floats:
        """The score of each point under each row of weights: (…, n)."""
        w = weights + self.held
        scores = w @ self.x
        # Ties are rare, and ruling them out is much quicker than settling every score.
        near = TIE * (np.abs(w) @ self.reach).max(initial=0)
        if np.count_nonzero(scores > near) + np.count_nonzero(scores < -near) == scores.size:
            return scores
        return settle(scores, np.abs(w) @ np.abs(self.x))


def settled_scores(w: Floats, points: Floats) -> Floats:
    return Scorer(points)(w)


def squared_length(x: Floats) -> float:
    """‖x‖² of one augmented sample; in the plane, plain floats are quicker than `x @ x`."""
    if len(x) != 3:
        return float(x.dot(x))
    x1, x2, one = x.tolist()
    return float(x1 * x1 + x2 * x2 + one * one)
