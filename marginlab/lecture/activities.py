"""The two beats in which each reader makes something: a line to draw, and a point to give."""

from dataclasses import replace

import numpy as np

from marginlab.analysis.separation import reference_line
from marginlab.experiment import Experiment
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.lecture.errors import DeckError
from marginlab.lecture.script import Beat, Scene
from marginlab.shows.lecture_types import Gathering, Picture, Press
from marginlab.shows.runs import named_points
from marginlab.text import Catalogue

Rows = list[list[float]]


def check_plane(key: str, experiments: list[Experiment], beat: Beat) -> Experiment:
    """The one run whose points the readers see."""
    if len(experiments) > 1:
        raise DeckError(key, "one_learner")
    if beat.is_on_words:
        raise DeckError(key, "needs_two_features")
    first = experiments[0]
    shown = first.with_values(features="raw", standardise=False) if key == "gather" else first
    if shown.points.dimension != 2 or shown.points.is_multiclass or len(set(shown.points.y)) < 2:
        raise DeckError(key, "needs_two_classes_in_plane")
    return shown


def drawing_presses(
    press: Press, reveal: str, experiment: Experiment, picture: Picture, text: Catalogue
) -> list[Press]:
    """The lines are drawn, the best one is shown, and fresh points judge them if there are any."""
    if not (street := reference_line(experiment.points, True)):
        raise DeckError("draw", "no_best_line")
    picture["reference"] = street
    kind = "street" if street.margin else "soft_street"
    plain: Press = {**press, "panels": ["draw"], "step": 0, "phase": 0, "play": 0, "stats": []}
    say, best = press["say"] or text("lecture.draw"), reveal or text(f"lecture.{kind}")
    presses: list[Press] = [
        {**plain, "asks": "draw", "layers": [], "say": say},
        {**plain, "layers": ["reference"], "say": best},
        {**plain, "layers": ["reference", "fresh"], "say": text("lecture.fresh")},
    ]
    return presses[: 3 if "fresh" in picture["runs"][0] else 2]


def gathering_presses(
    press: Press, reveal: str, beat: Beat, experiment: Experiment, text: Catalogue
) -> list[Press]:
    """The points are given, and then the whole cloud stands still."""
    points = named_points(experiment, text)
    low, high = points.X.min(axis=0), points.X.max(axis=0)
    air = np.where(high > low, (high - low) / 4, 1)
    around = [float(f"{x:.12g}") for x in np.column_stack([low - air, high + air]).ravel()]
    classes = beat.classes or points.classes
    own = from_link("data=own&standardise=1")
    own = replace(own, learners=experiment.learners)
    gathering: Gathering = {
        "X": points.X,
        "y": points.y,
        "axes": [*(beat.axes or points.features)],
        "classes": [*classes] if all(classes) else ["−1", "+1"],
        "limits": beat.gather if isinstance(beat.gather, list) else around,
        "link": query_string(to_query(own)),
    }
    plain: Press = {**press, "panels": ["gather"], "layers": [], "gathering": gathering}
    plain |= {"step": 0, "phase": 0, "play": 0, "stats": []}
    return [
        {**plain, "asks": "gather", "say": press["say"] or text("lecture.gather")},
        {**plain, "say": reveal or text("lecture.gathered")},
    ]


def with_gathered(scene: Scene, rows: Rows, gathering: Gathering) -> Scene:
    """After the beat that gathers them, the scene's runs learn from the room's points."""
    first = next(k for k, beat in enumerate(scene.beats) if beat.gather) + 1

    def on_rows(beat: Beat) -> Beat:
        own = replace(beat, points=rows, file="", test_file="", without=[], drag=[])
        return replace(own, axes=gathering["axes"], classes=gathering["classes"])

    later = [b if b.is_on_words or not b.links else on_rows(b) for b in scene.beats[first:]]
    return replace(scene, beats=scene.beats[:first] + later)
