"""The record of a run on sparse counts. It holds only what each step changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from learners.base import Learner
from learners.geometry import Bools, Floats, Ints, settle
from learners.options import Options
from learners.trace import Status
from learners.workings import Workings

Fade = Literal["", "scale", "subtract"]


@dataclass(frozen=True, eq=False)
class Counts:
    """Compressed rows: row i has `values` of `features`, from `starts[i]` to `starts[i + 1]`."""

    starts: Ints
    features: Ints
    values: Floats
    dimension: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sums(self, terms: Floats) -> Floats:
        """Of one term for each entry, row by row."""
        totals: Floats = np.add.reduceat(np.append(terms, 0.0), self.starts[:-1])
        return totals * (np.diff(self.starts) > 0)

    def scores(self, w: Floats) -> Floats:
        """Under weights with the bias last; exactly 0 where the terms cancel."""
        terms = w[self.features] * self.values
        return settle(self.sums(terms) + w[-1], self.sums(np.abs(terms)) + abs(w[-1]))


def faded(w: Floats, elapsed: Floats, fade: Fade) -> Floats:
    """What a penalty makes of weights whose features stay away while the clock runs so far."""
    if fade == "subtract":
        return w - np.copysign(np.minimum(np.abs(w), elapsed), w)
    return w * np.exp(-elapsed)


@dataclass(frozen=True, eq=False, repr=False)
class SparseTrace:
    """Arrays with `steps + 1` rows hold states, row 0 being the start; the others hold steps."""

    learner: Learner
    counts: Counts
    y: Floats
    options: Options
    status: Status
    order: Ints  # (steps,) the row seen
    step_sizes: Floats  # (steps,) 0 where the sample did not pull on the model
    sample_scores: Floats  # (steps,) before the step, by the weights that train
    changes: Floats  # for each update in turn, the new weights of its sample's features
    biases: Floats  # (steps + 1,)
    fade: Fade
    clock: Floats  # (steps + 1,) the penalty so far, on any weight that was left alone
    averages: bool  # whether it is the mean of the weights that predicts
    variances: Floats | None = None  # as `changes`: the diagonal of a Gaussian learner's Σ
    bias_variances: Floats | None = None  # (steps + 1,)
    sample_variances: Floats | None = None  # (steps,) xᵀΣx before the step
    workings: Workings | None = None  # with `explain=True`

    def __repr__(self) -> str:
        counts = f"{self.steps} steps, {self.updated.sum()} updates"
        return f"<{type(self).__name__} of {self.learner!r}: {counts}, {self.status}>"

    @property
    def steps(self) -> int:
        return len(self.step_sizes)

    @property
    def updated(self) -> Bools:
        return self.step_sizes.astype(bool)

    @property
    def mistakes(self) -> Bools:
        """Whether the weights that train misclassified each sample when it arrived."""
        return self.options.predicted(self.sample_scores) != self.y[self.order]

    def wrong_on_arrival(self) -> Bools:
        """As `mistakes`, but by the mean of the weights where that is what predicts."""
        if not self.averages:
            return self.mistakes
        counts, w = self.counts, np.array(self.options.initial)
        lags = np.zeros(len(w))  # how far the sum of the weights so far is behind t·w
        bias_totals = np.append(0.0, self.biases[1:].cumsum())
        sums, sizes, done = np.empty(self.steps), np.empty(self.steps), 0
        for t, (i, is_update) in enumerate(zip(self.order, self.updated, strict=True)):
            own = slice(counts.starts[i], counts.starts[i + 1])
            features, x = counts.features[own], counts.values[own]
            grown, behind = t * w[features], lags[features]
            sums[t] = (grown - behind) @ x + bias_totals[t]
            sizes[t] = np.abs(grown) @ x + abs(bias_totals[t])
            if is_update:
                new = self.changes[done : (done := done + len(features))]
                lags[features], w[features] = behind + t * new - grown, new
        scores = np.append(self.sample_scores[:1], settle(sums, sizes)[1:])
        return self.options.predicted(scores) != self.y[self.order]

    def targets(self, y: Floats, variances: Floats | None) -> Floats:
        """The signed scores that the learner asks of samples with these labels and xᵀΣx."""
        band = self.learner.band
        sizes = np.where(y > 0, band.positive, band.negative)
        return sizes * variances ** (band.power / 2) if variances is not None else sizes

    @property
    def sample_losses(self) -> Floats:
        y = self.y[self.order]
        targets = self.targets(y, self.sample_variances)
        signed = targets - settle(targets - y * self.sample_scores, targets)
        return self.learner.loss.of_samples(signed, targets)

    @cached_property
    def entries(self) -> tuple[Ints, Ints]:
        """For each of `changes`: its step, counted from 1, and its feature."""
        steps, starts = np.flatnonzero(self.step_sizes), self.counts.starts
        firsts, lengths = starts[self.order[steps]], np.diff(starts)[self.order[steps]]
        places = np.repeat(firsts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())
        return np.repeat(steps + 1, lengths), self.counts.features[places]

    def replay(self, steps: Iterable[int]) -> Iterator[tuple[Floats, Floats | None]]:
        """After each of these ascending steps: the weights that predict, and any variances."""
        when, features = self.entries
        start = np.array(self.options.initial)
        w, stamps, spreads = start.copy(), np.zeros(len(start)), np.ones(len(start))
        lags = np.zeros(len(start))  # how far the sum of the weights so far is behind t·w
        moves = self.changes - self.earlier_values(start) if self.averages else None
        bias_totals, done = np.append(0.0, self.biases[1:].cumsum()), 0
        for t in steps:
            new = slice(done, done := int(np.searchsorted(when, t, side="right")))
            w[features[new]], stamps[features[new]] = self.changes[new], self.clock[when[new]]
            now = faded(w, self.clock[t] - stamps, self.fade) if self.fade else w.copy()
            now[-1] = self.biases[t]
            if moves is not None and t:
                np.add.at(lags, features[new], (when[new] - 1) * moves[new])
                now = np.append(settle(t * w - lags, np.abs(lags))[:-1], bias_totals[t]) / t
            if self.variances is not None and self.bias_variances is not None:
                spreads[features[new]], spreads[-1] = self.variances[new], self.bias_variances[t]
            yield now, None if self.variances is None else spreads.copy()

    def earlier_values(self, start: Floats) -> Floats:
        """For each of `changes`, the weight that it replaced."""
        _, features = self.entries
        by_feature = np.argsort(features, kind="stable")
        earlier, follows = start[features], np.diff(features[by_feature]) == 0
        earlier[by_feature[1:][follows]] = self.changes[by_feature[:-1][follows]]
        return earlier

    def state_at(self, step: int = -1) -> tuple[Floats, Floats | None]:
        """The weights that predict, bias last, and any variances; by default at the end."""
        return next(self.replay([range(self.steps + 1)[step]]))
