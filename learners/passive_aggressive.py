"""Learners that size each step by the sample's loss: PA, PA-I, PA-II, MIRA and ALMA.

PA, PA-I and PA-II are from Crammer, Dekel, Keshet, Shalev-Shwartz and Singer, 2006. The bias
feature counts in q = ‖x‖², so q is 0 only for the origin with no bias to learn, which is skipped.
"""

from math import sqrt
from typing import ClassVar

import numpy as np

from learners.base import for_this_rule
from learners.geometry import Band, Floats, squared_length
from learners.linear import NO_STEP, STAY, LinearLearner, hinge_line
from learners.params import Number
from learners.perceptron import CRITERION
from learners.workings import Line, terms


def length_line(entries: int) -> Line:
    return Line("length", f"‖x‖² = {terms('{x[#]}²', entries)} = {{q}}", "moves")


MOVE = Line("weights", "w′ = w + τ·y·x = {w} + {tau}·{y}·{x} = {w_next}", "moves")


def aggressiveness(default: float, extra: tuple[float, ...] = ()) -> Number:
    return Number(default, symbol="C", slider=(0.001, 100), extra=extra)


class PA(LinearLearner):
    """Make the smallest change to w that gives this sample a signed score of 1.

    >>> from learners import train
    >>> (6 * train(PA(), [[1, 2]], [1]).weights[-1]).tolist()
    [1.0, 2.0, 1.0]
    """

    key = "pa"
    family = "passive_aggressive"
    step_label = "τyx"
    divides_by_norm = True
    hinge_step: ClassVar[str] = "exact"
    step_is_projection = for_this_rule()
    step_text = "τ = ℓ/‖x‖² = {loss}/{q} = {tau}"

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        loss = self.hinge(m, 1)  # max(0, 1 − m)
        q = squared_length(x)
        if loss > 0 and q > 0:  # aggressive
            tau = loss / q
            self.w = self.w + tau * y * x
            return tau
        return 0.0  # passive

    @property
    def band(self) -> Band:
        return Band("target", 1.0, 1.0)

    def update_lines(self) -> list[Line]:
        step = Line("step", self.step_text, "moves")
        return [hinge_line("1"), length_line(self.entries), step, NO_STEP, MOVE, STAY]


class PA1(PA):
    """PA-I: the PA step, but never larger than C.

    >>> from learners import train
    >>> train(PA1(C=0.1), [[1, 2]], [1]).weights[-1].tolist()
    [0.1, 0.2, 0.1]
    """

    key = "pa1"
    hinge_step = "capped"
    step_is_projection = for_this_rule()
    step_text = "τ = min(C, ℓ/‖x‖²) = min({C}, {loss}/{q}) = {tau}"
    C = aggressiveness(0.1)

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        loss = self.hinge(m, 1)  # max(0, 1 − m)
        q = squared_length(x)
        if loss > 0 and q > 0:  # aggressive
            tau = min(self.C, loss / q)
            self.w = self.w + tau * y * x
            return tau
        return 0.0  # passive


class PA2(PA):
    """PA-II: the PA step, damped by 1/(2C).

    >>> from learners import train
    >>> train(PA2(C=0.25), [[1, 2]], [1]).weights[-1].tolist()
    [0.125, 0.25, 0.125]
    """

    key = "pa2"
    hinge_step = "damped"
    step_is_projection = for_this_rule()
    step_text = "τ = ℓ/(‖x‖² + 1/(2C)) = {loss}/({q} + 1/(2·{C})) = {tau}"
    C = aggressiveness(0.03)

    def update(self, x: Floats, y: float) -> float:
        m = y * self.score(x)  # y w · x
        loss = self.hinge(m, 1)  # max(0, 1 − m)
        q = squared_length(x)
        if loss > 0 and q > 0:  # aggressive
            tau = loss / (q + 1 / (2 * self.C))
            self.w = self.w + tau * y * x
            return tau
        return 0.0  # passive


class MIRA(LinearLearner):
    """Take the step, at most 1, that makes the new w shortest (Crammer and Singer, 2003).

    >>> from learners import train
    >>> train(MIRA(), [[0, 2], [1, 1]], [1, -1], bias=False).weights.tolist()
    [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-0.5, 0.5, 0.0]]
    """

    key = "mira"
    family = "passive_aggressive"
    step_label = "τyx"
    divides_by_norm = True

    def update(self, x: Floats, y: float) -> float:
        loss = self.hinge(y * self.score(x), 0)  # max(0, −m)
        q = squared_length(x)
        if q > 0 and not self.w.any():  # w never grows, so seed it
            seed = 1 / sqrt(q)
            self.w = seed * y * x
            return seed
        if loss > 0 and q > 0:
            tau = min(1.0, loss / q)
            self.w = self.w + tau * y * x
            return tau
        return 0.0

    def update_lines(self) -> list[Line]:
        return [
            CRITERION,
            length_line(self.entries),
            Line("step", "τ = 1/‖x‖ = 1/√({q}) = {seed}", "moves"),
            Line("step", "τ = min(1, ℓ/‖x‖²) = min(1, {loss}/{q}) = {tau}", "moves"),
            Line("weights", "w′ = τ·y·x = {seed}·{y}·{x} = {w_next}", "moves"),
            NO_STEP,
            MOVE,
            STAY,
        ]


class ALMA(LinearLearner):
    """Approach a share 1 − α of the best margin, with w kept in the unit ball (Gentile, 2001).

    This is ALMA with p = 2, B = 1/α and C = √2. It judges x/‖x‖, so the score it asks of a point
    grows with ‖x‖.

    >>> from learners import train
    >>> train(ALMA(), [[0, 5]], [1], bias=False).weights[-1].tolist()
    [0.0, 1.0, 0.0]
    """

    key = "alma"
    family = "passive_aggressive"
    recorded = {"factors": "factor"}
    alpha = Number(0.5, symbol="α", low=1e-6, high=1, ends="[]", slider=(0.02, 1), step=0.02)

    def start(self) -> None:
        self.k = 1  # counts updates, not samples

    def update(self, x: Floats, y: float) -> float:
        score, length, k = self.score(x), sqrt(x @ x), self.k
        target = (1 / self.alpha - 1) / sqrt(k) * length
        short = self.is_mistake(score, y) or self.below(y * score, target)
        if short and length > 0:
            tau = sqrt(2 / k) / length
            h = self.w + tau * y * x
            h_length = sqrt(h @ h)
            self.w = h / max(1, h_length)  # back into the unit ball
            self.k = k + 1
            return tau
        return 0.0

    @property
    def factor(self) -> Floats:
        return np.eye(len(self.w)) / sqrt(self.k)

    @property
    def band(self) -> Band:
        return Band("relative", 1 / self.alpha - 1, 1 / self.alpha - 1, power=1)

    def update_lines(self) -> list[Line]:
        return [
            Line("target", "θ = (1/α − 1)·‖x‖/√k = (1/{alpha} − 1)·{length}/√({k}) = {target}"),
            hinge_line("θ", "{target}"),
            Line("step", "τ = √(2/k)/‖x‖ = √(2/{k})/{length} = {tau}", "moves"),
            NO_STEP,
            Line("half_step", "h = w + τ·y·x = {w} + {tau}·{y}·{x} = {h}", "moves"),
            Line("weights", "w′ = h/max(1, ‖h‖) = {h}/max(1, {h_length}) = {w_next}", "moves"),
            STAY,
        ]
