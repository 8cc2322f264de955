"""The runs that a figure is about, and the steps of them that are worth a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from learners import Curves, InputError, Trace
from learners.geometry import Floats, augment
from marginlab import palette
from marginlab.analysis.outcome import outcome
from marginlab.analysis.separation import Reference, reference_for
from marginlab.analysis.sweep import stops_along
from marginlab.experiment import Experiment
from marginlab.export.subject import Box, Subject
from marginlab.shows.runs import named_points, settings_of

SMALLEST_VIEW = 1e-100  # points nearer than this are drawn as one; its square is still a float


@dataclass(frozen=True)
class Run:
    trace: Trace
    name: str
    settings: str
    colour: str
    finished: bool = False  # a batch learner in a race is shown at its optimum throughout
    original: Trace | None = None  # the same run without the flipped labels

    def step_at(self, step: int) -> int:
        return self.trace.steps if self.finished else min(step, self.trace.steps)

    def focus_at(self, step: int) -> int:
        """The step whose sample is in focus, counting from 1; 0 if there is none."""
        return 0 if self.finished or step > self.trace.steps else step


class Scene:
    def __init__(self, subject: Subject) -> None:
        experiment = subject.experiment
        experiment.check_size(subject.runs)
        self.subject, self.text = subject, subject.text
        self.palette = palette.DARK if subject.dark else palette.LIGHT
        self.points = named_points(experiment, self.text)
        self.runs = [self.run_of(single, slot) for slot, single in enumerate(experiment.each())]
        stops = stops_along(experiment, subject.vary) if subject.vary else {}
        self.swept = [subject.trace_of(stop) for stop in stops.values()]
        self.steps = max(trace.steps for trace in self.live)

    def run_of(self, single: Experiment, slot: int) -> Run:
        subject, learner = self.subject, single.learner
        racing = any(each.is_online for each in subject.experiment.learners)
        finished = racing and not learner.is_online
        trace = subject.trace_of(single)
        state = self.text(
            "player.board.unfinished" if trace.status != "converged" else "player.board.finished"
        )
        run = Run(
            trace,
            self.text.learner(learner),
            ", ".join(filter(None, [state * finished, settings_of(learner, self.text)])),
            self.palette[f"run{slot}" if subject.is_race else "ink"],
            finished,
        )
        if subject.flipped:
            return replace(run, original=subject.trace_of(single.with_value("flip", ())))
        return run

    @property
    def live(self) -> list[Trace]:
        return [run.trace for run in self.runs if not run.finished]

    @property
    def step(self) -> int:
        """The step that was asked for, or else the last. In a sweep it may be a longer run's."""
        step = self.subject.step
        if step is not None and step > max(trace.steps for trace in self.live + self.swept):
            message = f"there is no step {step:,}; this run has {self.steps:,}"
            raise InputError(message, "no_such_step", step=step, steps=self.steps)
        return self.steps if step is None else min(step, self.steps)

    @property
    def planes(self) -> list[list[Run]]:
        """The runs on each plane."""
        return [self.runs] if self.subject.overlay else [[run] for run in self.runs]

    def shows(self, layer: str) -> bool:
        return self.subject.layers.get(layer, True)

    @cached_property
    def curves(self) -> list[Curves]:
        return [self.points.measure(run.trace) for run in self.runs]

    @cached_property
    def reference(self) -> Reference | None:
        subject, trace = self.subject, self.runs[0].trace
        if subject.is_race or subject.vary or not self.shows("reference"):
            return None
        points, bias = subject.experiment.points, trace.options.bias
        return reference_for(points, trace.learner, bias, outcome(trace), subject.reference)

    @cached_property
    def box(self) -> Box:
        """Where the reader has zoomed to, or else all the points with some air."""
        traces = [run.trace for run in self.runs] + self.swept
        origin = [np.zeros((1, 2)) for trace in traces if not trace.options.bias]
        X = np.vstack([trace.X for trace in traces] + origin)
        low, high = X.min(axis=0), X.max(axis=0)
        size = (high - low).max()
        air = 0.2 * size if size > SMALLEST_VIEW else 2 * max(1, *np.abs(low))
        (x, y), (width, height) = (low + high) / 2, high - low + air
        return self.subject.camera or Box(x=x, y=y, width=width, height=height)

    def position(self, step: int) -> str:
        where = self.text("player.position", step=step, steps=self.steps)
        if not self.live[0].learner.is_online:
            return where
        number = {"pass": max(1, -(-step // len(self.points)))}
        return f"{where} · {self.text('player.pass', **number)}"

    def telling_steps(self, most: int) -> list[int]:
        """The start, the end, and the updates between; of too many, those that spread the change.

        Equal amounts of movement lie between the chosen updates, so a great swing is kept and a
        long spell of small corrections gets a picture or two.
        """
        movement = np.zeros(self.steps + 1)
        for trace in self.live:
            movement[1 : trace.steps + 1] += movement_of(trace)
        updates = np.flatnonzero(movement[:-1])
        count = most - 2
        if len(updates) > count:
            travelled = movement[updates].cumsum()
            picks = np.searchsorted(travelled, (np.arange(count) + 0.5) / count * travelled[-1])
            # One swing may take several picks; the spare ones go to the updates after it.
            lag = np.maximum.accumulate(picks - np.arange(count))
            updates = updates[np.minimum(lag, len(updates) - count) + np.arange(count)]
        return [0, *updates.tolist(), self.steps]


def movement_of(trace: Trace) -> Floats:
    """How much each step changes the picture: above 0 for an update, and otherwise 0."""
    if trace.weights is None:
        sizes = np.abs(trace.step_sizes)
        change = sizes / np.maximum(sizes.cumsum(), np.finfo(float).tiny)
    else:
        (left, bottom), (right, top) = trace.X.min(axis=0), trace.X.max(axis=0)
        corners = np.array([[left, bottom], [left, top], [right, bottom], [right, top]])
        scores = trace.weights @ augment(corners).T
        lengths = np.linalg.norm(scores, axis=1, keepdims=True)
        change = np.linalg.norm(np.diff(scores / np.where(lengths > 0, lengths, 1), axis=0), axis=1)
    return trace.updated * (change + 1e-6)
