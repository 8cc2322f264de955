"""The two beats in which each reader makes something: a line to draw, and a point to give."""

from dataclasses import replace

import numpy as np

from marginlab.analysis.separation import reference_line
from marginlab.experiment import Experiment
from marginlab.experiment.link import from_link, query_string, to_query
from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import DeckError
from marginlab.lecture.runs import experiments_of
from marginlab.lecture.script import Beat, Scene
from marginlab.shows.lecture_types import Gathering, Picture, Press
from marginlab.shows.runs import named_points
from marginlab.text import Catalogue

MOST_STAND_INS = 199  # With a reader's own point, they fit in a link.
Rows = list[list[float]]


def plane_of(key: str, beat: Beat, deck: Deck) -> Experiment:
    """The one run whose points the readers see."""
    experiments = experiments_of(beat, deck)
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


def gathering_of(beat: Beat, experiment: Experiment, text: Catalogue) -> Gathering:
    """Points that lie outside the limits are of other quantities, so they are moved within."""
    points = named_points(experiment, text)
    X, y = points.X[:MOST_STAND_INS], points.y[:MOST_STAND_INS]
    low, size = X.min(axis=0), np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    unit = 10 ** np.floor(np.log10(size / 2))
    around = np.column_stack(
        [np.floor((low - size / 8) / unit), np.ceil((low + size * 9 / 8) / unit)]
    )
    given = isinstance(beat.gather, list) and beat.gather
    limits = given or [float(f"{x:.12g}") for x in (around * unit[:, None]).ravel()]
    least, most = np.reshape(limits, (2, 2)).T
    if ((least > X) | (most < X)).any():
        X = least + (most - least) * (0.15 + 0.7 * (X - low) / size)
    classes = beat.classes or points.classes
    own = replace(from_link("data=own&standardise=1"), learners=experiment.learners)
    return {
        "X": X,
        "y": y,
        "axes": [*(beat.axes or points.features)],
        "classes": [*classes] if all(classes) else ["−1", "+1"],
        "limits": limits,
        "link": query_string(to_query(own)),
    }


def gathering_presses(press: Press, reveal: str, plane: Gathering, text: Catalogue) -> list[Press]:
    """The points are given, and then the whole cloud stands still."""
    plain: Press = {**press, "panels": ["gather"], "layers": [], "gathering": plane}
    plain |= {"step": 0, "phase": 0, "play": 0, "stats": []}
    return [
        {**plain, "asks": "gather", "say": press["say"] or text("lecture.gather")},
        {**plain, "say": reveal or text("lecture.gathered")},
    ]


def with_gathered(scene: Scene, deck: Deck, text: Catalogue, rows: Rows | None) -> Scene:
    """After a beat that gathers, runs learn from the room's points, or else from their stand-ins.

    They are standardised, as nobody knows beforehand how large the room's numbers will be.
    """
    first = next((k for k, beat in enumerate(scene.beats) if beat.gather), None)
    if first is None:
        return scene
    plane = gathering_of(scene.beats[first], plane_of("gather", scene.beats[first], deck), text)
    points = rows or np.column_stack([plane["X"], plane["y"]]).tolist()

    def on_points(beat: Beat) -> Beat:
        runs = [f"{link}{'?' * link.isalpha()}&standardise=1" for link in beat.links]
        panels = scene.panels_of(beat)
        panels = [*panels, "legend"] if "plane" in panels and "legend" not in panels else panels
        own = replace(beat, run=runs, points=points, file="", test_file="", without=[], drag=[])
        return replace(own, axes=plane["axes"], classes=plane["classes"], panels=panels, zoom=[])

    later = [b if b.is_on_words or not b.links else on_points(b) for b in scene.beats[first + 1 :]]
    return replace(scene, beats=scene.beats[: first + 1] + later)
