"""Runs a learner's own `update` on sparse counts, by handing it only the sample's features.

A penalty also shrinks the weights of absent features. So each sample carries a probe: a feature
that is 0, with a weight of 1. What `update` does to the probe it would have done to all the absent
weights, and a clock keeps the total until each of them is next needed.
"""

import copy
from array import array
from collections.abc import Callable
from dataclasses import replace
from math import log
from typing import Any

import numpy as np

from learners.adaline import BLOWN_UP
from learners.base import Learner, status_after
from learners.errors import InputError
from learners.gaussian import LARGEST_WRITTEN, GaussianLearner
from learners.geometry import TIE, Floats, Ints
from learners.gradient import GradientLearner, Pegasos
from learners.linear import LinearLearner
from learners.options import Options
from learners.passive_aggressive import ALMA, MIRA
from learners.perceptron import AveragedPerceptron
from learners.remembering import Pocket, VotedPerceptron
from learners.sparse_trace import Counts, Fade, SparseTrace, faded
from learners.trace import Status
from learners.workings import PLACEHOLDER, Line, Watcher

Update = Callable[[Floats, float], Any]
Step = Callable[[Ints, Floats, float], None]  # the features, their values, and the label

VANISHED = 800.0  # a clock's advance that scales any weight to 0
OBSTACLES = {
    "classes": "it is for many classes, and a corpus has two",
    "batch": "it takes all the texts at once, not one by one",
    "kernel": "it compares each text with all earlier ones, and has no weights for words",
    "pocket": "it scores all the texts after each update",
    "votes": "it keeps every earlier w, and has no one weight for a word",
    "length": "it rescales w by the length of all the weights",
    "absent": "its update changes the weights of words that are not in the text",
}
# Rows of arithmetic with one of these would be as long as the text.
LONG = {"x", "w", "w_next", "h", "Sigma", "Sigma_x", "mean", "eta_1"}


def obstacle(learner: Learner) -> str:
    """Why a step of this learner cannot be made from one text's words; a key of `OBSTACLES`."""
    reasons = {
        "classes": learner.is_multiclass,
        "batch": not learner.is_online,
        "kernel": not isinstance(learner, LinearLearner),
        "pocket": isinstance(learner, Pocket),
        "votes": isinstance(learner, VotedPerceptron),
        "length": isinstance(learner, ALMA) or (isinstance(learner, Pegasos) and learner.project),
    }
    return next((name for name, applies in reasons.items() if applies), "")


def refusal(learner: Learner, reason: str) -> InputError:
    message = f"{type(learner).__name__} cannot learn from words: {OBSTACLES[reason]}"
    return InputError(message, f"wordless_{reason}")


class Diagonal(GaussianLearner):
    """Keeps only the diagonal of Σ: for each feature, the variance of its weight."""

    sigma: Floats
    v = 0.0

    def variance(self, x: Floats) -> float:
        self.sigma_x = self.sigma * x  # a step needs it three times
        self.v = float(self.sigma_x.dot(x))
        return self.v

    def sigma_times(self, x: Floats) -> Floats:
        return self.sigma_x

    def tighten(self, x: Floats, c: float) -> None:
        shrink = c / (1 + c * self.v) * self.sigma_x * self.sigma_x
        self.sigma = abs(self.sigma - shrink)  # only rounding could take it below 0

    @property
    def diagonal(self) -> Floats:
        return self.sigma


def has_built_in_update(learner: Learner) -> bool:
    return type(learner).update.__module__.startswith("learners.")


class Recorder:
    """One run. The bias is the last feature but one of `weights`, and the probe is the last."""

    def __init__(self, learner: LinearLearner, counts: Counts, options: Options) -> None:
        self.learner, self.counts, self.options = learner, counts, options
        loss, self.is_known = learner.loss, has_built_in_update(learner)
        self.fade: Fade = "subtract" if loss.l1 else "scale" if loss.l2 else ""
        self.fade = self.fade if self.is_known else ""
        self.probes = bool(self.fade) or not self.is_known or isinstance(learner, MIRA)
        self.model = self.fresh_model()
        self.weights = np.append(options.initial, 1.0)
        self.weights[-2] *= options.learn_bias
        self.sizes, self.scores, self.changes = array("d"), array("d"), array("d")
        self.biases, self.clock = array("d", self.weights[-2:-1]), array("d", [0])
        self.variances, self.sample_variances = array("d"), array("d")
        self.bias_variances = array("d", [1])

    def fresh_model(self) -> Any:
        model: Any = copy.deepcopy(self.learner)
        if isinstance(model, GaussianLearner):
            model.__class__ = type(type(model).__name__, (Diagonal, type(model)), {})
        model.tie, model.dimension = self.options.tie, LARGEST_WRITTEN + 1  # so Σ is not written
        model.held_bias = 0.0 if self.options.learn_bias else self.options.initial[-1]
        # A rate that spares the bias has an entry for each weight, so it is cut to each sample.
        spares_bias = not model.loss.penalise_bias
        model.w = np.zeros(2 + spares_bias * int(np.diff(self.counts.starts).max()))
        model.start()
        if spares_bias and isinstance(model, GradientLearner):
            model.rates = ((eta, rate[-len(model.w) :]) for eta, rate in model.rates)  # type: ignore[index]
        return model

    def samples(self) -> tuple[Ints, Floats, list[int]]:
        """Each row's features and values, followed by any probe's and the bias's; and its start."""
        counts, extra = self.counts, 1 + self.probes
        ends, bias = np.repeat(counts.starts[1:], extra), counts.dimension
        features = np.insert(counts.features, ends, np.tile([bias + 1, bias][-extra:], len(counts)))
        inputs = [0.0, float(self.options.moves_bias)][-extra:]
        values = np.insert(counts.values, ends, np.tile(inputs, len(counts)))
        values.flags.writeable = False
        return features, values, (counts.starts + extra * np.arange(len(counts) + 1)).tolist()

    def run(self, y: Floats, update: Update) -> tuple[Any, Status]:
        """Returns the rows in the order seen, and how it ended."""
        (features, values, starts), labels = self.samples(), y.tolist()
        step, order, is_clean = self.with_state(self.stepper(update)), array("q"), False
        can_diverge = self.learner.band.kind == "fit"
        for rows in self.options.orders(len(y)):
            for i in rows:
                span = slice(starts[i], starts[i + 1])
                step(features[span], values[span], labels[i])
                order.append(i)
                if can_diverge and abs(self.scores[-1]) > BLOWN_UP:
                    return order, "diverged"
            is_clean = not any(self.sizes[-len(rows) :])
            if is_clean and self.options.passes is None:
                break
        return order, status_after(is_clean, self.options)

    def stepper(self, update: Update) -> Step:
        """The step is a closure, as it runs for every sample and attributes are slow."""
        model, weights, extra = self.model, self.weights, 1 + self.probes
        scores, sizes, changes, biases = self.scores, self.sizes, self.changes, self.biases
        score, is_known, fade, clock = model.score, self.is_known, self.fade, self.clock
        stamps = np.zeros(len(weights))

        def noted(x: Floats) -> float:
            scores.append(value := score(x))
            return float(value)

        if is_known:  # each of these scores its sample exactly once
            model.score = noted

        def step(at: Ints, x: Floats, y: float) -> None:
            before = faded(weights[at], clock[-1] - stamps[at], fade) if fade else weights[at]
            model.w = before
            size = update(x, y) if is_known else self.own_update(update, noted, x, y)
            after = model.w
            if fade:
                probe = after[-2]
                lost = 1 - probe if fade == "subtract" else -log(probe) if probe > 0 else VANISHED
                clock.append(clock[-1] + lost)
                weights[-2], stamps[-2:] = after[-1], clock[-1]
            if size:
                # Make 0.1 + 0.2 − 0.3 exactly 0, so that the residue cannot decide a later tie.
                after[abs(after) <= TIE * abs(before)] = 0
                weights[at], weights[-1] = after, 1
                changes.frombytes(after[:-extra].tobytes())
                if fade:
                    stamps[at] = clock[-1]
            sizes.append(size)
            biases.append(weights[-2])

        return step

    def own_update(
        self, update: Update, noted: Callable[[Floats], float], x: Floats, y: float
    ) -> float:
        """A user's rule may change w in place, return nothing, or reach beyond the sample."""
        model, before = self.model, self.model.w
        noted(x)
        model.w = before.copy()
        try:
            size = update(x, y)
        except ValueError as error:  # it keeps a vector of its own, as long as w was
            raise refusal(self.learner, "absent") from error
        model.w = np.array(model.w, dtype=float)
        if model.w[-2] != 1:
            raise refusal(self.learner, "absent")
        return float(size or np.linalg.norm(model.w - before))

    def with_state(self, step: Step) -> Step:
        """The step, with whatever else this learner keeps cut down to the sample."""
        model, weights, sizes, extra = self.model, self.weights, self.sizes, 1 + self.probes
        sigma, shrinks = np.ones(len(weights)), getattr(model, "shrinks", 1.0)
        nonzero = int(np.count_nonzero(weights[:-1]))

        def gaussian(at: Ints, x: Floats, y: float) -> None:
            model.sigma = sigma[at]
            step(at, x, y)
            if sizes[-1]:
                sigma[at] = model.sigma
                self.variances.frombytes(model.sigma[:-extra].tobytes())
            self.sample_variances.append(model.v)
            self.bias_variances.append(sigma[-2])

        def averaged(at: Ints, x: Floats, y: float) -> None:
            model.total = 0.0  # the mean is worked out from the record, when it is asked for
            step(at, x, y)

        def sparing(at: Ints, x: Floats, y: float) -> None:
            model.shrinks = np.asarray(shrinks)[-len(at) :]
            step(at, x, y)

        def seeding(at: Ints, x: Floats, y: float) -> None:
            """MIRA asks whether all of w is 0, so the probe stands for the absent weights."""
            nonlocal nonzero
            weights[-1] = 0
            absent = nonzero - int(np.count_nonzero(weights[at]))
            weights[-1] = absent > 0
            step(at, x, y)
            weights[-1] = 0
            nonzero = absent + int(np.count_nonzero(weights[at]))

        if isinstance(model, GaussianLearner):
            return gaussian
        if isinstance(model, AveragedPerceptron):
            return averaged
        if isinstance(model, MIRA) and self.is_known:
            return seeding
        return sparing if np.ndim(shrinks) else step


def short_lines(model: Learner) -> list[Line]:
    """The rows of the arithmetic that hold single numbers."""
    lines = [
        Line("length", "‖x‖² = {q}", line.when) if line.topic == "length" else line
        for line in model.arithmetic()
    ]
    return [line for line in lines if LONG.isdisjoint(dict(PLACEHOLDER.findall(line.text)))]


def train_sparse(
    learner: Learner, counts: Counts, y: Floats, options: Options, explain: bool = False
) -> SparseTrace:
    """Learn from checked input. Gaussian learners keep a diagonal Σ."""
    if reason := obstacle(learner):
        raise refusal(learner, reason)
    assert isinstance(learner, LinearLearner)
    recorder = Recorder(learner, counts, options)
    model = recorder.model
    watcher = Watcher(model.update, short_lines(model)) if explain else None
    with np.errstate(over="ignore", invalid="ignore"):
        order, status = recorder.run(y, watcher.watched() if watcher else model.update)
    if not np.isfinite(recorder.weights).all():
        raise InputError("the weights overflowed; take smaller steps", "overflow")
    trace = SparseTrace(
        *(copy.deepcopy(learner), counts, y, options),
        status="collapsed" if getattr(model, "collapsed", False) else status,
        order=np.array(order),
        step_sizes=np.asarray(recorder.sizes),
        sample_scores=np.asarray(recorder.scores),
        changes=np.asarray(recorder.changes),
        biases=np.asarray(recorder.biases) + model.held_bias,
        fade=recorder.fade,
        clock=np.asarray(recorder.clock) if recorder.fade else np.zeros(len(order) + 1),
        averages=isinstance(learner, AveragedPerceptron),
    )
    if learner.is_gaussian:
        names = ("variances", "bias_variances", "sample_variances")
        kept: dict[str, Any] = {name: np.asarray(getattr(recorder, name)) for name in names}
        trace = replace(trace, **kept)
    return (
        replace(trace, workings=watcher.workings(model, named_values(trace))) if watcher else trace
    )


def named_values(trace: SparseTrace) -> dict[str, Floats]:
    scores, y = trace.sample_scores, trace.y[trace.order]
    values = {"y": y, "score": scores, "m": y * scores, "loss": trace.sample_losses}
    return values | {"prediction": trace.options.predicted(scores)}
