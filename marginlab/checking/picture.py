"""The student's line beside the right one, stopped at the step where they part."""

from dataclasses import replace
from typing import Any

import numpy as np

from learners import Band, LinearLearner, Trace, train
from learners.geometry import Floats
from learners.multiclass import MulticlassLearner
from marginlab.checking.judging import Difference
from marginlab.data.points import Points
from marginlab.homework.turns import options_of
from marginlab.shows.building import raced, show_of
from marginlab.shows.runs import describe
from marginlab.shows.types import Box, Show, Viewpoint
from marginlab.text import Catalogue


def replayed(right: Trace, theirs: Floats) -> Trace:
    """Their weights on the same samples, for as many steps as they are known."""
    steps, whole = len(theirs) - 1, right
    if right.learner.is_online:
        kind: Any = MulticlassLearner if right.learner.is_multiclass else LinearLearner
        later, asked = iter(theirs[1:]), right.learner.band

        class Replay(kind):  # type: ignore[misc]
            band = Band("gap") if asked.power else asked

            def update(self, _x: Floats, _y: float) -> None:
                setattr(self, "W" if self.is_multiclass else "w", next(later, theirs[-1]).copy())

        options = options_of(right)
        options.update(passes=right.steps // len(right.y), bias=True, learn_bias=True)
        whole = train(Replay(), right.X, right.y, **options)
    names = ("touched", "totals", "step_sizes", "sample_scores")
    cut = {name: rows[:steps] for name in names if (rows := getattr(whole, name)) is not None}
    return replace(whole, weights=theirs, status="pass_limit", **cut)


def are_apart(found: Difference) -> bool:
    """Weights that differ only in length have one line, and differ in their margins."""
    assert found.right.weights is not None
    pair = np.array([found.theirs[found.step], found.right.weights[found.step]])
    return bool(np.linalg.matrix_rank(pair, rtol=0.01) == 2)


def around_both_lines(found: Difference) -> Box:
    """A case may be one point, and the plane's own view of that could miss the lines."""
    assert found.right.weights is not None
    places, middle = [*found.right.X], found.right.X.mean(axis=0)
    for *w, b in (found.theirs[found.step], found.right.weights[found.step]):
        if length := np.dot(w, w):
            places.append(middle - (middle @ w + b) / length * np.array(w))
    low, high = np.min(places, axis=0), np.max(places, axis=0)
    (x, y), (width, height) = (low + high) / 2, 1.4 * (high - low) + 3
    return {"x": float(x), "y": float(y), "width": float(width), "height": float(height)}


def show_of_difference(found: Difference, text: Catalogue, points: Points | None = None) -> Show:
    right, points = found.right, points or Points.of(found.right)
    runs = [describe(each, text, points) for each in (replayed(right, found.theirs), right)]
    runs[0]["name"] = text("check.yours")
    is_flat = right.X.shape[1] <= 2 and not right.learner.is_multiclass
    layout = "overlay" if is_flat and are_apart(found) else "side"
    view: Viewpoint = {"step": found.step}
    if is_flat and right.X.shape[1] == 2:
        view["zoom"] = around_both_lines(found)
    return show_of(raced(runs), text, layout, frame="check", view=view)
