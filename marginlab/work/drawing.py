"""From an edit of the points on screen to the whole set, of which they may be a subsample."""

from dataclasses import replace

import numpy as np

from marginlab.data.clouds import Cloud
from marginlab.data.own import Own
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation, subsample_rows
from marginlab.experiment import Experiment


def is_drawable(experiment: Experiment) -> bool:
    """The picture has to be the plane itself, and to leave out no class or held-out part."""
    preparation = experiment.preparation
    is_split = preparation.hold_out or experiment.points.held_out
    is_split = is_split and not isinstance(experiment.source, Cloud)
    return experiment.points.dimension == 2 and not (is_split or preparation.pair)


def redrawn(experiment: Experiment, shown: Points) -> Experiment:
    """The experiment whose own points put exactly `shown` on screen."""
    hidden = hidden_points(experiment)
    if shown.is_multiclass:  # a third class may just have been added
        hidden = replace(hidden, y=hidden.class_numbers)
    if not (len(hidden) and len(shown)):
        return replace(experiment, source=Own(points=shown), preparation=Preparation())

    X, y = np.vstack([shown.X, hidden.X]), np.concatenate([shown.y, hidden.y])
    # A subsample may have been taken to fit a limit, so a new point takes an old one's place.
    count = min(len(shown), experiment.preparation.subsample)
    visible = np.zeros(len(y), dtype=bool)
    visible[len(shown) - count : len(shown)] = True
    # Which rows are drawn depends on how many there are, so the points move to those rows.
    drawn = np.isin(np.arange(len(y)), subsample_rows(len(y), count))
    order = np.empty(len(y), dtype=np.int64)
    order[drawn], order[~drawn] = np.flatnonzero(visible), np.flatnonzero(~visible)
    whole = replace(shown, X=X[order], y=y[order])
    return replace(experiment, source=Own(points=whole), preparation=Preparation(subsample=count))


def hidden_points(experiment: Experiment) -> Points:
    """Those that a subsample leaves out, in the coordinates on screen."""
    points, preparation = experiment.source.load(), experiment.preparation
    left_out = np.delete(np.arange(len(points)), subsample_rows(len(points), preparation.subsample))
    hidden = replace(points.take(left_out), held_out=None)
    # Held-out points go through the same change of coordinates as the rest.
    return preparation.apply(replace(points, held_out=hidden)).held_out or hidden
