"""The score of a voted perceptron: each w has a vote for every step that it survived."""

import numpy as np

from learners.geometry import Floats, Ints, Scorer
from learners.options import Options

BLOCK = 40_000  # predictions held at once; this many stay in the processor's cache


def first_votes(iterates: Floats) -> Ints:
    """The step of each voter's first vote."""
    return np.append(1, np.flatnonzero(np.diff(iterates[1:], axis=0).any(axis=1)) + 2)


def mean_votes(iterates: Floats, steps: Ints, points: Floats, options: Options) -> Floats:
    """(steps, n), for ascending steps. Before the first step, the starting w speaks alone."""
    scores, last = Scorer(points), int(steps.max(initial=0))
    births = first_votes(iterates[: last + 1])
    lives = np.diff(births, append=last + 1)
    voter = np.searchsorted(births, steps, side="right") - 1
    totals, so_far = np.empty((len(steps), len(points))), np.zeros(len(points))
    totals[steps == 0] = options.predicted(scores(iterates[0]))
    size = max(1, BLOCK // max(1, len(points)))
    for first in range(0, len(births) if last else 0, size):
        cast = options.predicted(scores(iterates[births[first : first + size]]))
        sums = so_far + np.cumsum(lives[first : first + size, None] * cast, axis=0)
        here = (voter >= first) & (voter < first + size)
        k, yet_to_cast = voter[here] - first, (births + lives - 1)[voter[here]] - steps[here]
        totals[here], so_far = sums[k] - yet_to_cast[:, None] * cast[k], sums[-1]
    return totals / np.maximum(steps, 1)[:, None]


def votes_on_samples(
    iterates: Floats, X: Floats, order: Ints, options: Options
) -> tuple[Floats, Floats]:
    """The sum of the votes on each step's own sample, before that step and after it."""
    scores, births, so_far = Scorer(X), first_votes(iterates), np.zeros(len(X))
    before, after = np.empty((2, len(order)))
    for birth, life in zip(births, np.diff(births, append=len(iterates)), strict=True):
        cast, span = options.predicted(scores(iterates[birth])), slice(birth - 1, birth - 1 + life)
        before[span] = so_far[order[span]] + np.arange(life) * cast[order[span]]
        after[span] = before[span] + cast[order[span]]
        so_far += life * cast
    before[0] = options.predicted(scores(iterates[0]))[order[0]]
    return before, after
