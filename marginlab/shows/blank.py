"""A plane with points but no run, for drawing on until there is something to learn from."""

from typing import cast

import numpy as np

from marginlab.experiment import Experiment
from marginlab.shows.building import show_of
from marginlab.shows.experiments import frame_of
from marginlab.shows.runs import named_points
from marginlab.shows.types import Run, RunPoints, Show
from marginlab.text import Catalogue


def blank_show(experiment: Experiment, text: Catalogue, message: str) -> Show:
    named = named_points(experiment, text)
    points = RunPoints(X=named.X, y=named.y, axes=named.features, classes=named.classes)
    # The blank layout reads no more of a run than this.
    run = cast(Run, {"points": points, "steps": 0, "updated": np.zeros(0, dtype=bool)})
    return show_of([run], text, "blank", frame=frame_of(experiment), message=message)
