"""Logistic regression as it is usually taught: every step descends the loss of the whole set."""

from dataclasses import replace
from math import ceil
from typing import ClassVar

import numpy as np

from learners.base import for_this_rule, status_after
from learners.geometry import Floats, augment
from learners.gradient import check_shrinking, penalty_strength
from learners.linear import LinearLearner
from learners.losses import Loss, sigmoids
from learners.options import Options
from learners.params import Choice, Flag
from learners.perceptron import learning_rate
from learners.progress import report
from learners.trace import Status, Trace
from learners.workings import Line

POINTS_A_STEP = 100  # A pass over so many costs about as much as one online step.
SHOWN_POINTS = 3  # whose probabilities the arithmetic lists
MOST_WRITTEN = 3  # features, up to which the arithmetic writes the Hessian out
PROBABILITY = Line("first_points", "P(+1) = σ(w·x) = σ({first_scores}) = {first_p}")
LOSS = Line("loss", "L = mean ln(1 + exp(−m)) = {data_loss}")
GRADIENT = "g = mean (P(+1) − [y = +1])·x"


class WholeSetLogistic(LinearLearner):
    """The objective is the mean of ln(1 + e⁻ᵐ), plus α‖w‖²/2."""

    family = "batch"
    is_online = False
    has_penalty = judges_all_points = needs_pass_limit = True
    descends: ClassVar[str]
    alpha = penalty_strength(0.0)
    shrink_bias = Flag(True)
    has_no_optimum = False  # It is set during a run, by a rule that can tell.

    @property
    def is_solver(self) -> bool:
        return False

    @property
    def loss(self) -> Loss:
        return Loss("logistic", l2=self.alpha, penalise_bias=self.shrink_bias)

    def pass_cost(self, n: int) -> int:
        return ceil(n / POINTS_A_STEP)

    def start(self) -> None:
        self.alphas = np.full(len(self.w), self.alpha)  # for each weight
        self.alphas[-1] *= self.shrink_bias

    def all_scores(self, X: Floats, w: Floats) -> Floats:
        return X @ w + self.held_bias

    def objective(self, X: Floats, y: Floats, w: Floats) -> float:
        return float(np.logaddexp(0, -y * self.all_scores(X, w)).mean() + self.loss.penalty(w))

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.begin(options)
        samples, rows, sizes = augment(X, options.moves_bias), [self.w], list[float]()
        passes = options.passes or max(1, options.max_steps // self.pass_cost(len(y)))
        stops_when_still = options.passes is None or self.descends == "newton"
        status: Status | None = None
        while not status and len(sizes) < passes:
            if len(sizes) % 64 == 0:
                report(len(sizes), options.passes or 0)
            sizes.append(self.update(samples, y) or 0.0)
            rows.append(self.w)
            if self.has_no_optimum:
                status = "unbounded"
            elif stops_when_still and not sizes[-1]:
                status = "converged"
        weights = self.with_held_bias(np.array(rows), options)
        status = status or status_after(not sizes[-1], options)
        # No step belongs to any one point, so none is named.
        touched, totals = np.zeros((len(sizes), 1), np.int64), np.zeros((len(sizes), 1))
        return Trace(self, X, y, options, status, touched, totals, np.array(sizes), weights)

    def arithmetic(self) -> list[Line]:
        penalty = Line("objective", "L + penalty = {data_loss} + {penalty_size} = {objective_size}")
        return [PROBABILITY, LOSS, *[penalty] * bool(self.alpha), *self.update_lines()]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        assert trace.weights is not None
        values, x = self.steps_of("w", trace.weights), augment(trace.X)
        before, size = trace.weights[:-1], max(1, 100_000 // len(x))
        chunks = (before[k : k + size] @ x.T for k in range(0, len(before), size))
        losses = np.concatenate([np.logaddexp(0, -trace.y * each).mean(axis=1) for each in chunks])
        scores, penalties = before @ x[:SHOWN_POINTS].T, self.loss.penalty(values["w"])
        return values | {
            **{"first_scores": scores, "first_p": sigmoids(scores), "data_loss": losses},
            **{"penalty_size": penalties, "objective_size": losses + penalties},
        }


class LogisticDescent(WholeSetLogistic):
    """Step against the mean gradient of all the points. An L1 penalty is applied as FOBOS does.

    >>> from learners import train
    >>> train(LogisticDescent(eta=1), [[2], [-4]], [1, -1]).weights[-1].tolist()
    [1.5, 0.0]
    """

    key = "logistic_gd"
    descends = "gradient"
    is_logistic = for_this_rule()
    step_label = "−ηg"
    usual_passes = 100
    eta = learning_rate(0.3)
    penalty = Choice("l2", ("l2", "l1"))
    STILL = 1e-10  # A step that moves w by less than this, for each unit of η, is no step.

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        check_shrinking(self.eta, self.alpha * (self.penalty == "l2"))

    def update(self, X: Floats, y: Floats) -> float:
        p = sigmoids(self.all_scores(X, self.w))  # P(+1)
        g = X.T @ (p - (y > 0)) / len(y) + self.l2 * self.w
        h = self.w - self.eta * g
        w = self.towards_zero(h)  # by ηα, under L1 only
        if abs(w - self.w).max() <= self.STILL * self.eta:
            return 0.0
        self.w = w
        return self.eta

    def start(self) -> None:
        super().start()
        self.l1, self.l2 = (self.alphas * (self.penalty == name) for name in ("l1", "l2"))

    def towards_zero(self, h: Floats) -> Floats:
        return np.sign(h) * np.maximum(0, abs(h) - self.eta * self.l1)

    @property
    def loss(self) -> Loss:
        strength = {self.penalty: self.alpha}
        return Loss("logistic", **strength, penalise_bias=self.shrink_bias)

    def update_lines(self) -> list[Line]:
        is_l1, step = self.penalty == "l1", "w − η·g = {w} − {eta}·{g}"
        gradient = Line("gradient", GRADIENT + " + αw" * bool(self.loss.l2) + " = {g}")
        if not is_l1:
            return [gradient, Line("weights", f"w′ = {step} = {{w_next}}")]
        shrunk = "w′ = sign(h)⊙max(0, |h| − ηα) = {w_next}"
        return [gradient, Line("half_step", f"h = {step} = {{h}}"), Line("weights", shrunk)]


class LogisticNewton(WholeSetLogistic):
    """Step to the bottom of the parabola that fits the objective here; less far if that is uphill.

    >>> from learners import train
    >>> trace = train(LogisticNewton(), [[0], [0], [0]], [1, 1, -1], passes=50)
    >>> trace.status, np.exp(trace.weights[-1]).round(9).tolist()
    ('converged', [1.0, 2.0])
    """

    key = "logistic_newton"
    descends = "newton"
    is_logistic = for_this_rule()
    step_label = "−H⁻¹g"
    usual_passes = 50
    MOST_STEPS = 200

    def update(self, X: Floats, y: Floats) -> float:
        scores = self.all_scores(X, self.w)
        p_wrong = sigmoids(-y * scores)  # of each point's other label
        g = -X.T @ (y * p_wrong) / len(y) + self.alphas * self.w
        H = self.hessian(X, p_wrong)
        d = solved(H, g)  # H⁻¹ g
        tau = self.step_size(X, y, g, d)  # 1, unless that is uphill
        self.w = self.w - tau * d
        return tau

    def hessian(self, X: Floats, p_wrong: Floats) -> Floats:
        """A point that is far on the wrong side keeps a little curvature, or it could not pull."""
        weighted = X * np.sqrt(p_wrong * np.maximum(1 - p_wrong, 1e-9) / len(X))[:, None]
        return weighted.T @ weighted + np.diag(self.alphas)

    def step_size(self, X: Floats, y: Floats, g: Floats, d: Floats) -> float:
        """0 once nothing is to be gained. If the scores still move then, there is no optimum."""
        now, gain = self.objective(X, y, self.w), g @ d
        if not now or gain <= (1e-10 if abs(X @ d).max() > 0.5 else 1e-18 * now):
            is_free = not self.alpha or (not self.shrink_bias and abs(y.sum()) == len(y))
            self.has_no_optimum = is_free and (not now or abs(X @ d).max() > 0.5)
            if self.has_no_optimum or gain <= 1e-18 * now:
                return 0.0
        sizes = (0.5**k for k in range(100))
        ceiling = now * (1 + 1e-14)  # which allows for rounding
        return next((s for s in sizes if self.objective(X, y, self.w - s * d) <= ceiling), 0.0)

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        most = min(options.max_steps, self.MOST_STEPS * self.pass_cost(len(y)))
        return replace(super().record(X, y, replace(options, max_steps=most)), options=options)

    def update_lines(self) -> list[Line]:
        penalised = bool(self.alpha)
        hessian = "H = mean P(+1)·P(−1)·xxᵀ" + " + αI" * penalised + " = {H}"
        return [
            Line("gradient", GRADIENT + " + αw" * penalised + " = {g}"),
            *[Line("hessian", hessian)] * (self.dimension <= MOST_WRITTEN),
            Line("weights", "w′ = w − τ·H⁻¹g = {w} − {tau}·{d} = {w_next}"),
        ]


def solved(H: Floats, g: Floats) -> Floats:
    """H⁻¹g. Where H is singular, as with a repeated feature, no step is taken along what it lacks.

    The features are brought to one scale first, so that a small one is not taken for a missing one.
    """
    scale = np.sqrt(np.diag(H))
    scale[scale == 0] = 1
    return np.linalg.lstsq(H / np.outer(scale, scale), g / scale, rcond=1e-14)[0] / scale
