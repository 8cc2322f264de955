"""The record of a run with a row of weights for each class."""

import numpy as np

from learners.geometry import TIE, Floats, Ints, augment
from learners.trace import Trace


def levelled(scores: Floats, magnitudes: Floats | float) -> Floats:
    """Scores that fall short of the best by mere rounding become the best, so that they tie."""
    best = scores.max(axis=-1, keepdims=True)
    ties = scores >= best - TIE * magnitudes
    # Mostly the best is alone, and counting is much quicker than replacing.
    return scores if np.count_nonzero(ties) == best.size else np.where(ties, best, scores)


def class_scores(weights: Floats, x: Floats) -> Floats:
    """(steps, n, K), of the same n augmented points at every step, or of each step's own."""
    columns = np.ascontiguousarray(x.swapaxes(-1, -2))
    # Each class's scores lie together in memory, which makes comparing classes much quicker.
    scores = (weights @ columns).swapaxes(1, 2)
    magnitudes = np.abs(weights).max(axis=1, keepdims=True) @ np.abs(columns)
    return levelled(scores, magnitudes.swapaxes(1, 2))


def own(scores: Floats, y: Floats) -> Floats:
    """Each point's score for its own class."""
    return scores[..., np.arange(len(y)), y.astype(np.int64)]


class MulticlassTrace(Trace):
    """`weights` is (steps + 1, K, d + 1), and wherever `Trace` has a score there are K."""

    weights: Floats

    @property
    def classes(self) -> int:
        return int(self.weights.shape[1])

    def predicted(self, scores: Floats) -> Floats:
        """The class with the largest score, and the lowest-numbered on a tie."""
        said: Floats = scores.argmax(axis=-1).astype(float)
        return said

    def signed(self, scores: Floats, y: Floats) -> Floats:
        """The right class's lead over its best rival."""
        is_own = np.arange(self.classes) == y[:, None]
        return own(scores, y) - np.where(is_own, -np.inf, scores).max(axis=-1)

    def losses(self, scores: Floats, y: Floats) -> Floats:
        """How far the right class is behind the best; or the learner's own loss, if it has one."""
        if self.learner.loss.shape == "rivals":
            short = np.maximum(0, 1 + scores - own(scores, y)[..., None])
            return (short * (np.arange(self.classes) != y[:, None])).sum(axis=-1)
        best = scores.max(axis=-1, keepdims=True)
        behind = best[..., 0] - own(scores, y)
        if self.learner.loss.shape == "logistic":
            behind += np.log(np.exp(scores - best).sum(axis=-1))
        return behind

    @property
    def sample_losses(self) -> Floats:
        assert self.sample_scores is not None
        return self.losses(self.sample_scores, self.y[self.order])

    def scores_at(self, steps: Ints, points: Floats) -> Floats:
        return class_scores(self.weights[steps], augment(points))

    def scores_each(self, steps: Ints, points: Floats) -> Floats:
        return class_scores(self.weights[steps], np.insert(points, points.shape[-1], 1, axis=-1))
