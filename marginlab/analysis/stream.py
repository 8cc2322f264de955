"""How a learner keeps up with a stream, and what the best line that never moves would have done."""

import numpy as np

from learners import Trace
from learners.curves import MAX_CURVE_STEPS
from learners.geometry import Bools, Floats, Ints
from marginlab.cache import cached
from marginlab.data.clouds import HELD_OUT
from marginlab.data.points import Points
from marginlab.experiment.budget import MOST_STREAM_SCORES

WINDOW = 40  # samples
MOST_POINTS = 2_000  # the search below grows with their square
FEWEST_STEPS = 20  # that are measured
AT_ONCE = 100
SAME_ANGLE = 1e-9


def stream_steps(trace: Trace, last: int) -> Ints:
    """The steps up to `last` at which to measure a run: all, unless that would take too long."""
    terms = 1 if trace.weights is not None else max(1, int(np.count_nonzero(trace.alphas)))
    count = np.clip(MOST_STREAM_SCORES // (terms * HELD_OUT), FEWEST_STEPS, MAX_CURVE_STEPS)
    return np.unique(np.linspace(0, last, count + 1).round().astype(np.int64))


def recent_mistakes(mistakes: Bools) -> Floats:
    """After each step, how many of the last `WINDOW` samples were wrong on arrival.

    >>> recent_mistakes(np.array([True, False, True])).tolist()
    [0.0, 1.0, 1.0, 2.0]
    """
    return np.append(0.0, np.convolve(mistakes, np.ones(WINDOW))[: len(mistakes)])


@cached
def best_fixed_line(points: Points) -> Floats | None:
    """A line with the fewest mistakes that any line makes. None beyond the plane or the limit."""
    if points.dimension != 2 or points.is_multiclass or len(points) > MOST_POINTS:
        return None
    X, y = points.X, points.y
    batches = (X[k : k + AT_ONCE] for k in range(0, len(y), AT_ONCE))
    _, angle = min(best_turn(pivots, X, y) for pivots in batches)
    normal = np.array([-np.sin(angle), np.cos(angle)])
    return min((best_offset(side * normal, X, y) for side in (1, -1)), key=lambda found: found[0])[
        1
    ]


def best_turn(pivots: Floats, X: Floats, y: Floats) -> tuple[int, float]:
    """The fewest mistakes, and the direction, of any line that passes just beside a pivot.

    Every line can slide until it does. As it turns, the points change sides one by one.
    """
    across, up = (X[None] - pivots[:, None]).transpose(2, 0, 1)
    is_pivot = (across == 0) & (up == 0)
    is_left = (up > 0) | ((up == 0) & (across > 0))
    angles = np.arctan2(np.abs(up), np.where(is_left, across, -across))
    is_wrong = (is_left != (y > 0)) & ~is_pivot
    order = angles.argsort(axis=1)
    angles = np.take_along_axis(angles, order, axis=1)
    changes = np.take_along_axis(np.where(is_wrong, -1, 1) * ~is_pivot, order, axis=1)
    wrong = is_wrong.sum(axis=1, keepdims=True) + changes.cumsum(axis=1)
    wrong = np.minimum(wrong, (~is_pivot).sum(axis=1, keepdims=True) - wrong)
    wrong += np.minimum(*((is_pivot & (y == label)).sum(axis=1) for label in (-1, 1)))[:, None]
    gaps = np.diff(angles, append=angles[:, :1] + np.pi)
    wrong[gaps < SAME_ANGLE] = len(y)
    best = np.unravel_index(wrong.argmin(), wrong.shape)
    return int(wrong[best]), float(angles[best] + gaps[best] / 2)


def best_offset(normal: Floats, X: Floats, y: Floats) -> tuple[int, Floats]:
    """The fewest mistakes of a line with this normal, and its weights."""
    levels = np.unique(heights := X @ normal)
    cuts = np.concatenate([levels[:1] - 1, (levels[:-1] + levels[1:]) / 2, levels[-1:] + 1])
    below = [np.searchsorted(np.sort(heights[y == label]), cuts) for label in (1, -1)]
    wrong = below[0] + (y < 0).sum() - below[1]
    return int(wrong.min()), np.append(normal, -cuts[wrong.argmin()])
