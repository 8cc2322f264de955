"""The record of a run: everything needed to show the model at any step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from learners.errors import InputError
from learners.geometry import ON_MARGIN, Bools, Floats, Ints, augment, settle, settled_scores
from learners.labels import Names, frame_values
from learners.options import Options
from learners.votes import mean_votes, votes_on_samples
from learners.workings import Workings

if TYPE_CHECKING:
    from learners.base import Learner
    from learners.kernels import Kernel

Status = Literal[
    "converged",
    "pass_limit",
    "step_limit",
    "collapsed",
    "not_separable",
    "iteration_cap",
    "diverged",
    "unbounded",
]


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """Arrays with `steps + 1` rows hold states, row 0 being the start; the others hold steps."""

    learner: Learner
    X: Floats
    y: Floats
    options: Options
    status: Status
    touched: Ints  # (steps, 1): the row of X seen; for SMO the pair; for a whole pass, all
    totals: Floats  # the α of each touched row after the step: its step sizes so far, summed
    step_sizes: Floats  # (steps,) 0 where the sample did not pull on the model
    weights: Floats | None  # (steps + 1, d + 1), bias last; None where the boundary can bend
    sample_scores: Floats | None = None  # (steps,) before the step; None for a batch learner
    iterates: Floats | None = None  # as `weights`: what trains, where it is not what predicts
    factors: Floats | None = None  # (steps + 1, d + 1, d + 1) see `Band`; a Gaussian's Σ is FFᵀ
    kernel: Kernel | None = None
    biases: Floats | None = None  # (steps + 1,) of a kernel model
    workings: Workings | None = None  # with `explain=True`
    labels: Names = ()  # the user's own, in the order of the classes, if they were not our numbers
    features: tuple[str, ...] = ()  # the columns of a data frame

    def __repr__(self) -> str:
        counts = f"{self.steps} steps, {self.updated.sum()} updates"
        return f"<Trace of {self.learner!r}: {counts}, {self.status}>"

    @property
    def steps(self) -> int:
        return len(self.step_sizes)

    @property
    def order(self) -> Ints:
        return self.touched[:, 0]

    @property
    def updated(self) -> Bools:
        return self.step_sizes.astype(bool)

    @property
    def trained_weights(self) -> Floats:
        """The weights that the rule steps, whether or not they are the ones that predict."""
        weights = self.weights if self.iterates is None else self.iterates
        assert weights is not None, "A kernel model has no weights."
        return weights

    @property
    def mistakes(self) -> Bools:
        """Whether the weights that train misclassified each sample when it arrived."""
        if self.sample_scores is None:
            return np.zeros(self.steps, dtype=bool)
        return self.predicted(self.sample_scores) != self.y[self.order]

    def misclassified(self) -> tuple[Bools, Bools]:
        """Whether the model that predicts has each sample wrong: before its step, and after it.

        The first differs from `mistakes` in a mean, a pocket or a vote.
        """
        if self.sample_scores is None:
            return self.mistakes, self.mistakes
        x, y = self.X[self.order], self.y[self.order]
        if self.weights is not None:
            steps = np.arange(self.steps)
            before, after = (self.scores_each(t, x[:, None])[:, 0] for t in (steps, steps + 1))
        elif self.iterates is not None:
            before, after = votes_on_samples(self.iterates, self.X, self.order, self.options)
        else:
            before, after = self.kernel_scores_on_samples()
        return self.predicted(before) != y, self.predicted(after) != y

    def kernel_scores_on_samples(self) -> tuple[Floats, Floats]:
        """Before each step and after it, from a running sum of each point's kernels."""
        assert self.kernel is not None and self.biases is not None
        K, sums = self.kernel(self.X, self.X), np.zeros(len(self.y))
        before, after = np.empty((2, self.steps))
        changes = self.step_sizes * self.y[self.order]
        for t, (i, change) in enumerate(zip(self.order.tolist(), changes.tolist(), strict=True)):
            before[t] = sums[i]
            if change:
                sums += change * K[i]
            after[t] = sums[i]
        return before + self.biases[:-1], after + self.biases[1:]

    def predicted(self, scores: Floats) -> Floats:
        """The labels that these scores stand for."""
        return self.options.predicted(scores)

    @property
    def sample_losses(self) -> Floats | None:
        """The loss of each sample when it arrived."""
        if self.sample_scores is None:
            return None
        band, y = self.learner.band, self.y[self.order]
        targets = np.where(y > 0, band.positive, band.negative)
        if band.power and self.factors is not None:
            x = augment(self.X, self.options.moves_bias)[self.order]
            spreads = np.linalg.norm(np.einsum("ti,tij->tj", x, self.factors[:-1]), axis=1)
            targets = targets * spreads**band.power
        margins = targets - settle(targets - y * self.sample_scores, targets)
        return self.learner.loss.of_samples(margins, targets)

    @property
    def covariances(self) -> Floats | None:
        """(steps + 1, d + 1, d + 1): Σ of a Gaussian learner."""
        if self.factors is None or not self.learner.is_gaussian:
            return None
        return self.factors @ self.factors.transpose(0, 2, 1)

    @property
    def alphas(self) -> Floats:
        """(n,): the final dual coefficients, each ≥ 0 except in Adaline."""
        return self.alphas_at(np.array([self.steps]))[0]

    def scores(self, points: ArrayLike, step: int = -1) -> Floats:
        """Decision values of the model after `step` steps; by default, of the final model."""
        return self.scores_at(np.array([range(self.steps + 1)[step]]), self.checked(points))[0]

    def checked(self, points: ArrayLike, name: str = "points") -> Floats:
        """Rows with as many features as the training points have."""
        grid = np.atleast_2d(np.asarray(frame_values(points, self.features), dtype=float))
        if grid.shape[1:] != self.X.shape[1:]:
            raise InputError(
                f"{name} must have shape (n, {self.X.shape[1]}), as in training, not {grid.shape}"
            )
        return grid

    def ringed(self, step: int = -1) -> Bools:
        """The support vectors after `step` steps, in the sense of the learner's `band`."""
        steps = np.array([range(self.steps + 1)[step]])
        return self.ringed_at(steps, self.signed(self.scores_at(steps, self.X), self.y))[0]

    def signed(self, scores: Floats, y: Floats) -> Floats:
        """m: positive where the scores favour the right class."""
        return y * scores

    # The methods below take ascending step numbers and give one row for each.

    def alphas_at(self, steps: Ints) -> Floats:
        rows = np.zeros((len(steps), len(self.y)))
        alphas, done = np.zeros(len(self.y)), 0
        for row, step in zip(rows, steps, strict=True):
            alphas[self.touched[done:step].ravel()] = self.totals[done:step].ravel()
            row[:], done = alphas, step
        return rows

    def scores_at(self, steps: Ints, points: Floats) -> Floats:
        if self.weights is not None:
            return settled_scores(self.weights[steps], points)
        if self.iterates is not None:
            return mean_votes(self.iterates, steps, points, self.options)
        assert self.kernel is not None and self.biases is not None
        signed = self.alphas_at(steps) * self.y
        used = signed.any(axis=0)
        return signed[:, used] @ self.kernel(self.X[used], points) + self.biases[steps, None]

    def scores_each(self, steps: Ints, points: Floats) -> Floats:
        """As `scores_at`, where each step has points of its own: (steps, n, d)."""
        if self.weights is None:
            return np.vstack([self.scores_at(steps[k : k + 1], X) for k, X in enumerate(points)])
        w, b = self.weights[steps, :-1, None], self.weights[steps, -1:]
        return settle((points @ w)[..., 0] + b, (np.abs(points) @ np.abs(w))[..., 0] + np.abs(b))

    def targets_at(self, steps: Ints) -> Floats:
        """The signed score asked of each training point; a single row if it never changes."""
        band = self.learner.band
        targets = np.where(self.y > 0, band.positive, band.negative)[None]
        if not band.power or self.factors is None:
            return targets
        z = self.factors[steps].transpose(0, 2, 1) @ augment(self.X, self.options.moves_bias).T
        variances = np.einsum("tin,tin->tn", z, z)
        return targets * variances ** (band.power / 2)

    def ringed_at(self, steps: Ints, margins: Floats, targets: Floats | None = None) -> Bools:
        """`targets` spares working out `targets_at` again."""
        kind = self.learner.band.kind
        if kind in ("gap", "dual"):
            return self.alphas_at(steps) > 0
        if kind == "fit":
            return np.zeros(margins.shape, dtype=bool)
        targets = self.targets_at(steps) if targets is None else targets
        if kind == "confidence":  # a point exactly on the edge would not cause an update
            return margins < targets * (1 - ON_MARGIN)
        return margins <= targets * (1 + ON_MARGIN)
