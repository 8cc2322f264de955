"""Kernels, and the online learners that use them: f(x) = Σ αᵢyᵢ·(k(xᵢ, x) + 1)."""

from dataclasses import dataclass
from math import inf

import numpy as np

from learners.base import PREDICTION, Learner, OnlineLearner
from learners.geometry import TIE, Band, Floats, Ints, settle
from learners.linear import NO_STEP, hinge_line, sample_line
from learners.options import MAX_KERNEL_POINTS, Options
from learners.params import Choice, Number, Whole
from learners.passive_aggressive import aggressiveness
from learners.perceptron import CRITERION
from learners.trace import Trace
from learners.workings import Line


@dataclass(frozen=True)
class Kernel:
    kind: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """k(a, b) for each row a of A and each row b of B."""
        if self.kind == "rbf":
            # By differences: ‖a‖² + ‖b‖² − 2a·b loses points that are close, far from the origin.
            squares = np.zeros((len(A), len(B)))
            for a, b in zip(A.T, B.T, strict=True):
                squares += np.subtract.outer(a, b) ** 2
            return np.exp(-self.gamma * squares)
        if self.kind == "poly":
            return (self.gamma * A @ B.T + self.coef0) ** self.degree
        return A @ B.T


class KernelModel(Learner):
    """A model that is a weighted sum of kernels on the training points."""

    max_points = MAX_KERNEL_POINTS
    is_kernel = True
    takes_initial = False
    kernel = Choice("rbf", ("linear", "poly", "rbf"))
    gamma = Number(
        0.5, symbol="γ", high=1e6, slider=(0.01, 10), only_if={"kernel": ("poly", "rbf")}
    )
    degree = Whole(
        2,
        symbol="d",
        low=1,
        high=6,
        ends="[]",
        slider=(1, 6),
        step=1,
        only_if={"kernel": ("poly",)},
    )
    coef0 = Number(
        1.0,
        symbol="c₀",
        high=1e6,
        ends="[]",
        slider=(0, 3),
        step=0.1,
        only_if={"kernel": ("poly",)},
    )

    @property
    def is_line(self) -> bool:
        return self.kernel == "linear"

    @property
    def kernel_function(self) -> Kernel:
        return Kernel(self.kernel, self.gamma, self.degree, self.coef0)

    def linear_weights(
        self, X: Floats, touched: Ints, changes: Floats, biases: Floats
    ) -> Floats | None:
        """w at every step, from each step's changes to αᵢyᵢ, if the kernel is linear."""
        if not self.is_line:
            return None
        terms = changes[:, :, None] * X[touched]
        w = settle(terms.sum(axis=1).cumsum(axis=0), np.abs(terms).sum(axis=1).cumsum(axis=0))
        return np.column_stack([np.vstack([np.zeros(X.shape[1]), w]), biases])


class KernelLearner(KernelModel, OnlineLearner):
    """`update` gets the sample's row number i. K holds k + 1; the 1 is the bias feature."""

    family = "kernel"

    def score(self, i: int) -> float:
        terms = self.alpha * self.y * self.K[i]
        score, self.magnitude = float(terms.sum()), float(np.abs(terms).sum())
        return score if abs(score) > TIE * self.magnitude else 0.0

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        kernel = self.kernel_function
        self.K, self.y, self.alpha = kernel(X, X) + options.moves_bias, y, np.zeros(len(y))
        scores: list[float] = []

        def step(i: int, label: float) -> float:
            scores.append(self.score(i))
            return self.update(i, label) or 0.0

        touched, totals, sizes, status = self.visit(range(len(y)), y, options, step)
        changes = sizes[:, None] * y[touched]
        biases = np.append(0.0, options.moves_bias * settle(changes.cumsum(), sizes.cumsum()))
        weights = self.linear_weights(X, touched, changes, biases)
        return Trace(
            *(self, X, y, options, status, touched, totals, sizes, weights),
            sample_scores=np.array(scores),
            kernel=kernel,
            biases=biases,
        )

    def arithmetic(self) -> list[Line]:
        return [
            sample_line(self.dimension),
            Line("score", "f(x) = Σ αᵢ·yᵢ·k(xᵢ, x) + b = {kernel_sum} + {b} = {score}"),
            PREDICTION,
            *self.update_lines(),
            NO_STEP,
            Line("coefficient", "α′ = α + τ = {alpha} + {tau} = {alpha_next}", "moves"),
            Line("coefficient", "α′ = α = {alpha_next}", "stays"),
        ]

    def update_lines(self) -> list[Line]:
        """The arithmetic of the loss and the step size."""
        raise NotImplementedError

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        assert trace.biases is not None
        values, b, after = super().named_values(trace), trace.biases[:-1], trace.totals[:, 0]
        return values | {
            "b": b,
            "kernel_sum": values["score"] - b,
            "tau": trace.step_sizes,
            "alpha": after - trace.step_sizes,
            "alpha_next": after,
        }


class KernelPerceptron(KernelLearner):
    """The perceptron, remembering its mistakes in place of w (Aizerman et al., 1964).

    >>> from learners import train
    >>> xor = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    >>> trace = train(KernelPerceptron(), xor, [-1, 1, 1, -1], passes=None)
    >>> np.sign(trace.scores(xor)).tolist()
    [-1.0, 1.0, 1.0, -1.0]
    """

    key = "kernel_perceptron"

    def update(self, i: int, y: float) -> float:
        score = self.score(i)  # Σⱼ αⱼ yⱼ K[j, i]
        if self.is_mistake(score, y):
            self.alpha[i] += 1
            return 1.0
        return 0.0

    @property
    def band(self) -> Band:
        return Band("dual")

    def update_lines(self) -> list[Line]:
        return [CRITERION, Line("step", "τ = 1", "moves")]


class KernelPA(KernelLearner):
    """PA-I with a kernel (Crammer, Dekel, Keshet, Shalev-Shwartz and Singer, 2006).

    >>> from learners import train
    >>> train(KernelPA(), [[3, 4]], [1]).scores([[3, 4]]).tolist()
    [1.0]
    """

    key = "kernel_pa"
    C = aggressiveness(1.0, extra=(inf,))

    def update(self, i: int, y: float) -> float:
        m = y * self.score(i)  # y Σⱼ αⱼ yⱼ K[j, i]
        loss = self.hinge(m, 1)  # max(0, 1 − m)
        q = float(self.K[i, i])
        if loss > 0 and q > 0:  # aggressive
            tau = min(self.C, loss / q)
            self.alpha[i] += tau
            return tau
        return 0.0  # passive

    @property
    def band(self) -> Band:
        return Band("dual", 1.0, 1.0, cap=self.C)

    def update_lines(self) -> list[Line]:
        step = "τ = min(C, ℓ/K(x, x)) = min({C}, {loss}/{q}) = {tau}"
        return [hinge_line("1"), Line("step", step, "moves")]
