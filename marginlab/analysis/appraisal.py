"""How well a run does on points that it has not seen: the measure that judges every remedy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learners import train
from learners.geometry import Bools, Floats, Ints
from learners.options import MAX_STEPS
from marginlab.analysis.measures import is_imbalanced
from marginlab.analysis.outcome import final_of
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation, first_of, resampled
from marginlab.experiment import Experiment, budget
from marginlab.workers import shared_out

FOLDS = 5
UNFITTED = {
    name: Preparation.params[name].default
    for name in ("standardise", "features", "resample", "train_size", "flip")
}


@dataclass(frozen=True)
class Appraisal:
    measure: str  # under `player.measure` in the catalogue
    error: float  # NaN if there are too few points to hold any out
    cut_short: bool = False
    work: int = 0
    spread: float = 0.0  # the standard deviation of the folds' own errors


def appraise(single: Experiment, max_steps: int = MAX_STEPS) -> Appraisal:
    """On the held-out points; a set that has none is cross-validated."""
    if not single.points.held_out:
        return cross_validate(single, trial_limit(single))
    final, key = final_of(single, max_steps), judging_curve(single.points)
    return Appraisal(key, final.values[key], final.cut_short, budget.work(single, final.steps))


def judging_curve(points: Points) -> str:
    assert points.held_out
    return judged_by(points.held_out)


def judged_by(points: Points) -> str:
    return "balanced" if not points.is_multiclass and is_imbalanced(points.y) else "held_out"


def trial_limit(single: Experiment) -> int:
    """Where a run that is made only to be judged stops."""
    share = int(MAX_STEPS / FOLDS / budget.step_work(single))
    return max(share, len(single.points)) if budget.is_open_ended(single) else MAX_STEPS


def most_work(single: Experiment) -> int:
    """What `appraise` can cost within the trial limit."""
    steps = trial_limit(single) if budget.is_open_ended(single) else single.least_steps
    return budget.work(single, steps) * (1 if single.points.held_out else FOLDS)


@cached
@shared_out(budget.job_size)
def cross_validate(single: Experiment, max_steps: int) -> Appraisal:
    """Each point is scored by a run whose training and preparation have not seen it.

    As on a cloud, it is judged by its own label, whatever the user flipped for training.
    """
    single.check_size()
    learner, judged = single.learner, unprepared(single)
    y, curve = judged.labels_for(learner), judged_by(judged)
    measure, folds = f"cross_validated_{curve}", folds_of(y)
    options: dict[str, Any] = {**single.options, "max_steps": max_steps}
    said, cut_short, work = np.empty(len(y)), False, 0
    for fold, seen in fold_points(single, judged, folds):
        if len(set(seen.y)) < 2 or not seen.held_out:
            return Appraisal(measure, np.nan)
        trace = train(single.trained, seen.X, seen.labels_for(learner), **options)
        said[folds == fold] = trace.predicted(trace.scores(seen.held_out.X))
        cut_short |= budget.was_cut_short(trace)
        work += budget.work(single, trace.steps)

    def error_among(rows: Bools) -> float:
        """A class that has no points here has no say."""
        classes = [y == label for label in np.unique(y[rows])] if curve == "balanced" else [rows]
        return float(np.mean([(said != y)[rows & each].mean() for each in classes]))

    spread = float(np.std([error_among(folds == fold) for fold in np.unique(folds)]))
    return Appraisal(measure, error_among(folds >= 0), cut_short, work, spread)


def unprepared(single: Experiment) -> Points:
    """The points that the folds share out: those that were chosen, as the source has them."""
    return single.with_values(**UNFITTED).points


def fold_points(single: Experiment, whole: Points, folds: Ints) -> Iterator[tuple[int, Points]]:
    """Each fold's training points, prepared by themselves, with the fold as their held-out set."""
    preparation, taught = single.preparation, whole.mislabelled(flipped_origins(single, whole))
    for fold in np.unique(folds).tolist():
        seen = first_of(taught.take(np.flatnonzero(folds != fold)), preparation.train_size)
        seen = resampled(seen) if preparation.resample else seen
        held_out = whole.take(np.flatnonzero(folds == fold))
        yield fold, preparation.shaped(replace(seen, held_out=held_out))


def flipped_origins(single: Experiment, whole: Points) -> Bools:
    """Which of the whole set's points the user has flipped, in any of their copies."""
    numbered = replace(whole, X=np.arange(len(whole))[:, None].repeat(2, axis=1).astype(float))
    drawing = {name: single.value(name) for name in ("resample", "train_size")}
    origins = Preparation(**drawing).apply(numbered).X[:, 0]
    return np.isin(np.arange(len(whole)), origins[[row - 1 for row in single.flipped]])


def folds_of(y: Floats) -> Ints:
    """Always the same folds for these labels, with each class dealt out evenly."""
    shuffled = np.random.RandomState(0).permutation(len(y))
    folds = np.empty(len(y), dtype=np.int64)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % FOLDS
    return folds
