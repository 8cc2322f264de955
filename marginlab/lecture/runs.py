"""The experiments behind a beat, and what their traces answer."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from learners import Trace
from marginlab.cache import cached
from marginlab.data.own import Own, checked_points, listed_points
from marginlab.data.points import Points
from marginlab.data.reading import reading_of
from marginlab.data.reading.choosing import Choices
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.lecture.addresses import experiment_at
from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import DeckError, blamed_on, check_names, short
from marginlab.lecture.files import content_of
from marginlab.lecture.script import Beat
from marginlab.text import Catalogue

ANSWERS = ("stays", "clockwise", "anticlockwise")
NO_FILES = Deck([])


def experiments_of(beat: Beat, deck: Deck = NO_FILES) -> list[Experiment]:
    """One for each picture, with a single learner."""
    singles = [single for link in beat.links for single in experiment_at(link).each()]
    if len(singles) > MAX_LEARNERS:
        raise DeckError("run", "too_many", count=len(singles), limit=MAX_LEARNERS)
    with blamed_on("file" if beat.file else "points" if beat.points else "run"):
        return [with_points(beat, deck, single) for single in singles]


def with_points(beat: Beat, deck: Deck, experiment: Experiment) -> Experiment:
    if beat.is_on_words or not (beat.points or beat.file or beat.without):
        return experiment
    if beat.points or beat.file:
        all_classes = experiment.learner.is_multiclass or bool(experiment.preparation.pair)
        points = own_points(beat, deck, all_classes)
    else:  # these are the training part already
        points = replace(experiment.points, held_out=None)
        experiment = experiment.with_value("hold_out", 0)
    if not all(1 <= row <= len(points) for row in beat.without):
        raise DeckError("without", "range", low=1, high=len(points))
    points = points.take(np.delete(np.arange(len(points)), [row - 1 for row in beat.without]))
    return replace(experiment, source=Own(points=points))


def own_points(beat: Beat, deck: Deck, all_classes: bool = False) -> Points:
    if beat.file:
        points = file_points(beat, deck, all_classes)
    else:
        if isinstance(beat.points, str):
            check_names("points", [beat.points], point_sets())
        rows = point_sets()[beat.points] if isinstance(beat.points, str) else beat.points
        is_even = all(len(row) == max(2, len(rows[0])) for row in rows)
        # To a binary learner, a third label is more likely one that was left out.
        if not is_even or ((points := listed_points(rows)).is_multiclass and not all_classes):
            raise DeckError("points", "not_points", value=short(rows))
    check_lengths(beat, points)
    names = [*(beat.axes or points.features), *(beat.classes or points.classes)]
    unseen = points.held_out and checked_points(points.held_out.X, points.held_out.y, names)
    return replace(checked_points(points.X, points.y, names), held_out=unseen)


def check_lengths(beat: Beat, points: Points) -> None:
    """A beat names all the features or classes, or none."""
    for key, names in (("axes", points.features), ("classes", points.classes)):
        if len(getattr(beat, key)) not in (0, len(names)):
            raise DeckError(key, "length", count=len(names))


def file_points(beat: Beat, deck: Deck, all_classes: bool = False) -> Points:
    """Its `notes` say what the reader assumed."""
    label = None if beat.label == "" else beat.label
    positive = None if beat.positive == "" else beat.positive
    columns = "all" if beat.columns == ["all"] else tuple(beat.columns) or None
    keeps_all = (all_classes or len(beat.classes) > 2) and positive is None
    content = content_of(deck, "file", beat.file)
    test = (
        (beat.test_file, content_of(deck, "test_file", beat.test_file)) if beat.test_file else None
    )
    is_split = any(experiment_at(link).preparation.hold_out for link in beat.links)
    classes = "all" if keeps_all else None
    choices = Choices(columns, label, positive, classes=classes, held_out=not is_split)
    return points_in(content, choices, beat.sheet or None, beat.encoding or "utf-8-sig", test)


@cached
def points_in(
    content: bytes,
    choices: Choices,
    sheet: str | None,
    encoding: str,
    test: tuple[str, bytes] | None,
) -> Points:
    return reading_of(content, choices, sheet=sheet, encoding=encoding, test=test)[0].points


@cache
def point_sets() -> dict[str, list[list[float]]]:
    return tomllib.loads(Path(__file__).with_name("points.toml").read_text(encoding="utf-8"))


@cached
def trace_of(experiment: Experiment) -> Trace:
    """A scene may ask about many steps of one run."""
    return experiment.run()


def question_on(experiment: Experiment, step: int, text: Catalogue) -> tuple[list[str], int, str]:
    """What a step may do, which of those it does, and why. Only a line can turn."""
    trace = trace_of(experiment)
    if not experiment.learner.is_online:
        raise DeckError("ask", "not_online")
    if step > trace.steps:
        raise DeckError("ask", "past_end", step=step, steps=trace.steps)
    i = trace.order[step - 1]
    before, after = (
        f"{trace.signed(trace.scores(trace.X[i], t), trace.y[[i]])[0]:.2f}".replace("-", "−")
        for t in (step - 1, step)
    )
    weights = np.zeros((2, 2))
    if trace.weights is not None and trace.weights.shape[1:] == (3,):
        weights = trace.weights[step - 1 : step + 1]
    old, new = (complex(*w[:2]) for w in weights)
    turn, updated = float(np.angle(new * old.conjugate(), deg=True)), trace.updated[step - 1]
    can_turn = old and (not updated or (new and 0.5 <= abs(turn) < 179.5))
    answers = ANSWERS if can_turn else ("stays", "moves")
    answer = 0 if not updated else 2 if can_turn and turn > 0 else 1
    numbers = {"before": before, "after": after, "angle": f"{abs(turn):.0f}"}
    reason = text(f"lecture.answer.{answers[answer]}", **numbers)
    return [text(f"lecture.choice.{each}") for each in answers], answer, reason
