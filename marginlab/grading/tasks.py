"""Personal problems. All those of one rule have the same kinds of step, in some order.

A secret and an ID must give the same problem in every release, so nothing here may change what is
drawn from the stream. `tests/fixtures/assignment-v1.json` pins it.
"""

import hmac
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from learners import LEARNERS, MULTICLASS, Learner, Trace, train
from learners.geometry import Floats, augment
from marginlab.cache import cached_property
from marginlab.experiment.training import Convention, Training
from marginlab.homework.marking import CLASSES
from marginlab.homework.problems import DRILLS, REACH, Workable, are_simple
from marginlab.homework.turns import Move, Turn, steered

FAR = REACH + 1  # each problem has such a coordinate, and none in Practice does
PLACES = np.array(list(product([k for k in range(-FAR, FAR + 1) if k], repeat=2)), dtype=float)


@dataclass(frozen=True)
class Plan:
    learner: Learner
    steps: tuple[str, ...]  # wrong, with the label if it matters; inside the margin; or right
    start_unit: int = 1


PLANS = {
    "perceptron": Plan(
        DRILLS["perceptron"].learner, ("wrong+", "wrong-", "wrong", "right", "right")
    ),
    "svm": Plan(DRILLS["svm"].learner, ("wrong+", "wrong-", "inside", "right"), start_unit=2),
    "pa": Plan(DRILLS["pa"].learner, ("wrong", "inside", "right", "right")),
    "pocket": Plan(LEARNERS["pocket"](), ("wrong+", "wrong-", "wrong", "right", "right")),
    "pegasos": Plan(LEARNERS["pegasos"](alpha=0.5), ("wrong+", "wrong-", "inside", "right")),
    "multi_perceptron": Plan(
        MULTICLASS["multi_perceptron"](), ("wrong", "wrong", "right", "right")
    ),
}


@dataclass(frozen=True, eq=False)
class Task(Workable):
    rule: str
    training: Training
    X: Floats
    y: Floats
    start: Floats

    @property
    def convention(self) -> Convention:  # type: ignore[override]
        return self.training.convention(self.learner)

    @property
    def learner(self) -> Learner:
        return PLANS[self.rule].learner

    @property
    def has_pocket(self) -> bool:
        return self.learner.predicts_with == "pocket"

    def run(self, learner: Learner) -> Trace:
        switches = {"tie": self.training.tie, "learn_bias": self.training.learn_bias}
        return train(learner, self.X, self.y, initial=self.start, **switches)  # type: ignore[arg-type]

    @cached_property
    def trace(self) -> Trace:
        return self.run(self.convention.trained(self.learner))

    def errors_of(self, w: Floats) -> int:
        said = self.trace.predicted(augment(self.X) @ w)
        return int((said != self.y).sum())


class DeadEnd(Exception):
    """No point makes a step of the kind that is due."""


def kinds_of(turn: Turn, y: float) -> list[str]:
    """Of the step that each place would make. No tie is used, so all courses decide alike."""
    scores = (augment(PLACES) @ turn.w.T).round(9)
    if turn.learner.is_multiclass:
        second, best = np.sort(scores)[:, -2:].T
        return np.select(
            [second == best, scores.argmax(axis=1) == y], ["tie", "right"], "wrong"
        ).tolist()
    m, wrong = y * scores, "wrong+" if y > 0 else "wrong-"
    cases = [m < 0, (m == 0) | (m == turn.target), m < turn.target]
    return np.select(cases, [wrong, "tie", "inside"], "right").tolist()


def drawn(rule: str, training: Training, random: np.random.RandomState) -> Task:
    """The learner runs, and at each step is handed a point that makes the step that is due."""
    plan, chosen = PLANS[rule], dict[int, float]()
    labels = range(len(CLASSES)) if plan.learner.is_multiclass else (1.0, -1.0)
    shape = (len(labels), 3) if plan.learner.is_multiclass else (3,)
    start = plan.start_unit * np.array([-2.0, -1, 1, 2])[random.randint(4, size=shape)]
    due = iter([plan.steps[k] for k in random.permutation(len(plan.steps))])

    def choose(turn: Turn) -> Move:
        wanted, kinds = next(due), {y: kinds_of(turn, y) for y in labels}
        for k in random.permutation(len(PLACES) * len(labels)).tolist():
            place, y = k // len(labels), labels[k % len(labels)]
            if place not in chosen and kinds[y][place].startswith(wanted):
                move = replace(turn, x=np.append(PLACES[place], turn.x[-1]), y=y).taken()
                if move.weights[..., :2].any() and are_simple([move.size, *move.weights.ravel()]):
                    chosen[place] = y
                    return move
        raise DeadEnd

    blank = Task(rule, training, PLACES[: len(plan.steps)], np.ones(len(plan.steps)), start)
    blank.run(steered(blank.convention.trained(plan.learner), choose))
    return replace(blank, X=PLACES[list(chosen)], y=np.array(list(chosen.values()), dtype=float))


def is_fit(task: Task) -> bool:
    classes = len(task.start) if task.start.ndim == 2 else 2
    if abs(task.X).max() < FAR or len(set(task.y)) < classes:
        return False
    if not task.has_pocket:
        return True
    trace = task.trace
    assert trace.iterates is not None and trace.weights is not None
    pocketed = np.diff(trace.weights, axis=0).any(axis=1).sum()
    return bool(pocketed == 1 and (trace.iterates @ augment(task.X).T).all())


def tasks_for(secret: str, student: str, rule: str, training: Training) -> Iterator[Task]:
    """Without end. The first is the student's, unless another student already has it."""
    digest = hmac.digest(secret.encode(), f"{rule}\n{student}".encode(), "sha256")
    random = np.random.RandomState(np.frombuffer(digest, "<u4"))
    while True:
        with suppress(DeadEnd):
            if is_fit(task := drawn(rule, training, random)):
                yield task
