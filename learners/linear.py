"""The base of every learner whose model is one vector, w = (w₁, w₂, …, b)."""

from itertools import chain
from math import hypot
from typing import Any, ClassVar

import numpy as np

from learners.base import PREDICTION, OnlineLearner
from learners.geometry import TIE, Floats, augment, settle
from learners.options import MAX_RECORDED, Options
from learners.trace import Trace
from learners.workings import Line, terms

STAY = Line("weights", "w′ = w = {w_next}", "stays")
NO_STEP = Line("step", "0", "stays")


def hinge_line(symbol: str, number: str | None = None) -> Line:
    return Line("loss", f"ℓ = max(0, {symbol} − m) = max(0, {number or symbol} − {{m}}) = {{loss}}")


def sample_line(entries: int) -> Line:
    return Line("sample", f"x = ({terms('{x[#]}', entries, ', ')}),   y = {{y}}")


def score_line(dimension: int, holds_bias: bool = False) -> Line:
    name, bias = ("w·x + b", "{b}") if holds_bias else ("w·x", f"{{w[{dimension}]}}")
    return Line("score", f"{name} = {terms('{w[#]}·{x[#]}', dimension)} + {bias} = {{score}}")


class LinearLearner(OnlineLearner):
    """Subclass this and write `update(self, x, y)`, where x is (x₁, x₂, …, 1) and y is ±1.

    A bias that is not learnt is kept out of w and x, where no rule can move it; `score` adds it.
    """

    w: Floats
    held_bias = 0.0
    # Further attributes to record at every step, by the field of `Trace` that each one fills.
    recorded: ClassVar[dict[str, str]] = {}

    def start(self) -> None:
        """Set up any state beside w."""

    def score(self, x: Floats) -> float:
        """w·x, and exactly 0 where its terms cancel."""
        if len(x) == 3:  # in the plane, plain floats are several times quicker
            w1, w2, b = self.w.tolist()
            x1, x2, one = x.tolist()
            b = b * one + self.held_bias
            self.magnitude = abs(w1 * x1) + abs(w2 * x2) + abs(b)
            score: float = w1 * x1 + w2 * x2 + b
        else:
            self.magnitude = float(abs(self.w).dot(abs(x))) + abs(self.held_bias)
            score = float(self.w.dot(x)) + self.held_bias
        return score if abs(score) > TIE * self.magnitude else 0.0

    def predict(self, x: Floats) -> int:
        return self.sign_of(self.score(x))

    def sign_of(self, score: float) -> int:
        return +1 if score > 0 or (score == 0 and self.tie != "negative") else -1

    def most_steps(self, dimension: int, classes: int = 1) -> int:
        most = super().most_steps(dimension, classes)
        return min(most, 4 * MAX_RECORDED // dimension**2) if "factors" in self.recorded else most

    def arithmetic(self) -> list[Line]:
        score = score_line(self.dimension, self.holds_bias)
        return [sample_line(self.entries), score, PREDICTION, *self.update_lines()]

    def update_lines(self) -> list[Line]:
        """The arithmetic after the prediction: loss, step size and new weights."""
        return [Line("weights", "w = {w}   →   w′ = {w_next}")]

    def begin(self, options: Options) -> None:
        self.w = np.array(options.initial)
        if not options.learn_bias:
            self.held_bias, self.w[-1] = options.initial[-1], 0.0
        self.start()

    def with_held_bias(self, weights: Floats, options: Options) -> Floats:
        if not options.learn_bias:
            weights[:, -1] = self.held_bias
        return weights

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.begin(options)
        rows = [self.w.tolist()]
        states = {field: [getattr(self, name)] for field, name in self.recorded.items()}
        columns = [(states[field], name) for field, name in self.recorded.items()]

        def step(x: Floats, label: float) -> float:
            size = self.update(x, label)
            before, after = rows[-1], self.w.tolist()
            after = before if after == before else self.without_residue(before, after)
            rows.append(after)
            for column, name in columns:
                column.append(getattr(self, name))
            # An `update` that returns nothing is taken to have pulled as far as w moved.
            return float(np.linalg.norm(np.subtract(after, before))) if size is None else size

        samples = augment(X, options.moves_bias)
        samples.flags.writeable = False
        touched, totals, sizes, status = self.visit(list(samples), y, options, step)
        flat = np.fromiter(chain.from_iterable(rows), float, len(rows) * len(self.w))
        w = self.with_held_bias(flat.reshape(len(rows), -1), options)
        products = w[:-1] * augment(X, options.bias)[touched[:, 0]]
        fields: dict[str, Any] = {field: np.array(values) for field, values in states.items()}
        if "weights" in fields:
            self.with_held_bias(fields["weights"], options)
        fields["iterates" if "weights" in fields else "weights"] = w
        scores = settle(products.sum(axis=1), np.abs(products).sum(axis=1))
        return Trace(
            self, X, y, options, status, touched, totals, sizes, sample_scores=scores, **fields
        )

    def without_residue(self, before: list[float], after: list[float]) -> list[float]:
        """Make 0.1 + 0.2 − 0.3 exactly 0, so that the residue cannot decide a later tie."""
        if len(after) > 3 and min(map(abs, after)) > TIE * hypot(*before):
            return after  # with many weights, this is much quicker than a look at each
        for k in range(len(after)):
            if 0 < abs(after[k]) <= TIE * abs(before[k]):
                after[k] = 0.0
                self.w = np.array(after)
        return after

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        x = augment(trace.X, trace.options.moves_bias)[trace.order]
        return super().named_values(trace) | {"x": x} | self.steps_of("w", trace.trained_weights)

    def steps_of(self, name: str, states: Floats) -> dict[str, Floats]:
        """Weights before and after each step, as `update` sees them."""
        held = {"b": states[1:, -1]} if self.holds_bias else {}
        seen = augment(states[:, :-1], bias=False) if self.holds_bias else states
        return held | {name: seen[:-1], f"{name}_next": seen[1:]}
