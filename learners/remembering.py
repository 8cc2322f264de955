"""Perceptrons that predict with weights from their past: the best of them, or all by vote."""

from dataclasses import replace

import numpy as np

from learners.base import for_this_rule
from learners.geometry import Floats, Scorer, settle
from learners.options import MAX_KERNEL_POINTS, Options
from learners.perceptron import Perceptron
from learners.trace import Trace
from learners.workings import Line


class Pocket(Perceptron):
    """Train a perceptron, and keep the weights with the fewest training errors (Gallant, 1990).

    >>> from learners import train
    >>> trace = train(Pocket(), [[1], [2], [3]], [-1, 1, -1])
    >>> trace.iterates[2].tolist(), trace.weights[2].tolist()
    ([1.0, 0.0], [-1.0, -1.0])
    """

    key = "pocket"
    step_label = "Δw"
    predicts_with = "pocket"
    judges_all_points = needs_pass_limit = for_this_rule()
    recorded = {"weights": "pocket"}

    def start(self) -> None:
        self.all_scores, self.counted = Scorer(self.X, self.held_bias), self.w
        self.pocket, self.fewest = self.w, self.errors()

    def update(self, x: Floats, y: float) -> float:
        score = self.score(x)  # w · x
        if self.is_mistake(score, y):
            self.w = self.w + self.eta * y * x
            errors, fewest = self.errors(), self.fewest
            if errors < fewest:  # the pocket is what predicts
                self.pocket, self.fewest = self.w, errors
            return self.eta
        return 0.0

    def errors(self) -> int:
        """How many of all the training points w misclassifies, as the curves count them."""
        # A weight that has just cancelled must be exactly 0 before it is judged, or pocketed.
        self.w = self.counted = settle(self.w, abs(self.counted))
        said_positive = self.options.says_positive(self.all_scores(self.w))
        return int(np.count_nonzero(said_positive != self.is_positive))

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.X, self.is_positive, self.options = X, y > 0, options
        return super().record(X, y, options)

    def update_lines(self) -> list[Line]:
        return [
            *super().update_lines(),
            Line("errors", "E(w′) = {errors},   E(ŵ) = {fewest},   ŵ′ = {pocket_next}", "moves"),
            Line("pocket", "ŵ′ = ŵ = {pocket_next}", "stays"),
        ]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        assert trace.weights is not None
        return super().named_values(trace) | self.steps_of("pocket", trace.weights)


class VotedPerceptron(Perceptron):
    """Train a perceptron, and let each w vote once for each step that it lasted.

    Freund and Schapire, 1999. The score is the mean vote, so the boundary can have corners.

    >>> from learners import train
    >>> train(VotedPerceptron(), [[1], [1], [1], [1]], [-1, -1, -1, 1]).scores([[1]]).tolist()
    [-0.5]
    """

    key = "voted"
    predicts_with = "votes"
    max_points = MAX_KERNEL_POINTS  # like a kernel model, it scores a point by all its updates

    def start(self) -> None:
        self.votes = 0

    def update(self, x: Floats, y: float) -> float:
        score = self.score(x)  # w · x
        if self.is_mistake(score, y):
            self.w = self.w + self.eta * y * x
            self.votes = 1  # a new voter; the old keeps its votes
            return self.eta
        self.votes += 1
        return 0.0

    @property
    def is_line(self) -> bool:
        return False

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        trace = super().record(X, y, options)
        return replace(trace, weights=None, iterates=trace.weights)

    def update_lines(self) -> list[Line]:
        return [
            *super().update_lines(),
            Line("votes", "c′ = {c_next}", "moves"),
            Line("votes", "c′ = c + 1 = {c} + 1 = {c_next}", "stays"),
        ]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        steps = np.arange(trace.steps, dtype=float)
        earlier = steps - np.maximum.accumulate(steps * trace.updated)
        return super().named_values(trace) | {"c": earlier, "c_next": earlier + 1}
