"""Perceptrons: a fixed step along y·x."""

import numpy as np

from learners.base import for_this_rule
from learners.geometry import Band, Floats
from learners.linear import NO_STEP, STAY, LinearLearner, hinge_line
from learners.params import Number
from learners.trace import Trace
from learners.workings import Line

CRITERION = Line("loss", "ℓ = max(0, −m) = max(0, −{m}) = {loss}")
FIXED_STEP = [
    Line("step", "η = {eta}", "moves"),
    NO_STEP,
    Line("weights", "w′ = w + η·y·x = {w} + {eta}·{y}·{x} = {w_next}", "moves"),
    STAY,
]


def learning_rate(default: float) -> Number:
    return Number(default, symbol="η", high=1e6, ends="(]", slider=(0.001, 10))


def target_margin(symbol: str) -> Number:
    return Number(1.0, symbol=symbol, high=1e6, ends="[]", slider=(0.02, 20), extra=(0,))


class Perceptron(LinearLearner):
    """Add y·x after each mistake (Rosenblatt, 1957).

    >>> from learners import train
    >>> train(Perceptron(), [[1, 2]], [-1]).weights[-1].tolist()
    [-1.0, -2.0, -1.0]
    """

    key = "perceptron"
    family = "perceptron"
    step_label = "ηyx"
    has_mistake_bound = is_mistake_driven = True
    has_delta_form = for_this_rule()
    eta = learning_rate(1.0)

    def update(self, x: Floats, y: float) -> float:
        score = self.score(x)  # w · x
        if self.is_mistake(score, y):
            self.w = self.w + self.eta * y * x
            return self.eta
        return 0.0

    def update_lines(self) -> list[Line]:
        return [CRITERION, *FIXED_STEP]


class AveragedPerceptron(Perceptron):
    """Train a perceptron, but predict with the mean of its weights (Freund and Schapire, 1999).

    >>> from learners import train
    >>> train(AveragedPerceptron(), [[1, 0], [1, 0]], [-1, 1]).weights[-1].tolist()
    [-0.5, 0.0, -0.5]
    """

    key = "averaged"
    step_label = "Δw"
    predicts_with = "mean"
    recorded = {"weights": "mean"}

    def start(self) -> None:
        self.mean, self.total, self.count = self.w, np.zeros_like(self.w), 0

    def update(self, x: Floats, y: float) -> float:
        score = self.score(x)  # w · x
        step = 0.0
        if self.is_mistake(score, y):
            step = self.eta
            self.w = self.w + step * y * x
        self.count += 1
        self.total = self.total + self.w
        self.mean = self.total / self.count  # this is what predicts
        return step

    def update_lines(self) -> list[Line]:
        mean = "w̄′ = w̄ + (w′ − w̄)/t = {mean} + ({w_next} − {mean})/{t} = {mean_next}"
        return [*super().update_lines(), Line("average", mean)]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        assert trace.weights is not None
        means = self.steps_of("mean", trace.weights)
        return super().named_values(trace) | means | {"t": np.arange(1.0, trace.steps + 1)}


class UnevenMarginPerceptron(LinearLearner):
    """Ask each class for its own margin (Li, Zaragoza, Herbrich, Shawe-Taylor, Kandola, 2002).

    >>> from learners import train
    >>> learner = UnevenMarginPerceptron(eta=1, margin_pos=4)
    >>> train(learner, [[1, 0]], [1], passes=3).updated.tolist()
    [True, True, False]
    """

    key = "uneven"
    family = "perceptron"
    step_label = "ηyx"
    eta = learning_rate(0.1)
    margin_pos = target_margin("τ₊")
    margin_neg = target_margin("τ₋")

    def update(self, x: Floats, y: float) -> float:
        score = self.score(x)  # w · x
        target = self.margin_pos if y > 0 else self.margin_neg
        if self.is_mistake(score, y) or self.below(y * score, target):
            self.w = self.w + self.eta * y * x
            return self.eta
        return 0.0

    @property
    def band(self) -> Band:
        return Band("target", self.margin_neg, self.margin_pos)

    def update_lines(self) -> list[Line]:
        return [hinge_line("τ", "{target}"), *FIXED_STEP]
