"""Works out code's conventions from what it does: its start, rate, order, bias and labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.checking.calling import Calling, Outputs, callings_of, counts_in
from marginlab.checking.family import (
    BATCHES,
    ORDERS,
    Family,
    Grid,
    Schedule,
    final_weights,
    grid_for,
)
from marginlab.checking.forms import MOST_PASSES
from marginlab.checking.signatures import BIASES, numbers_written
from marginlab.checking.watching import Fault, Watch

POINTS, COUNT, CASES = 3, 2, 60
UNTIL_CLEAN = 40  # passes, by which a perceptron has learnt any of the separable cases
SCALES = (1, 4, 1 / 4, 16, 1, 2)
# The search is bounded by work and not by time, so every machine gives one answer.
MOST_WORK, WORK_OF_A_STEP, WORK_OF_A_LINE, WORK_OF_A_CALL = 30_000_000, 500, 25, 3000
Reading = tuple[str, str, int]  # the vector; the bias's array, or first, last or none; its sign


@dataclass(frozen=True)
class Inference:
    """Each row of the grid gives the code's weights in every case."""

    calling: Calling
    reading: Reading
    schedule: Schedule
    grid: Grid
    predicts_otherwise: bool


def cases_of(width: int, is_separable: bool) -> list[tuple[Floats, Floats]]:
    """Code with no limit may run until it has every point right."""
    random, cases = np.random.RandomState(0), list[tuple[Floats, Floats]]()
    while len(cases) < CASES:
        X, y = random.randn(POINTS, width), random.permutation([1.0, -1, random.choice([1, -1])])
        if not is_separable or (y * (X @ (y @ X)) > 0.7).all():
            cases.append((X * min(SCALES[len(cases) % len(SCALES)], 4 if is_separable else 16), y))
    return cases


def readings_of(outputs: Outputs, width: int) -> dict[Reading, Floats]:
    """Each way to take w and b from what it gave."""
    found: dict[Reading, Floats] = {}
    scalars = {name: value for name, value in outputs.items() if value.size == 1}
    for (name, vector), sign in product(outputs.items(), (1, -1)):
        if vector.size == width + 1:
            found[name, "last", sign] = np.append(vector[:-1], sign * vector[-1])
            found[name, "first", sign] = np.append(vector[1:], sign * vector[0])
        elif vector.size == width:
            found |= {(name, k, sign): np.append(vector, sign * b) for k, b in scalars.items()}
            if not scalars.keys() & set(BIASES):  # A bias that never moves is no convention.
                found[name, "none", 1] = np.append(vector, 0)
    return found


class Search:
    def __init__(self, code: Any, family: Family) -> None:
        self.code, self.family, self.work = code, family, 0
        self.written = numbers_written(code, most=8)
        self.has_run = False  # whether any calling has given something like weights
        self.cases = {each: cases_of(*each) for each in product((2, 3), (False, True))}
        # The weights of the first case, which all callings share.
        self.firsts: dict[Any, Floats] = {}
        self.thing: Any = None  # that the last call made

    def best(self) -> Inference | None:
        for calling in callings_of(self.code):
            if self.work > MOST_WORK:
                break
            if found := next(self.inferences(calling), None):
                return found
        return None

    def call(self, calling: Calling, case: Any, count: int = COUNT) -> dict[Reading, Floats]:
        watch = Watch()
        try:
            with watch.running():
                outputs, self.thing = calling.run(case[0], case[1], count)
        except Fault:
            outputs = {}
        self.work += WORK_OF_A_CALL + WORK_OF_A_LINE * watch.lines
        return readings_of(outputs, calling.width)

    def inferences(self, calling: Calling) -> Iterator[Inference]:
        is_counted = calling.is_stepwise or "count" in calling.roles
        function = getattr(self.code, calling.method, self.code)
        is_limited = is_counted or bool(counts_in(function) + counts_in(self.code))
        cases = self.cases[calling.width, not is_limited]
        seen = [self.call(calling, cases[0])]
        if not seen[0]:
            return
        self.has_run = True
        numbers = tuple({*calling.given_numbers, *self.written})
        grid = grid_for(self.family, numbers, POINTS)
        starts = self.call(calling, cases[0], 0) if is_counted else {}
        orders: Sequence[str] = BATCHES if self.family.order in BATCHES else ORDERS
        orders = [each for each in orders if each == "in_order" or not calling.is_stepwise]
        for order, reading in product(orders, seen[0]):
            for schedule in self.schedules(
                calling, order, reading, starts.get(reading), is_counted
            ):
                left, first = grid, (frozenset(numbers), is_limited, schedule)
                for k, case in enumerate(cases):
                    seen += [self.call(calling, case) for _ in range(k + 1 - len(seen))]
                    if self.work > MOST_WORK or reading not in seen[k]:
                        break
                    finals = None if k else self.firsts.get(first)
                    if finals is None:
                        finals = self.finals(left, schedule, case)
                        self.firsts.setdefault(first, finals)
                    if not len(left := left[agreeing(finals, seen[k][reading])]):
                        break
                else:
                    # Some order of the points could excuse code that hardly ever learns.
                    if sum(tuple(each[reading]) != schedule.start for each in seen) > CASES / 2:
                        cut = 0.5 * (left[0]["low"] == 0)
                        differs = self.predicts_otherwise(calling, cases, reading, cut)
                        yield Inference(calling, reading, schedule, left, differs)

    def schedules(
        self, calling: Calling, order: str, reading: Reading, own: Floats | None, is_counted: bool
    ) -> Iterator[Schedule]:
        has_bias, width = reading[1] != "none", calling.width
        levels = dict.fromkeys([0.0, 1.0, *(each for each in self.written if each < 1)])
        starts = {(*[w] * width, b * has_bias): 0 for w in levels for b in (0.0, w, -w)}
        written = [each for each in self.written if type(each) is int and each <= MOST_PASSES]
        counts = [COUNT] if is_counted else [*dict.fromkeys([1, *written, UNTIL_CLEAN])]
        for count, start in product(counts, starts if own is None else [tuple(own)]):
            if is_counted or order != "drawn":
                yield Schedule(order, count, has_bias, start)

    def finals(self, grid: Grid, schedule: Schedule, case: Any) -> Floats:
        finals = final_weights(self.family, grid, schedule, case[0], case[1])
        self.work += POINTS * schedule.count * (WORK_OF_A_STEP + finals[..., 0].size)
        return finals

    def predicts_otherwise(
        self, calling: Calling, cases: Any, reading: Reading, cut: float
    ) -> bool:
        """Whether its `predict` puts a point on the other side than its own weights do."""
        for case in cases[:8]:
            w = self.call(calling, case)[reading]
            X = np.random.RandomState(1).randn(20, calling.width)
            X *= (abs(w[-1]) or 1) / (np.linalg.norm(w[:-1]) or 1)
            said = predictions(self.thing, X)
            scores = X @ w[:-1] + w[-1] - cut
            if said is not None and ((said > 0.5) != (scores > 0))[abs(scores) > 1e-9].any():
                return True
        return False


def agreeing(finals: Floats, seen: Floats) -> Any:
    """For each convention, whether some order of the points gives these weights."""
    with np.errstate(all="ignore"):
        return (abs(finals - seen).max(axis=-1) <= 1e-6 * abs(seen).max() + 1e-15).any(axis=-1)


def predictions(thing: Any, X: Floats) -> Floats | None:
    """None unless it has a `predict` that gives labels or probabilities."""
    for way in (lambda: thing.predict(X), lambda: [thing.predict(x) for x in X]):
        try:
            with Watch().running():
                said = np.array(way(), dtype=float).reshape(len(X))
        except Fault:
            continue
        return said if (((said >= 0) & (said <= 1)) | (said == -1)).all() else None
    return None
