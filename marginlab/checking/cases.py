"""Small seeded cases that reach every branch of a rule, the smallest first."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from learners import LEARNERS, Trace
from learners.geometry import Floats
from marginlab.cache import cached
from marginlab.checking.rules import Case, Rule, hangs_on_rounding

HAIRS = (0, *(side * 2.0**-k for k in (12, 10, 4) for side in (1, -1)))  # off a threshold
SCALES = (1 / 8, 16, 256)  # so that a cap of any usual size both binds and does not
LARGEST_EXPONENT = 200  # e to a larger score overflows in code that is otherwise right
MOST_PASSES_TO_CLEAN = 25


class Maker:
    def __init__(self, rule: Rule, features: int, classes: int) -> None:
        self.rule, self.features, self.random = rule, features, np.random.RandomState(0)
        self.classes = classes if rule.learner.is_multiclass else 2
        self.labels = (
            np.arange(float(classes)) if rule.learner.is_multiclass else np.array([1.0, -1])
        )

    def whole(self, *shape: int) -> Floats:
        """From −3 to 3, and never 0, behind which a slip could hide."""
        return self.random.choice([-3.0, -2, -1, 1, 2, 3], shape)

    def start(self, scale: float = 1) -> Floats:
        rows = [self.classes] * self.rule.learner.is_multiclass
        start = scale * self.whole(*rows, self.features + 1)
        start[..., -1] *= self.rule.training.bias
        return start

    def case(self, count: int, start: Floats | None = None, scale: float = 1) -> Case:
        y = self.random.permutation(np.resize(self.random.permutation(self.labels), count))
        return Case(scale * self.whole(count, self.features), y, start, classes=self.classes)

    def measured(self, count: int, start: Floats | None) -> Case:
        """Numbers as data has them, with a 0 here and there."""
        case = self.case(count, start)
        X = (self.random.randn(*case.X.shape) + case.y[:, None]).round(3)
        X[::5, 1:] = 0
        return replace(case, X=X)

    def aimed(self, before: Case) -> Iterator[Case]:
        """One more point, on each threshold and a hair to either side of it."""
        learner, trace = self.rule.learner, self.rule.run(before, 1)
        if learner.is_multiclass or trace is None:
            return
        w = trace.trained_weights[-1] if before.start is None else before.start
        for y, target in ((1, learner.band.positive), (-1, learner.band.negative)):
            for m in [edge + hair for edge in dict.fromkeys([0, target]) for hair in HAIRS]:
                x, k = np.append(self.whole(self.features), 1), abs(w[:-1]).argmax()
                x[k] += (y * m - w @ x) / (w[k] or 1)
                earlier = before.cut(len(before.y) * (before.start is None))
                yield replace(before, X=np.vstack([earlier.X, x[:-1]]), y=np.append(earlier.y, y))

    def from_any_start(self) -> Iterator[Case]:
        yield from (self.case(1, self.start()) for _ in range(12))
        yield from (self.case(1, self.start(0)) for _ in range(6))
        for case in (self.case(1, self.start(1 / 8)) for _ in range(4)):
            yield replace(case, X=case.X * (np.arange(self.features) > 0))
        start = self.start(1 / 4)
        start[..., 0] = 1
        yield from self.aimed(self.case(1, start))
        for scale in SCALES:
            yield from (self.case(1, self.start(), scale) for _ in range(3))
            yield from (self.case(1, self.start(scale), 1 / 2) for _ in range(3))
        for count in (2, 2, 3, 3, 4, 5):
            yield from (self.case(count, self.start(scale)) for scale in (0, 1 / 2))
        yield self.measured(12 if self.rule.learner.is_gaussian else 60, self.start(0.3))

    def from_its_own_start(self) -> Iterator[Case]:
        """A whole program may need every class to be present."""
        least = self.classes
        yield from (self.case(least + more) for more in (0, 1, 2) for _ in range(4))
        yield from self.aimed(Case(self.whole(2, self.features), np.array([1.0, -1])))
        yield from (self.case(least + 1, scale=scale) for scale in SCALES for _ in range(2))
        yield from (replace(self.case(least + more), passes=3) for more in (0, 1, 2, 3))
        # Whole numbers often tie, which can rule a case out.
        yield from (replace(self.measured(least + more, None), passes=3) for more in (1, 2, 3, 4))
        yield replace(self.measured(12, None), passes=2)


def is_fair(trace: Trace | None) -> bool:
    if trace is None or hangs_on_rounding(trace):
        return False
    if not (trace.options.moves_bias or trace.X.any(axis=1).all()):
        return False  # nobody guards against dividing by the length of the origin
    is_logistic = trace.learner.loss.shape == "logistic"
    scores = trace.sample_scores if trace.learner.is_online else trace.scores(trace.X)
    return not is_logistic or abs(np.array(scores)).max() < LARGEST_EXPONENT


def is_soon_learnt(rule: Rule, case: Case) -> bool:
    perceptron = LEARNERS["perceptron"]()
    if rule.learner.is_multiclass:
        perceptron = rule.learner
    trace = Rule(perceptron, rule.training).under(tie="mistake").run(case, MOST_PASSES_TO_CLEAN)
    return trace is not None and trace.status == "converged"


@cached
def cases_for(rule: Rule, features: int, classes: int, kind: str) -> list[Case]:
    """For code that takes single `steps`, is told its `passes`, or stops `by_itself`."""
    maker = Maker(rule, features, classes)
    made = list(maker.from_any_start() if kind == "steps" else maker.from_its_own_start())
    if kind == "by_itself" and not rule.learner.needs_pass_limit:
        made = [case for case in made if is_soon_learnt(rule, case)]
    fair = [case for case in made if is_fair(rule.run(case, case.passes))]
    return sorted(fair, key=lambda case: len(case.y) * case.passes)
