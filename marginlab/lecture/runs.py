"""The experiments behind a beat, and what their traces answer."""

from dataclasses import replace

import numpy as np

from marginlab.data.own import Own
from marginlab.data.points import Points
from marginlab.experiment import Experiment
from marginlab.experiment.link import from_link
from marginlab.lecture.script import Beat, point_sets
from marginlab.text import Catalogue

ANSWERS = ("stays", "clockwise", "anticlockwise")


def experiments_of(beat: Beat) -> list[Experiment]:
    """One for each picture, with a single learner."""
    return [with_points(beat, single) for link in beat.links for single in from_link(link).each()]


def with_points(beat: Beat, experiment: Experiment) -> Experiment:
    if not beat.points and not beat.without:
        return experiment
    if beat.points:
        rows = np.array(point_sets()[beat.points], dtype=float)
        (across, up), (negative, positive) = beat.axes, beat.classes
        points = Points(rows[:, :2], rows[:, 2], (across, up), (negative, positive))
    else:
        points = experiment.points
    points = points.take(np.delete(np.arange(len(points)), [row - 1 for row in beat.without]))
    return replace(experiment, source=Own(points=points))


def answer_to(experiment: Experiment, step: int, text: Catalogue) -> tuple[int, str]:
    """Which of `ANSWERS` is right about this step, and why."""
    trace = experiment.run()
    assert trace.weights is not None
    i = trace.order[step - 1]
    before, after = (
        f"{trace.y[i] * trace.scores(trace.X[i], t)[0]:.2f}".replace("-", "−")
        for t in (step - 1, step)
    )
    old, new = (complex(*w[:2]) for w in trace.weights[step - 1 : step + 1])
    turn = float(np.angle(new * old.conjugate(), deg=True))
    answer = ANSWERS[0] if not trace.updated[step - 1] else ANSWERS[1 if turn < 0 else 2]
    reason = text(f"lecture.answer.{answer}", before=before, after=after, angle=f"{abs(turn):.0f}")
    return ANSWERS.index(answer), reason
