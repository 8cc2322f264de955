"""A plane with points but no run, for drawing on until there is something to learn from."""

import numpy as np

from marginlab.experiment import Experiment
from marginlab.shows.building import frame_of
from marginlab.shows.runs import Json, named_points, show_of
from marginlab.text import Catalogue


def blank_show(experiment: Experiment, text: Catalogue, message: str) -> Json:
    points = named_points(experiment, text)
    run = {
        "points": {
            "X": points.X,
            "y": points.y,
            "axes": points.features,
            "classes": points.classes,
        },
        "steps": 0,
        "updated": np.zeros(0, dtype=bool),
    }
    return show_of([run], text, "blank", frame=frame_of(experiment), message=message)
