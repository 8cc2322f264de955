"""A picture's shapes, from the same modules that the browser runs, with a way back to data."""

import json

import numpy as np
from matplotlib.path import Path

from learners.gaussian import GaussianLearner
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate

SCRIPT = """((kind, step, phase, layers, [width, height], slot) => {
  const { stage, planes } = load("picture/figure.js").staged(show);
  const { Composer } = load("picture/composer.js");
  const [plane, weights] = [load("picture/plane.js"), load("picture/weights/index.js")];
  Object.assign(stage.layers, layers);
  stage.timeline.seek(step);
  stage.timeline.phase = phase;
  const box = kind === "plane" ? plane.everything(show, step) : weights.everything(stage.run);
  const area = { left: 40, top: 10, right: 40 + width, bottom: 10 + height };
  const view = load("picture/view.js").View.fitting(area, box, 16);
  const groups = kind === "plane"
    ? plane.planeGroups(new Composer(), stage, planes[slot], view)
    : weights.weightGroups(new Composer(), stage, stage.run, view);
  const legend = load("picture/legend.js").legendOf([{ name: "", groups }]);
  const { X } = load("picture/projection.js").projectionOf(stage.modelOf(planes[slot][0]));
  return { view, groups, legend: legend.map(({ text }) => text), places: [...X] };
})"""


class Drawn:
    def __init__(self, link, step, kind="plane", phase=0, size=(500, 400), slot=0, **layers):
        subject, layers = linked_subject(link), {"labels": False} | layers
        self.experiment = subject.experiment.only(slot)
        self.trace = self.experiment.run()
        found = evaluate(
            subject.show(), f"{SCRIPT}(...{json.dumps([kind, step, phase, layers, size, slot])})"
        )
        self.layers = {group["key"]: group["shapes"] for group in found["groups"]}
        self.view, self.legend = found["view"], found["legend"]
        self.places = np.reshape(found["places"], (-1, 2))
        area = self.view["area"]
        self.corner = np.array([area["left"], area["bottom"]])
        self.low, self.high = np.transpose([self.view["across"], self.view["up"]])
        self.scale = np.array([size[0], -size[1]]) / (self.high - self.low)

    def data(self, flat):
        return (np.reshape(flat, (-1, 2)) - self.corner) / self.scale + self.low

    def pixels(self, X):
        return (np.asarray(X) - self.low) * self.scale + self.corner

    def shapes(self, layer, kind):
        return [shape for shape in self.layers[layer] if shape["kind"] == kind]

    def corners(self, *shapes):
        """Those of lines or fills that are in view, as data."""
        X = self.data([value for shape in shapes for path in shape["paths"] for value in path])
        slack = 1e-9 * (self.high - self.low)
        return X[((self.low - slack <= X) & (self.high + slack >= X)).all(axis=1)]

    def marked(self, *shapes):
        """The rows of the points that carry one of these markers."""
        at = self.data([value for shape in shapes for value in shape["at"]])
        near = np.abs(at[:, None] - self.places).max(axis=2) < 1e-9
        assert near.any(axis=1).all()
        return near.any(axis=0)

    def covers(self, fill, X):
        """By the winding rule, as both painters fill."""
        turns = np.zeros(len(X))
        for flat in fill["paths"]:
            ring = np.reshape(flat, (-1, 2))
            x, y = ring.T
            sense = np.sign(x @ np.roll(y, -1) - y @ np.roll(x, -1))
            turns += sense * Path(ring).contains_points(self.pixels(X))
        return turns != 0

    def probes(self, count=300):
        return np.random.RandomState(0).uniform(self.low, self.high, (count, 2))


def direction(arrow):
    """On screen, from the middle of its tail to its tip."""
    corners = np.reshape(arrow["paths"][0], (-1, 2))
    return corners[0] - corners[3:5].mean(axis=0)


def is_probabilistic(trace):
    learner = trace.learner
    return learner.band.kind == "gap" and bool(learner.descends or learner.key == "logistic")


def rings_of(trace, step):
    """Where every point pulls, or a belief sets the targets, no point is ringed."""
    is_gaussian = isinstance(trace.learner, GaussianLearner)
    return trace.ringed(step) & (not is_probabilistic(trace) and not is_gaussian)
