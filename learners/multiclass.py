"""A row of weights for each class. The class with the largest score is the prediction."""

from math import inf
from typing import Any

import numpy as np

from learners.base import OnlineLearner
from learners.geometry import Band, Floats, augment, settle, squared_length
from learners.gradient import check_shrinking, penalty_strength, shrinking
from learners.linear import NO_STEP, sample_line
from learners.losses import Loss
from learners.multiclass_trace import MulticlassTrace, class_scores, levelled
from learners.options import Options
from learners.params import Flag
from learners.passive_aggressive import aggressiveness, length_line
from learners.perceptron import learning_rate
from learners.trace import Trace
from learners.workings import Line, terms


def moves(symbol: str, size: str) -> list[Line]:
    """The right class is pulled towards x, and the predicted one pushed away."""
    pulled = f"w({{y}})′ = w + {symbol}·x = {{w_y}} + {{{size}}}·{{x}} = {{w_y_next}}"
    pushed = f"w({{prediction}})′ = w − {symbol}·x = {{w_p}} − {{{size}}}·{{x}} = {{w_p_next}}"
    return [NO_STEP, Line("pulled", pulled, "moves"), Line("pushed", pushed, "moves")]


class MulticlassLearner(OnlineLearner):
    """`update(self, x, y)` gets x = (x₁, x₂, …, 1) and a class number y, and changes W."""

    family = "multiclass"
    is_multiclass = True
    W: Floats  # (K, d + 1)

    def scores(self, x: Floats) -> Floats:
        """W x, with scores that tie for the best made exactly equal."""
        magnitude = abs(self.W).max(axis=0).dot(abs(x)) + self.largest_held
        return levelled(self.W.dot(x) + self.held_biases, magnitude)

    @property
    def band(self) -> Band:
        return Band("dual")  # nothing is asked of a point but to be right

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.W = np.reshape(options.initial, (self.class_count, -1))
        self.classes = np.arange(self.class_count)
        self.held_biases = self.W[:, -1] * (not options.learn_bias)
        self.W[:, -1] -= self.held_biases
        self.largest_held = abs(self.held_biases).max()
        states = [self.W.copy()]

        def step(x: Floats, label: float) -> float:
            size, before = self.update(x, int(label)), states[-1]
            has_moved = self.W.tobytes() != before.tobytes()
            if has_moved:
                self.W = settle(self.W, abs(before))
            states.append(self.W.copy() if has_moved else before)
            # An `update` that returns nothing is taken to have pulled as far as W moved.
            return float(np.linalg.norm(self.W - before)) if size is None else size

        samples = augment(X, options.moves_bias)
        samples.flags.writeable = False
        touched, totals, sizes, status = self.visit(list(samples), y, options, step)
        weights = np.array(states)
        weights[:, :, -1] += self.held_biases
        scores = class_scores(weights[:-1], augment(X)[touched])[:, 0]
        return MulticlassTrace(
            self, X, y, options, status, touched, totals, sizes, weights, sample_scores=scores
        )

    def arithmetic(self) -> list[Line]:
        d = self.dimension

        def score_line(k: int) -> Line:
            products = terms("{w[@]}·{x[#]}", d, first=k * (d + 1))
            bias = f"{{b[{k}]}}" if self.holds_bias else f"{{w[{k * (d + 1) + d}]}}"
            return Line("score", f"s({{classes[{k}]}}) = {products} + {bias} = {{s[{k}]}}")

        return [
            sample_line(self.entries),
            *map(score_line, range(self.class_count)),
            Line("prediction", "ŷ = argmax s = {prediction}"),
            *self.update_lines(),
        ]

    def update_lines(self) -> list[Line]:
        """The arithmetic after the prediction: step size and new weights."""
        return [Line("weights", "W = {w}   →   W′ = {w_next}")]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        weights, scores, losses = trace.weights, trace.sample_scores, trace.sample_losses
        assert weights is not None and scores is not None and losses is not None
        t, y, p = np.arange(trace.steps), trace.y[trace.order], trace.predicted(scores)
        seen = weights.copy()
        seen[:, :, -1] -= self.held_biases
        values = {
            "x": augment(trace.X, trace.options.moves_bias)[trace.order],
            **{"y": y, "prediction": p, "s": scores, "loss": losses},
            **{"w": seen[:-1], "w_next": seen[1:], "b": weights[1:, :, -1]},
        }
        for name, rows in (("y", y.astype(int)), ("p", p.astype(int))):
            values |= {f"w_{name}": seen[t, rows], f"w_{name}_next": seen[t + 1, rows]}
            values[f"s_{name}"] = scores[t, rows]
        return values


class MulticlassPerceptron(MulticlassLearner):
    """After a mistake, pull the right class and push the predicted one (Duda and Hart, 1973).

    >>> from learners import train
    >>> train(MulticlassPerceptron(), [[3]], [2]).weights[-1].tolist()
    [[-3.0, -1.0], [0.0, 0.0], [3.0, 1.0]]
    """

    key = "multi_perceptron"
    step_label = "ηx"
    eta = learning_rate(1.0)

    def update(self, x: Floats, y: int) -> float:
        p = self.scores(x).argmax()  # the best of W x
        if p != y:
            self.W[y] += self.eta * x
            self.W[p] -= self.eta * x
            return self.eta
        return 0.0

    def update_lines(self) -> list[Line]:
        return [Line("step", "η = {eta}", "moves"), *moves("η", "eta")]


class MulticlassMIRA(MulticlassLearner):
    """After a mistake, the least change that puts the right class 1 ahead of the predicted one.

    This is the form that introductory courses give to Crammer and Singer's MIRA of 2003.

    >>> from learners import train
    >>> train(MulticlassMIRA(), [[1]], [1]).weights[-1].tolist()
    [[-0.25, -0.25], [0.25, 0.25]]
    """

    key = "multi_mira"
    step_label = "τx"
    C = aggressiveness(inf, extra=(inf,))

    def update(self, x: Floats, y: int) -> float:
        scores, q = self.scores(x), squared_length(x)
        p = scores.argmax()
        if p != y and q > 0:
            tau = min(self.C, (scores[p] - scores[y] + 1) / (2 * q))
            self.W[y] += tau * x
            self.W[p] -= tau * x
            return float(tau)
        return 0.0

    def update_lines(self) -> list[Line]:
        step = "τ = min(C, (s(ŷ) − s(y) + 1)/(2‖x‖²)) = min({C}, ({s_p} − {s_y} + 1)/(2·{q}))"
        length = length_line(self.entries)
        return [length, Line("step", step + " = {tau}", "moves"), *moves("τ", "tau")]


class PenalisedMulticlass(MulticlassLearner):
    """Descends a loss plus α‖W‖²/2, so every step first shrinks W."""

    needs_pass_limit = True
    eta = learning_rate(0.1)
    alpha = penalty_strength(0.0)
    shrink_bias = Flag(True)

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        check_shrinking(self.eta, self.alpha)

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        row = np.zeros(self.dimension + 1)
        self.eta_alpha = shrinking(self.eta * self.alpha, row, self.shrink_bias)
        return super().record(X, y, options)

    def weights_line(self) -> Line:
        return Line("weights", f"W′ = {'(1 − ηα)·' * bool(self.alpha)}W + τ·xᵀ = {{w_next}}")


class Softmax(PenalisedMulticlass):
    """Logistic regression for many classes: each moves by its label minus its probability.

    Bridle, 1990.

    >>> from learners import train
    >>> train(Softmax(eta=1), [[2]], [1]).weights[-1].tolist()
    [[-1.0, -0.5], [1.0, 0.5]]
    """

    key = "softmax"
    step_label = "τx"
    eta = learning_rate(0.3)

    def update(self, x: Floats, y: int) -> float:
        scores = self.scores(x)  # W x
        odds = np.exp(scores - scores.max())
        P = odds / odds.sum()  # the probability of each class
        is_y = self.classes == y
        taus = self.eta * (is_y - P)
        self.W = (1 - self.eta_alpha) * self.W + np.outer(taus, x)
        return float(abs(taus).max())

    @property
    def loss(self) -> Loss:
        return Loss("logistic", l2=self.alpha, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        return [
            Line("probability", "P = softmax(s) = {P},   ℓ = −ln P(y) = {loss}"),
            Line("step", "τ = η·([k is y] − P) = {eta}·({is_y} − {P}) = {taus}"),
            self.weights_line(),
        ]


class MulticlassSVM(PenalisedMulticlass):
    """Push away every class that is not 1 behind the right one (Weston and Watkins, 1999).

    >>> from learners import train
    >>> train(MulticlassSVM(eta=0.5), [[3]], [2]).weights[-1].tolist()
    [[-1.5, -0.5], [-1.5, -0.5], [3.0, 1.0]]
    """

    key = "multi_svm"
    step_label = "τx"

    def update(self, x: Floats, y: int) -> float:
        scores = self.scores(x)  # W x
        hinges = self.shortfalls(scores, y)  # max(0, 1 + s(k) − s(y))
        taus = -self.eta * (hinges > 0)
        taus[y] = -taus.sum()
        self.W = (1 - self.eta_alpha) * self.W + np.outer(taus, x)
        return float(taus[y])

    def shortfalls(self, scores: Floats, y: int) -> Floats:
        """0 for the right class, and where the shortfall is mere rounding."""
        short = settle(1 + scores - scores[y], 1 + abs(scores) + abs(scores[y]))
        return np.maximum(0, short) * (self.classes != y)

    @property
    def loss(self) -> Loss:
        return Loss("rivals", l2=self.alpha, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        return [
            Line("loss", "ℓ = Σ max(0, 1 + s(k) − s(y)) = Σ{hinges} = {loss}"),
            Line("step", "τ = {taus}"),
            self.weights_line(),
        ]
