"""What is seen of a student's run, and where it first departs from a trace."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol

import numpy as np

from learners import Trace
from learners.geometry import Floats, Ints
from marginlab.checking.rules import Case, Rule
from marginlab.checking.watching import Watch

# Shares of the largest weight so far. They allow any order of operations, and a guard of 1e-8.
DOUBLE, SINGLE = 1e-7, 2e-5


@dataclass(frozen=True)
class Sighting:
    weights: Floats  # a row for each time that they are shown, with the bias last
    # A program shows its "end", and can be run again. A printout may show only its "last" weights.
    after: Literal["step", "update", "pass", "end", "last"]
    passes: int | None
    precision: float = DOUBLE
    slack: Floats | float = 0.0  # for each number, if it was rounded to be printed

    @property
    def is_final(self) -> bool:
        return self.after in ("end", "last")

    def steps_in(self, trace: Trace) -> Ints:
        """The step that each row should stand for."""
        assert trace.weights is not None
        moved: Any = np.diff(trace.weights, axis=0).reshape(trace.steps, -1).any(axis=1)
        every = len(trace.y) if self.after == "pass" and trace.learner.is_online else 1
        steps = np.arange(every, trace.steps + 1, every)
        steps = steps[moved] if self.after == "update" else steps[:0] if self.is_final else steps
        return np.append(steps, np.full(len(self.weights), trace.steps))[: len(self.weights)]

    def wrong_row(self, trace: Trace) -> int | None:
        assert trace.weights is not None
        steps, sizes = self.steps_in(trace), abs(trace.weights).reshape(trace.steps + 1, -1)
        allowed = self.precision * np.maximum.accumulate(sizes.max(axis=1))[steps] + 1e-12
        excess = abs(self.weights - trace.weights[steps]) - self.slack
        wrong = np.flatnonzero(excess.reshape(len(steps), -1).max(axis=1) > allowed)
        return int(wrong[0]) if len(wrong) else None

    def head(self, rows: int, points: int) -> "Sighting":
        """Its first rows, and passes enough for them."""
        if self.is_final or self.passes is None:
            return self
        slack = np.broadcast_to(self.slack, self.weights.shape)[:rows]
        passes = min(self.passes, -(-rows // points) if self.after == "step" else rows + 1)
        return replace(self, weights=self.weights[:rows], slack=slack, passes=passes)


class Witness(Protocol):
    """One way to call a student's code, or to read their table."""

    def seen(self, rule: Rule, case: Case, watch: Watch) -> Sighting:
        """Under the conventions of this rule. Raises a `Fault`."""
