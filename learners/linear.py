"""The base of every learner whose model is three numbers, w = (w₁, w₂, b)."""

from typing import Any, ClassVar

import numpy as np

from learners.base import PREDICTION, OnlineLearner
from learners.geometry import TIE, Floats, augment, settle
from learners.options import Options
from learners.trace import Trace
from learners.workings import Line

SAMPLE = Line("sample", "x = ({x[0]}, {x[1]}, {x[2]}),   y = {y}")
SCORE = Line("score", "w·x = {w[0]}·{x[0]} + {w[1]}·{x[1]} + {w[2]} = {score}")
STAY = Line("weights", "w′ = w = {w_next}", "stays")
NO_STEP = Line("step", "0", "stays")


def hinge_line(symbol: str, number: str | None = None) -> Line:
    return Line("loss", f"ℓ = max(0, {symbol} − m) = max(0, {number or symbol} − {{m}}) = {{loss}}")


class LinearLearner(OnlineLearner):
    """Subclass this and write `update(self, x, y)`, where x is (x₁, x₂, 1) and y is ±1."""

    w: Floats
    # Further attributes to record at every step, by the field of `Trace` that each one fills.
    recorded: ClassVar[dict[str, str]] = {}

    def start(self) -> None:
        """Set up any state beside w."""

    def score(self, x: Floats) -> float:
        """w·x, and exactly 0 where its terms cancel."""
        w1, w2, b = self.w.tolist()
        x1, x2, one = x.tolist()
        self.magnitude = abs(w1 * x1) + abs(w2 * x2) + abs(b * one)
        score: float = w1 * x1 + w2 * x2 + b * one
        return score if abs(score) > TIE * self.magnitude else 0.0

    def predict(self, x: Floats) -> int:
        return +1 if self.score(x) >= 0 else -1

    def arithmetic(self) -> list[Line]:
        return [SAMPLE, SCORE, PREDICTION, *self.update_lines()]

    def update_lines(self) -> list[Line]:
        """The arithmetic after the prediction: loss, step size and new weights."""
        return [Line("weights", "w = {w}   →   w′ = {w_next}")]

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        self.w = np.array(options.initial)
        self.start()
        rows = [self.w.tolist()]
        states = {field: [getattr(self, name)] for field, name in self.recorded.items()}

        def step(x: Floats, label: float) -> float:
            size = self.update(x, label)
            before, after = rows[-1], self.w.tolist()
            if after != before:
                after = self.without_residue(before, after)
            rows.append(after)
            for field, name in self.recorded.items():
                states[field].append(getattr(self, name))
            # An `update` that returns nothing is taken to have pulled as far as w moved.
            return float(np.linalg.norm(np.subtract(after, before))) if size is None else size

        samples = augment(X, options.bias)
        samples.flags.writeable = False
        touched, totals, sizes, status = self.visit(list(samples), y, options, step)
        w = np.array(rows, dtype=float)
        terms = w[:-1] * samples[touched[:, 0]]
        fields: dict[str, Any] = {field: np.array(values) for field, values in states.items()}
        fields["iterates" if "weights" in fields else "weights"] = w
        scores = settle(terms.sum(axis=1), np.abs(terms).sum(axis=1))
        return Trace(
            self, X, y, options, status, touched, totals, sizes, sample_scores=scores, **fields
        )

    def without_residue(self, before: list[float], after: list[float]) -> list[float]:
        """Make 0.1 + 0.2 − 0.3 exactly 0, so that the residue cannot decide a later tie."""
        for k in range(3):
            if 0 < abs(after[k]) <= TIE * abs(before[k]):
                after[k] = 0.0
                self.w = np.array(after)
        return after

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        w = trace.weights if trace.iterates is None else trace.iterates
        assert w is not None
        x = augment(trace.X, trace.options.bias)[trace.order]
        return super().named_values(trace) | {"x": x, "w": w[:-1], "w_next": w[1:]}
