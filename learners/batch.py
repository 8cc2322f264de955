"""The perceptron that looks at every point before it moves."""

import numpy as np

from learners.base import for_this_rule, status_after
from learners.geometry import Bools, Floats, Scorer, augment, settle
from learners.linear import NO_STEP, STAY, LinearLearner
from learners.options import Options
from learners.perceptron import learning_rate
from learners.trace import Trace
from learners.workings import Line


class BatchPerceptron(LinearLearner):
    """One step is a whole pass: add up y·x over all the mistakes (Duda and Hart, 1973).

    >>> from learners import train
    >>> train(BatchPerceptron(), [[1, 2], [3, 0], [0, 1]], [-1, -1, 1]).weights.tolist()
    [[0.0, 0.0, 0.0], [-4.0, -2.0, -2.0]]
    """

    key = "batch_perceptron"
    family = "batch"
    step_label = "ηΣyx"
    is_online = False
    judges_all_points = for_this_rule()
    eta = learning_rate(1.0)

    def update(self, X: Floats, y: Floats) -> float:
        wrong = self.mistakes(y)  # all by the same w
        count = wrong.sum()
        if count > 0:
            pull = y[wrong] @ X[wrong]  # Σ y x
            self.w = self.w + self.eta * pull
            return self.eta
        return 0.0

    def mistakes(self, y: Floats) -> Bools:
        self.wrong = self.options.is_wrong(self.all_scores(self.w), y)
        return self.wrong

    @property
    def is_solver(self) -> bool:
        return False

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.begin(options)
        self.options, self.all_scores = options, Scorer(X, self.held_bias)
        samples, rows, pulls, sizes = augment(X, options.moves_bias), [self.w], [], []
        for _ in options.orders(len(y)):
            sizes.append(self.update(samples, y))
            pulls.append(self.eta * self.wrong)
            self.w = settle(self.w, np.abs(rows[-1]) + pulls[-1] @ np.abs(samples))
            rows.append(self.w)
            if not sizes[-1] and options.passes is None:
                break
        touched = np.tile(np.arange(len(y)), (len(sizes), 1))
        weights = self.with_held_bias(np.array(rows), options)
        status, totals = status_after(not sizes[-1], options), np.cumsum(pulls, axis=0)
        return Trace(self, X, y, options, status, touched, totals, np.array(sizes), weights)

    def arithmetic(self) -> list[Line]:
        return [
            Line("wrong", "|M| = {count}"),
            Line("pull", "g = Σ y·x = {pull}", "moves"),
            Line("step", "η = {eta}", "moves"),
            NO_STEP,
            Line("weights", "w′ = w + η·g = {w} + {eta}·{pull} = {w_next}", "moves"),
            STAY,
        ]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        assert trace.weights is not None
        return self.steps_of("w", trace.weights)
