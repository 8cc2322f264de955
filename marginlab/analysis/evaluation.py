"""How good a two-class model is. `web/core/evaluation.js` has the same measures, for a drag."""

from dataclasses import dataclass
from math import isnan, nan
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learners import InputError, Trace
from learners.geometry import Floats, Ints
from learners.labels import frame_values, numbered
from learners.training import checked_samples
from marginlab.analysis.measures import number, percent
from marginlab.text import catalogue


@dataclass(frozen=True)
class Evaluation:
    """A measure that does not exist is NaN, and `notes` says why."""

    threshold: float
    confusion: Ints  # true class by row, −1 first
    error: float
    precision: float
    recall: float
    f1: float
    auc: float
    average_precision: float
    roc: Floats  # rows of (false positive rate, recall), as the threshold falls
    precision_recall: Floats  # rows of (recall, precision), likewise
    notes: tuple[str, ...]

    def __str__(self) -> str:
        (tn, fp), (fn, tp) = self.confusion.tolist()
        rates = ", ".join(
            f"{name} {percent(getattr(self, name))}" for name in ("error", "precision", "recall")
        )
        return "\n".join(
            [
                f"On {tn + fp + fn + tp:,} points, at the threshold {number(self.threshold)}:",
                f"true −1: {tn:,} right, {fp:,} wrong; true +1: {fn:,} wrong, {tp:,} right",
                f"{rates}, F1 {number(self.f1)}, AUC {number(self.auc, 4)}",
                *self.notes,
            ]
        )


def evaluate(
    trace: Any, X: Any, y: ArrayLike, threshold: float = 0.0, step: int = -1
) -> Evaluation:
    """Of the model after `step` steps, on points or texts. A score ≥ `threshold` predicts +1.

    >>> from learners import LEARNERS, train
    >>> trace = train(LEARNERS["perceptron"](), [[1], [-1]], ["yes", "no"])
    >>> evaluate(trace, [[2], [0], [3]], ["yes", "no", "no"]).confusion.tolist()
    [[1, 1], [0, 1]]
    """
    if not hasattr(trace, "learner"):
        raise InputError("evaluate takes a trace from train(), train_texts() or from_sklearn()")
    if trace.learner.is_multiclass:
        raise InputError("evaluate is for two classes; learners.measure has a confusion for more")
    if not isinstance(threshold, Real) or isnan(threshold):
        raise InputError(f"threshold must be a number, not {threshold!r}")
    if type(step) is not int or not -trace.steps - 1 <= step <= trace.steps:
        raise InputError(f"there is no step {step!r}; this run has {trace.steps:,}")
    if isinstance(trace, Trace):
        points, signs = checked_samples(frame_values(X, trace.features), numbered(y, trace.labels))
        scores = trace.scores(points, step)
    else:
        scores = trace.scores(X, step)
        _, signs = checked_samples(np.zeros((len(scores), 1)), y)
    return of_scores(scores, signs, float(threshold))


def of_scores(scores: Floats, y: Floats, threshold: float = 0.0) -> Evaluation:
    is_positive, order = y > 0, np.argsort(-scores, kind="stable")
    confusion = np.bincount(2 * is_positive + (scores >= threshold), minlength=4).reshape(2, 2)
    (tn, fp), (fn, tp) = confusion.tolist()
    # Points with one score pass the threshold together, so a tie is a single stretch of a curve.
    ends = np.append(np.diff(scores[order]) != 0, True)
    found, alarms = np.cumsum(is_positive[order])[ends], np.cumsum(~is_positive[order])[ends]
    recalls = np.append(0, found) / (tp + fn or nan)
    rates = np.append(0, alarms) / (tn + fp or nan)
    precisions = found / (found + alarms)
    lacks = {"no_prediction": not tp + fp, "no_positive": not tp + fn, "no_negative": not tn + fp}
    return Evaluation(
        threshold,
        confusion,
        error=(fp + fn) / len(y),
        precision=tp / (tp + fp or nan),
        recall=tp / (tp + fn or nan),
        f1=2 * tp / (2 * tp + fp + fn or nan),
        auc=float(np.trapezoid(recalls, rates)),
        average_precision=float(np.diff(recalls) @ precisions),
        roc=np.column_stack([rates, recalls]),
        precision_recall=np.column_stack([recalls[1:], precisions]),
        notes=tuple(
            catalogue()(f"player.evaluation.{key}", positive="+1", negative="−1")
            for key in lacks
            if lacks[key]
        ),
    )
