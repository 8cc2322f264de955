"""Small problems with friendly numbers, made from a seed."""

from dataclasses import dataclass

import numpy as np

from learners import LEARNERS, Learner, Trace, train
from marginlab.cache import cached, cached_property
from marginlab.data.own import Own
from marginlab.data.points import Points
from marginlab.experiment import Experiment, Training
from marginlab.experiment.training import PLAIN, Convention
from marginlab.homework.notation import Notation
from marginlab.homework.turns import Turn, turns_of
from marginlab.text import Catalogue

REACH = 3  # coordinates lie from −3 to 3
MAX_DENOMINATOR = 12


@dataclass(frozen=True)
class Drill:
    """A rule to practise. It is stated under `practice.rule` in the catalogue."""

    learner: Learner
    steps: int
    start_unit: int = 1  # the starting weights are multiples of this

    @property
    def has_fixed_step(self) -> bool:
        return "eta" in self.learner.params and not self.learner.is_logistic


DRILLS = {
    "perceptron": Drill(LEARNERS["perceptron"](eta=1), steps=5),
    # Each step halves w, so it starts even.
    "svm": Drill(LEARNERS["svm"](eta=1, margin=1, alpha=0.5), steps=4, start_unit=2),
    "pa": Drill(LEARNERS["pa"](), steps=4),
    "logistic": Drill(LEARNERS["logistic"](eta=1), steps=2),
}


class Workable:
    """A run that a student works by hand."""

    trace: Trace
    convention: Convention = PLAIN

    @cached_property
    def turns(self) -> list[Turn]:
        return turns_of(self.trace)


@dataclass(frozen=True)
class Problem(Workable):
    drill: Drill
    seed: int
    experiment: Experiment
    trace: Trace

    @property
    def name(self) -> str:
        return f"{self.drill.learner.key}-{self.seed}"

    def statement(self, text: Catalogue) -> list[str]:
        """The task and the rule, in paragraphs."""
        learner, notation = self.drill.learner, Notation.of(self.trace)
        *w, b = self.trace.options.initial
        numbers = {k: notation.number(v) for k, v in learner.values.items() if type(v) is float}
        return [
            text("practice.task", w=notation.vector(w), b=notation.number(b)),
            text(f"practice.rule.{learner.key}", **numbers),
        ]


@cached
def problem_of(rule: str, seed: int) -> Problem:
    """Printed sheets name the seed, so a seed must always give the same problem."""
    drill, random = DRILLS[rule], np.random.RandomState(seed)
    while True:
        X = random.randint(-REACH, REACH + 1, (drill.steps, 2)).astype(float)
        line, start = random.randint(-2, 3, (2, 3))
        y = np.sign(X @ line[:2] + line[2])  # from a line, so that the points can be separated
        distinct = len({*map(tuple, X.tolist())}) == len(X) and X.any(axis=1).all()
        if not (distinct and set(y) == {-1, 1} and start[:2].any() and start[2]):
            continue
        w1, w2, b = (drill.start_unit * start).tolist()
        training = Training(passes=1, shuffle=False, w1=w1, w2=w2, b=b)
        experiment = Experiment((drill.learner,), Own(points=Points(X, y)), training=training)
        trace = train(drill.learner, X, y, initial=(w1, w2, b))
        if is_friendly(trace):
            return Problem(drill, seed, experiment, trace)


def is_friendly(trace: Trace) -> bool:
    """Both kinds of step, small fractions, and no tie, so that every course has the same answer."""
    assert trace.weights is not None and trace.sample_scores is not None
    if trace.learner.is_logistic:  # No step is passive or exact, so the scores need only be small.
        return bool((abs(abs(trace.sample_scores) - 1.4) < 1.1).all())
    if not 2 <= trace.updated.sum() < trace.steps:
        return False
    margins = trace.y * trace.sample_scores
    if np.isclose(margins, 0).any() or np.isclose(margins, trace.learner.band.positive).any():
        return False
    return are_simple([*trace.weights.ravel(), *trace.step_sizes])


def are_simple(numbers: list[float]) -> bool:
    multiples = np.outer(numbers, range(1, MAX_DENOMINATOR + 1))
    return bool((abs(multiples - multiples.round()) < 1e-8).any(axis=1).all())
