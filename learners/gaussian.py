"""Learners that keep a Gaussian belief N(w, Σ) about the weights: CW, SCW and AROW.

All take the step w′ = w + a·y·Σx and Σ′⁻¹ = Σ⁻¹ + c·xxᵀ, and differ in a and c.
"""

from dataclasses import replace
from math import sqrt
from statistics import NormalDist

import numpy as np

from learners.base import for_this_rule
from learners.geometry import Band, Floats
from learners.linear import NO_STEP, STAY, LinearLearner, hinge_line
from learners.options import Options
from learners.params import Number
from learners.passive_aggressive import aggressiveness
from learners.trace import Trace
from learners.workings import Line

SMALLEST_VARIANCE = 1e-150  # its square is still a float64
CANCELLATION = 1e-12  # a variance below this share of its own terms is rounding noise

LARGEST_WRITTEN = 3  # features, up to which Σ is written out

VARIANCE = Line("variance", "v = xᵀΣx = {x}ᵀ·{Sigma}·{x} = {v}")
MOVE = Line("weights", "w′ = w + a·y·Σx = {w} + {a}·{y}·{Sigma_x} = {w_next}", "moves")
STDEV_LOSS = hinge_line("φ√v", "{phi}·√({v})")
EXACT_STEP = "({root} − {m}·(1 + {phi}²/2))/({v}·(1 + {phi}²))"
EXACT_ROOT = "ρ = √({m}²·{phi}⁴/4 + {v}·{phi}²·(1 + {phi}²)) = {root}"


class GaussianLearner(LinearLearner):
    """Σ is stored as LLᵀ, because the textbook update soon stops being positive-definite."""

    family = "gaussian"
    is_gaussian = True
    step_label = "ayΣx"
    recorded = {"factors": "L"}
    loss_line: Line
    step_texts: tuple[str, ...]

    def start(self) -> None:
        self.L = np.eye(len(self.w))
        self.collapsed = False

    def variance(self, x: Floats) -> float:
        """xᵀΣx: how unsure the belief is about the score of x."""
        z = x.dot(self.L)  # on arrays this small, `dot` takes half the time of `@`
        return float(z.dot(z))

    @property
    def diagonal(self) -> Floats:
        """The variance of each weight."""
        variances: Floats = np.add.reduce(self.L * self.L, 1)
        return variances

    def sigma_times(self, x: Floats) -> Floats:
        return self.L.dot(x.dot(self.L))

    def tighten(self, x: Floats, c: float) -> None:
        """Σ′⁻¹ = Σ⁻¹ + c·xxᵀ."""
        z = x.dot(self.L)
        rho = sqrt(1 + c * float(z.dot(z)))
        self.L = self.L - c / (rho * (rho + 1)) * (self.L.dot(z)[:, None] * z)

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        trace = super().record(X, y, options)
        return replace(trace, status="collapsed") if self.collapsed else trace

    def update_lines(self) -> list[Line]:
        steps = [Line("step", text, "moves") for text in self.step_texts]
        tighten = Line("belief", "Σ′⁻¹ = Σ⁻¹ + c·xxᵀ,   c = {c}", "moves")
        brief = Line("variance", "v = xᵀΣx = {v}")
        variance = VARIANCE if self.dimension <= LARGEST_WRITTEN else brief
        return [variance, self.loss_line, *steps, NO_STEP, MOVE, STAY, tighten]

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        values = super().named_values(trace)
        assert trace.factors is not None
        L = trace.factors[:-1]
        sigma_x = np.einsum("tij,tj->ti", L, np.einsum("ti,tij->tj", values["x"], L))
        if self.dimension <= LARGEST_WRITTEN:
            values["Sigma"] = L @ L.transpose(0, 2, 1)
        return values | {"Sigma_x": sigma_x}


class CW(GaussianLearner):
    """Change the belief least, so that it is right about this sample with the given confidence.

    The exact, standard-deviation form (Crammer, Dredze and Pereira, 2008).

    >>> from learners import train
    >>> trace = train(CW(confidence=0.9), [[1, 0]], [1], bias=False)
    >>> round(NormalDist().cdf(trace.weights[1, 0] / sqrt(trace.covariances[1, 0, 0])), 9)
    0.9
    """

    key = "cw"
    confidence = Number(0.9, symbol="p", low=0.5, high=1, slider=(0.51, 0.99), step=0.01)
    loss_line = STDEV_LOSS
    step_texts: tuple[str, ...] = EXACT_ROOT, "a = " + EXACT_STEP + " = {a}"

    def start(self) -> None:
        super().start()
        self.phi = NormalDist().inv_cdf(self.confidence)

    def update(self, x: Floats, y: float) -> float:
        m, v, phi = y * self.score(x), self.variance(x), self.phi
        if self.hinge(m, phi * sqrt(v)) > 0 and self.can_move(x, v):
            root = sqrt(m**2 * phi**4 / 4 + v * phi**2 * (1 + phi**2))
            a = (root - m * (1 + phi**2 / 2)) / (v * (1 + phi**2))
            c = a * phi / self.new_stdev(a, v)
            self.w = self.w + a * y * self.sigma_times(x)
            self.tighten(x, c)  # Σ⁻¹ += c x xᵀ
            return a
        return 0.0

    def new_stdev(self, a: float, v: float) -> float:
        """√v′ after a step of size a."""
        return 2 * v / (a * self.phi * v + sqrt((a * self.phi * v) ** 2 + 4 * v))

    def can_move(self, x: Floats, v: float) -> bool:
        """False, and noted as a collapse, once the belief has no room left along x."""
        terms = float((x * x).dot(self.diagonal))
        if v < max(SMALLEST_VARIANCE, CANCELLATION * terms):
            self.collapsed |= bool(x.any())  # a zero x never had any room
            return False
        return True

    @property
    def band(self) -> Band:
        phi = NormalDist().inv_cdf(self.confidence)
        return Band("confidence", phi, phi, power=1)


class CWVariance(CW):
    """The original CW, which asks for m ≥ φv (Dredze, Crammer and Pereira, 2008).

    >>> from learners import train
    >>> trace = train(CWVariance(), [[1, 0]], [1], bias=False)
    >>> round(float(trace.weights[1, 0] / trace.covariances[1, 0, 0]), 4)
    1.2816
    """

    key = "cw_var"
    loss_line = hinge_line("φv", "{phi}·{v}")
    step_texts = (
        "ρ = √((1 − 2·{phi}·{m})² + 8·{phi}²·{v}) = {root}",
        "a = ({root} − (1 + 2·{phi}·{m}))/(4·{phi}·{v}) = {a}",
    )

    def update(self, x: Floats, y: float) -> float:
        m, v, phi = y * self.score(x), self.variance(x), self.phi
        if self.hinge(m, phi * v) > 0 and self.can_move(x, v):
            root = sqrt((1 - 2 * phi * m) ** 2 + 8 * phi**2 * v)
            a = max(0.0, root - (1 + 2 * phi * m)) / (4 * phi * v)
            c = 2 * a * phi
            self.w = self.w + a * y * self.sigma_times(x)
            self.tighten(x, c)  # Σ⁻¹ += c x xᵀ
            return a
        return 0.0

    @property
    def band(self) -> Band:
        return replace(super().band, power=2)


class SCW1(CW):
    """SCW-I: the CW step, but never larger than C (Wang, Zhao and Hoi, 2012).

    >>> from learners import train
    >>> train(SCW1(C=0.25), [[1, 0]], [1], bias=False).weights[-1].tolist()
    [0.25, 0.0, 0.0]
    """

    key = "scw1"
    C = aggressiveness(1.0)
    step_texts = EXACT_ROOT, "a = min({C}, " + EXACT_STEP + ") = {a}"

    def update(self, x: Floats, y: float) -> float:
        m, v, phi = y * self.score(x), self.variance(x), self.phi
        if self.hinge(m, phi * sqrt(v)) > 0 and self.can_move(x, v):
            root = sqrt(m**2 * phi**4 / 4 + v * phi**2 * (1 + phi**2))
            exact = (root - m * (1 + phi**2 / 2)) / (v * (1 + phi**2))
            a = min(self.C, exact)
            c = a * phi / self.new_stdev(a, v)
            self.w = self.w + a * y * self.sigma_times(x)
            self.tighten(x, c)  # Σ⁻¹ += c x xᵀ
            return a
        return 0.0


class SCW2(CW):
    """SCW-II: the CW step, damped by 1/(2C) (Wang, Zhao and Hoi, 2012).

    >>> from learners import train
    >>> soft, exact = (train(model, [[1, 0]], [1]).step_sizes[0] for model in (SCW2(), CW()))
    >>> bool(soft < exact)
    True
    """

    key = "scw2"
    C = aggressiveness(1.0)
    step_texts = (
        "n = v + 1/(2C) = {n},   u = n + vφ² = {u}",
        "ρ = √(({phi}·{m}·{v})² + 4·{n}·{v}·{u}) = {root}",
        "a = ({phi}·{root} − {m}·({n} + {u}))/(2·{n}·{u}) = {a}",
    )

    def update(self, x: Floats, y: float) -> float:
        m, v, phi = y * self.score(x), self.variance(x), self.phi
        if self.hinge(m, phi * sqrt(v)) > 0 and self.can_move(x, v):
            n = v + 1 / (2 * self.C)
            u = n + v * phi**2
            root = sqrt((phi * m * v) ** 2 + 4 * n * v * u)
            a = (phi * root - m * (n + u)) / (2 * n * u)
            c = a * phi / self.new_stdev(a, v)
            self.w = self.w + a * y * self.sigma_times(x)
            self.tighten(x, c)  # Σ⁻¹ += c x xᵀ
            return a
        return 0.0


class AROW(GaussianLearner):
    """Trade the change in belief against the loss and the variance left.

    Crammer, Kulesza and Dredze, 2009.

    >>> from learners import train
    >>> train(AROW(r=1), [[1, 0]], [1], bias=False).weights[-1].tolist()
    [0.5, 0.0, 0.0]
    """

    key = "arow"
    step_is_projection = has_fixed_target = for_this_rule()
    r = Number(1.0, symbol="r", low=1e-12, ends="[)", slider=(0.01, 100))
    loss_line = hinge_line("1")
    step_texts = ("a = ℓ/(v + r) = {loss}/({v} + {r}) = {a}",)

    def update(self, x: Floats, y: float) -> float:
        m, v = y * self.score(x), self.variance(x)
        loss = self.hinge(m, 1)  # max(0, 1 − m)
        if loss > 0 and v > 0:
            a, c = loss / (v + self.r), 1 / self.r
            self.w = self.w + a * y * self.sigma_times(x)
            self.tighten(x, c)  # Σ⁻¹ += c x xᵀ
            return a
        return 0.0

    @property
    def band(self) -> Band:
        return Band("target", 1.0, 1.0)
