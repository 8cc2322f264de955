"""What every learner declares, and the loop that the online ones share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal

import numpy as np

from learners.geometry import TIE, Band, Floats, Ints
from learners.losses import Loss
from learners.options import MAX_POINTS, MAX_RECORDED, MAX_STEPS, Options
from learners.params import Configurable
from learners.trace import Status, Trace
from learners.workings import Line

PREDICTION = Line("prediction", "ŷ = {prediction},   m = y·score = {y}·{score} = {m}")


class Diverged(Exception):
    """Raised in place of a step, to end the run there."""


class RuleClaim:
    """True of the class that makes it. A subclass with another key is another rule."""

    def __set_name__(self, owner: type[Learner], name: str) -> None:
        self.key = owner.key

    def __get__(self, learner: object, kind: type[Learner]) -> bool:
        return kind.key == self.key


def for_this_rule() -> Any:
    """Declares a `RuleClaim` where the type checker expects the bool that it gives."""
    return RuleClaim()


class Learner(Configurable):
    key: ClassVar[str] = "custom"
    family: ClassVar[str] = "custom"
    max_points: ClassVar[int] = MAX_POINTS
    step_label: ClassVar[str] = "Δw"  # names the arrow that is added to w
    # What the learner can do; menus and pictures follow from these.
    is_online: ClassVar[bool] = True
    is_gaussian: ClassVar[bool] = False
    is_multiclass: ClassVar[bool] = False
    takes_initial: ClassVar[bool] = True
    has_mistake_bound: ClassVar[bool] = False
    is_kernel: ClassVar[bool] = False
    # This is set if it predicts with other weights than it steps.
    predicts_with: ClassVar[Literal["", "mean", "pocket", "votes"]] = ""
    # This is set if a step descends the loss of the whole set: by "gradient", or as "newton" does.
    descends: ClassVar[str] = ""
    usual_passes: ClassVar[int] = 3  # that a menu gives it
    # How it takes a step; the slips that a student can make follow from these.
    is_mistake_driven: ClassVar[bool] = False
    has_penalty: ClassVar[bool] = False  # Its strength is `alpha`.
    has_rate_schedule: ClassVar[bool] = False  # Each step takes η and ηα from `rates`.
    divides_by_norm: ClassVar[bool] = False
    # If the step size comes from ℓ/‖x‖², this says whether it is "exact", "capped" or "damped".
    hinge_step: ClassVar[str] = ""
    # These depend on the very lines of `update`, so they are declared with `for_this_rule()`.
    has_delta_form: ClassVar[bool] = False  # The rule can be written η(t − o)x.
    is_logistic: ClassVar[bool] = False  # The rule can be written η(t − p)x, with t 0 or 1.
    step_is_projection: ClassVar[bool] = False
    counts_steps: ClassVar[bool] = False
    judges_all_points: ClassVar[bool] = False  # A single step looks at every point.
    divides_to_shrink: ClassVar[bool] = False
    has_fixed_target: ClassVar[bool] = False  # It keeps a belief, and still asks for m ≥ 1.
    needs_pass_limit: ClassVar[bool] = False  # A program for it does not wait for a clean pass.

    update: Callable[..., float | None]
    # Of the run in hand. `train` sets them on its copy, and on the trace's.
    dimension = 2
    class_count = 1  # rows of weights
    holds_bias = False  # b counts in the score, but stays where it started

    @classmethod
    def own_key(cls) -> str:
        """Empty if the key is only inherited, as the words and pictures under it may not fit."""
        return str(vars(cls).get("key") or "")

    @property
    def is_built_in(self) -> bool:
        """False for a user's class, even if it is a subclass of one of ours."""
        return type(self).__module__.startswith("learners.")

    @property
    def is_solver(self) -> bool:
        """Whether it runs to its optimum by itself, with no passes, order or start."""
        return not self.is_online

    @property
    def entries(self) -> int:
        """How many of the numbers in an augmented x take part in an update."""
        return self.dimension + (not self.holds_bias)

    def pass_cost(self, n: int) -> int:
        """How many steps a pass over n points counts as, against the limits."""
        return n

    def most_steps(self, dimension: int, classes: int = 1) -> int:
        """How many steps can be recorded."""
        return min(MAX_STEPS, MAX_RECORDED // (dimension * classes))

    @property
    def is_line(self) -> bool:
        """Whether the boundary is straight."""
        return True

    @property
    def band(self) -> Band:
        return Band("gap")

    @property
    def loss(self) -> Loss:
        return Loss()

    def arithmetic(self) -> list[Line]:
        """The rows that a student would write down for one step."""
        raise NotImplementedError

    def record(self, X: Floats, y: Floats, options: Options) -> Trace:
        """Learn from checked input. `train` calls this on a copy."""
        raise NotImplementedError

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        """Numbers for the arithmetic that are not variables of `update`, one row per step."""
        return {}


def status_after(clean: bool, options: Options) -> Status:
    """Of a run whose last pass was, or was not, free of updates."""
    return "converged" if clean else "pass_limit" if options.passes else "step_limit"


class OnlineLearner(Learner):
    """Sees one sample at a time. `update` returns the step size, or 0 if it stayed passive."""

    tie = "positive"
    magnitude = 0.0  # of the terms in the last score: the scale of its rounding error

    def is_mistake(self, score: float, y: float) -> bool:
        if score == 0:
            return self.tie == "mistake" or (y < 0) == (self.tie == "positive")
        return y * score < 0

    def hinge(self, m: float, target: float) -> float:
        """max(0, target − m), with a shortfall that is mere rounding taken as 0."""
        shortfall = target - m
        return shortfall if shortfall > TIE * (self.magnitude + target) else 0.0

    def below(self, m: float, target: float) -> bool:
        """m < target; the tie rule decides when they are equal."""
        if abs(target - m) <= TIE * (self.magnitude + target):
            return self.tie == "mistake"
        return m < target

    def visit(
        self,
        samples: Sequence[Any],
        y: Floats,
        options: Options,
        step: Callable[[Any, float], float],
    ) -> tuple[Ints, Floats, Floats, Status]:
        """Call `step` on each sample in turn. Returns the rows, totals, step sizes and status."""
        self.tie = options.tie
        labels = y.tolist()
        order: list[int] = []
        sizes: list[float] = []
        totals: list[float] = []
        alphas = [0.0] * len(y)
        try:
            for rows in options.orders(len(y)):
                order += rows
                for i in rows:
                    size = step(samples[i], labels[i])
                    alphas[i] += size
                    sizes.append(size)
                    totals.append(alphas[i])
                clean = not any(sizes[-len(rows) :])
                if clean and options.passes is None:
                    break
            status = status_after(clean, options)
        except Diverged:
            status = "diverged"
        touched = np.array(order[: len(sizes)])[:, None]
        return touched, np.array(totals)[:, None], np.array(sizes), status

    def named_values(self, trace: Trace) -> dict[str, Floats]:
        scores, losses, y = trace.sample_scores, trace.sample_losses, trace.y[trace.order]
        assert scores is not None and losses is not None
        return {
            "x": trace.X[trace.order],
            "y": y,
            "score": scores,
            "prediction": trace.predicted(scores),
            "m": y * scores,
            "loss": losses,
        }
