"""Stochastic gradient descent on a loss plus a penalty: SVM, FOBOS, logistic and Pegasos."""

from collections.abc import Iterator
from itertools import count, repeat
from math import sqrt
from typing import Any

import numpy as np

from learners.base import for_this_rule
from learners.errors import InputError
from learners.geometry import Band, Floats
from learners.linear import LinearLearner, hinge_line
from learners.losses import Loss, sigmoid
from learners.params import Choice, Flag, Number
from learners.perceptron import learning_rate, target_margin
from learners.trace import Trace
from learners.workings import Line

HINGE_STEP = [hinge_line("λ", "{margin}"), Line("step", "η = {eta}", "moves")]
DECAYS = ("sqrt", "linear")
HALF_STEP = [
    Line("half_step", "h = w + η·y·x = {w} + {eta}·{y}·{x} = {h}", "moves"),
    Line("half_step", "h = w = {h}", "stays"),
]


def penalty_strength(default: float) -> Number:
    return Number(default, symbol="α", high=1e6, ends="[]", slider=(0.0001, 1), extra=(0,))


def shrinking(rate: float, w: Floats, shrink_bias: bool) -> float | Floats:
    """The rate for all the weights, or for each if the bias is spared."""
    return rate if shrink_bias else np.append(np.full(len(w) - 1, rate), 0)


def check_shrinking(eta: float, alpha: float, is_decaying: bool = False) -> None:
    """With a decay, only the first step can shrink w to nothing."""
    if eta * alpha > 1 or (eta * alpha == 1 and not is_decaying):
        bound = "at most 1" if is_decaying else "below 1"
        raise InputError(
            f"ηα (eta × alpha) must be {bound}, or the weights blow up; it is {eta:g} × {alpha:g}",
            "eta_alpha",
            product=f"{eta * alpha:g}",
        )


def shrunk_text(shrink_bias: bool) -> str:
    """The arithmetic of (1 − ηα)·w, entry by entry if the bias is spared."""
    return "(1 − {eta_alpha})" + ("·" if shrink_bias else "⊙") + "{w}"


class GradientLearner(LinearLearner):
    family = "gradient"
    has_penalty = has_rate_schedule = True
    eta = learning_rate(0.1)
    alpha = penalty_strength(0.01)
    shrink_bias = Flag(True)
    decay = Choice("none", ("none", *DECAYS))

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        check_shrinking(self.eta, self.alpha, self.is_decaying)

    def start(self) -> None:
        self.eta_alpha = shrinking(self.eta * self.alpha, self.w, self.shrink_bias)
        self.rates = self.decayed() if self.is_decaying else repeat((self.eta, self.eta_alpha))

    @property
    def is_decaying(self) -> bool:
        return self.decay in DECAYS  # a subclass may have a `decay` that means something else

    def decayed(self) -> Iterator[tuple[float, float | Floats]]:
        """η and ηα for one step after another."""
        for t in count(1):
            divisor = sqrt(t) if self.decay == "sqrt" else t
            yield self.eta / divisor, self.eta_alpha / divisor

    def arithmetic(self) -> list[Line]:
        lines = super().arithmetic()
        if self.is_decaying:
            symbol, number = ("√t", "√({t})") if self.decay == "sqrt" else ("t", "{t}")
            lines.insert(4, Line("rate", f"η = η₁/{symbol} = {{eta_1}}/{number} = {{eta}}"))
        return lines

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        first = {"eta_1": np.full(trace.steps, self.eta), "t": np.arange(1.0, trace.steps + 1)}
        return super().named_values(trace) | (first if self.is_decaying else {})

    @property
    def loss(self) -> Loss:
        return Loss(l2=self.alpha, penalise_bias=self.shrink_bias)

    @property
    def shrunk(self) -> str:
        return shrunk_text(self.shrink_bias)


class SVM(GradientLearner):
    """Descend max(0, λ − y w·x) + α‖w‖²/2, one sample at a time (Cortes and Vapnik, 1995).

    >>> from learners import train
    >>> train(SVM(eta=0.5, alpha=1), [[2, 0]], [1], passes=2).weights.tolist()
    [[0.0, 0.0, 0.0], [1.0, 0.0, 0.5], [0.5, 0.0, 0.25]]
    """

    key = "svm"
    margin = target_margin("λ")

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        eta, eta_alpha = next(self.rates)
        self.w = (1 - eta_alpha) * self.w  # shrink
        if self.below(m, self.margin):
            self.w = self.w + eta * y * x
            return eta
        return 0.0

    @property
    def band(self) -> Band:
        return Band("target", self.margin, self.margin)

    def update_lines(self) -> list[Line]:
        pulled = "w′ = (1 − ηα)·w + η·y·x = " + self.shrunk + " + {eta}·{y}·{x} = {w_next}"
        return [
            *HINGE_STEP,
            Line("weights", pulled, "moves"),
            Line("weights", "w′ = (1 − ηα)·w = " + self.shrunk + " = {w_next}", "stays"),
        ]


class FobosL1(SVM):
    """A hinge step, then the exact minimiser of an L1 penalty (Duchi and Singer, 2009).

    >>> from learners import train
    >>> train(FobosL1(eta=0.5, alpha=1), [[4, 0.5]], [1]).weights[-1].tolist()
    [1.5, 0.0, 0.0]
    """

    key = "fobos_l1"

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        eta, eta_alpha = next(self.rates)
        step, h = 0.0, self.w
        if self.below(m, self.margin):
            step = eta
            h = self.w + step * y * x
        # Move each weight ηα towards 0, and stop there.
        self.w = np.sign(h) * np.maximum(0, abs(h) - eta_alpha)
        return step

    @property
    def loss(self) -> Loss:
        return Loss(l1=self.alpha, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        shrink = "w′ = sign(h)⊙max(0, |h| − ηα) = sign({h})⊙max(0, |{h}| − {eta_alpha}) = {w_next}"
        return [*HINGE_STEP, *HALF_STEP, Line("weights", shrink)]


class FobosL2(SVM):
    """A hinge step, then the exact minimiser of a squared L2 penalty (Duchi and Singer, 2009).

    >>> from learners import train
    >>> train(FobosL2(eta=0.5, alpha=0.5), [[5, 0]], [1]).weights[-1].tolist()
    [2.0, 0.0, 0.4]
    """

    key = "fobos_l2"
    divides_to_shrink = for_this_rule()

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        eta, eta_alpha = next(self.rates)
        step, h = 0.0, self.w
        if self.below(m, self.margin):
            step = eta
            h = self.w + step * y * x
        self.w = h / (1 + eta_alpha)
        return step

    def update_lines(self) -> list[Line]:
        shrink = "w′ = h/(1 + ηα) = {h}/(1 + {eta_alpha}) = {w_next}"
        return [*HINGE_STEP, *HALF_STEP, Line("weights", shrink)]


class LogisticRegression(GradientLearner):
    """Descend log(1 + e⁻ᵐ): each sample pulls as hard as it is improbable (Cox, 1958).

    >>> from learners import train
    >>> train(LogisticRegression(eta=1), [[2, 0]], [1]).weights[-1].tolist()
    [1.0, 0.0, 0.5]
    """

    key = "logistic"
    is_logistic = for_this_rule()
    eta = learning_rate(0.3)
    alpha = penalty_strength(0.0)

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        p_wrong = sigmoid(-m)  # the probability of the other label
        eta, eta_alpha = next(self.rates)
        tau = eta * p_wrong
        self.w = (1 - eta_alpha) * self.w + tau * y * x
        return tau

    @property
    def loss(self) -> Loss:
        return Loss("logistic", l2=self.alpha, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        pulled = "w′ = (1 − ηα)·w + τ·y·x = " + self.shrunk + " + {tau}·{y}·{x} = {w_next}"
        return [
            Line("loss", "ℓ = ln(1 + exp(−m)) = ln(1 + exp(−{m})) = {loss}"),
            Line("step", "τ = η/(1 + exp(m)) = {eta}/(1 + exp({m})) = {tau}"),
            Line("weights", pulled),
        ]


class Pegasos(LinearLearner):
    """The SVM's step with η = 1/(αt), which needs no tuning (Shalev-Shwartz et al., 2007).

    >>> from learners import train
    >>> train(Pegasos(alpha=1), [[2, 0]], [1], passes=2).weights.tolist()
    [[0.0, 0.0, 0.0], [2.0, 0.0, 1.0], [1.0, 0.0, 0.5]]
    """

    key = "pegasos"
    family = "gradient"
    has_penalty = True
    counts_steps = for_this_rule()
    alpha = Number(0.1, symbol="α", low=1e-12, high=1e6, ends="[]", slider=(0.001, 10))
    project = Flag(False)
    shrink_bias = Flag(True)

    def start(self) -> None:
        self.t, self.shrinks = 0, shrinking(1.0, self.w, self.shrink_bias)

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        self.t = t = self.t + 1
        eta, eta_alpha = 1 / (self.alpha * t), self.shrinks / t
        step = eta if self.below(m, 1) else 0.0
        self.w = h = (1 - eta_alpha) * self.w + step * y * x
        if self.project:  # into the ball of radius 1/√α
            h_length = sqrt(h @ h)
            self.w = h / max(1, sqrt(self.alpha) * h_length)
        return step

    @property
    def band(self) -> Band:
        return Band("target", 1.0, 1.0)

    @property
    def loss(self) -> Loss:
        return Loss(l2=self.alpha, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        topic, name, new = (
            ("half_step", "h", "{h}") if self.project else ("weights", "w′", "{w_next}")
        )
        shrunk = shrunk_text(self.shrink_bias)
        pulled = f"{name} = (1 − ηα)·w + η·y·x = {shrunk} + {{eta}}·{{y}}·{{x}} = {new}"
        projected = "w′ = h/max(1, √α·‖h‖) = {h}/max(1, √({alpha})·{h_length}) = {w_next}"
        return [
            hinge_line("1"),
            Line("step", "η = 1/(αt) = 1/({alpha}·{t}) = {eta}"),
            Line(topic, pulled, "moves"),
            Line(topic, f"{name} = (1 − ηα)·w = {shrunk} = {new}", "stays"),
            *([Line("weights", projected)] if self.project else []),
        ]
