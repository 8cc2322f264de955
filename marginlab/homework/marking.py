"""Marks one step of a student's work: where it first went wrong, and which slip explains it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learners.geometry import Floats
from marginlab.homework.notation import Notation
from marginlab.homework.problems import Workable, are_simple
from marginlab.homework.slips import resized, slips_of
from marginlab.homework.turns import Move, Turn
from marginlab.homework.written import written_in
from marginlab.text import Catalogue

TOLERANCE = 0.00501  # an answer rounded to two decimals is right
ROUNDING = 0.05  # weights this near the right ones are spoken of as those
WEIGHTS = ("w1", "w2", "b")
CLASSES = "ABC"


@dataclass(frozen=True)
class Answer:
    score: Any  # a number, or one for each class
    updates: bool | None  # none if it is left to show in the weights
    weights: tuple[float, ...]  # (w1, w2, b) after the step, class by class
    step_size: float | None = None  # where the rule has to compute it
    prediction: int | None = None  # among many classes


@dataclass(frozen=True)
class Slip:
    where: str  # under `practice.where` in the catalogue
    why: str  # under `cause` if a usual slip explains it; otherwise the hint
    values: dict[str, str] = field(default_factory=dict)
    hint: str = ""  # under `practice.why`

    @property
    def is_usual(self) -> bool:
        """Whether it has a name, and is not just a wrong number."""
        return self.why != self.hint

    def written(self, text: Catalogue) -> str:
        return f"**{text(f'practice.where.{self.where}')}** {self.advice(text)}"

    def advice(self, text: Catalogue) -> str:
        hint = self.hint and text(f"practice.why.{self.hint}", **self.values)
        return f"{text.first(f'cause.{self.why}')} {hint}".strip()


class Step:
    """One step, from the student's own weights or the right ones, rounded or not."""

    def __init__(self, problem: Workable, t: int, carried: tuple[float, ...] = ()) -> None:
        """`carried` are the weights as the student gave them after the step before."""
        self.problem, right = problem, problem.turns[t]
        self.slips = slips_of(problem.trace.learner)
        own = np.reshape(carried, right.w.shape) if carried else right.w
        self.turn = right if abs(own - right.w).max() < ROUNDING else replace(right, w=own)
        self.w, self.notation = own, Notation(decimals=not are_simple(self.turn.w.ravel().tolist()))
        self.turns = [replace(right, w=own), right]
        # Whoever rounds a number may go on with the rounded one, or with the exact one.
        has_fractions = (own % 1).any() or any((turn.w % 1).any() for turn in problem.turns)
        self.slack = TOLERANCE * bool(t and has_fractions)

    def answer_in(self, given: Mapping[str, Any], decides: bool = True) -> Answer | list[str]:
        """From typed text, or else the fields that hold no answer. `decides` asks for `updates`."""
        is_many, updates = self.w.ndim == 2, given.get("updates")
        rows = [f"_{name}" for name in CLASSES] if is_many else [""]
        numbers = {name: number_in(entry) for name, entry in given.items() if type(entry) is str}
        for row, w in zip(
            rows, self.problem.convention.written(np.atleast_2d(self.w)), strict=True
        ):
            for name, value in zip(self.order, w.tolist(), strict=True):
                # An empty field then means that nothing changes.
                if (is_many or updates is False) and not given[name + row]:
                    numbers[name + row] = value
        if updates is False and given.get("step_size") == "":
            numbers["step_size"] = 0.0
        unread = [name for name, value in numbers.items() if isnan(value)]
        if unread or (decides and updates is None):
            return unread + ["updates"] * (decides and updates is None)
        scores = np.array([numbers[f"score{row}"] for row in rows])
        written = np.array([[numbers[name + row] for name in self.order] for row in rows])
        weights = tuple(self.problem.convention.read(written).ravel().tolist())
        score = scores if is_many else float(scores[0])
        return Answer(score, updates, weights, numbers.get("step_size"), given.get("prediction"))

    @property
    def order(self) -> tuple[str, ...]:
        return weight_order(self.problem.convention.bias_form)

    def first_slip(self, answer: Answer) -> Slip | None:
        return next(self.slips_in(answer), None)

    def slips_in(self, answer: Answer) -> Iterator[Slip]:
        """In the order of the working. After each, it goes on from the student's number."""
        spread = self.slack * abs(self.turn.x[:2]).sum() + self.slack
        turns = [turn for turn in self.turns if agree(answer.score, turn.score, spread)]
        if not turns:
            turns = self.turns
            yield self.blamed("score", "score", answer.score, lambda move: move.score, turns)
        moves = [move for move in workings(turns, answer) if decides(move, answer)]
        if not moves:
            yield self.wrong_decision(turns[0])
            moves = [turn.passive() for turn in turns]
        if (size := answer.step_size) is not None:
            if not any(agree(size, move.size, self.slack) for move in moves):
                hint = "size" if moves[0].size else "no_size"
                yield self.blamed("step_size", hint, size, lambda move: move.size, turns)
            moves += [resized(turn, size) for turn in turns]
        results = np.array([move.weights.ravel() for move in moves]).T
        right = [
            any(agree(given, each, 2 * self.slack) for each in entries)
            for given, entries in zip(answer.weights, results, strict=True)
        ]
        if not all(right):
            hint = "stay" if np.array_equal(moves[0].weights, turns[0].w) else "entry"
            slip = self.blamed("weights", hint, answer.weights, lambda move: move.weights, turns)
            values = {"entry": self.entry_name(right.index(False))}
            yield replace(slip, values=values, hint="" if slip.is_usual else hint)

    def blamed(
        self,
        where: str,
        hint: str,
        given: ArrayLike,
        part: Callable[[Move], Any],
        turns: list[Turn],
    ) -> Slip:
        """A usual slip is named only if it gives the student's number."""
        slips = (slip for slip in self.slips if slip.where == where and hint != "no_size")
        found = (s.key for s in slips if any(agree(given, part(s.steer(turn))) for turn in turns))
        right = np.ravel(part(turns[0].taken()))
        is_coarse = np.allclose(given, right.round(1), rtol=0, atol=1e-9)
        return Slip(
            where, "coarse" if is_coarse else next(found, hint), self.numbers(turns[0]), hint
        )

    def wrong_decision(self, turn: Turn) -> Slip:
        if turn.w.ndim == 2:
            return Slip("decision", "prediction", hint="prediction")
        m, updates = turn.y * turn.score, turn.taken().size
        hint = "on_threshold" if m == turn.target else "must_update" if updates else "must_stay"
        why = "only_mistakes" if updates and 0 < m < turn.target else hint
        return Slip("decision", why, self.numbers(turn), hint)

    def entry_name(self, k: int) -> str:
        name = ("w₁", "w₂", self.problem.convention.bias_name)[k % 3]
        return f"{name}({CLASSES[k // 3]})" if self.w.ndim == 2 else name

    def numbers(self, turn: Turn) -> dict[str, str]:
        number, factor = self.notation.number, self.notation.factor

        def written_sum(w: Floats) -> str:
            products = [f"{factor(a)}×{factor(x)}" for a, x in zip(w[:2], turn.x, strict=False)]
            return " + ".join([*products, factor(w[2])])

        return {
            "sum": ";  ".join(map(written_sum, np.atleast_2d(turn.w))),
            "squares": " + ".join(f"{factor(x)}²" for x in turn.x[: turn.learner.entries]),
            "m": "" if turn.w.ndim == 2 else number(turn.y * turn.score),
            "target": number(turn.target),
        }


def weight_order(bias_form: str) -> tuple[str, ...]:
    return ("b", "w1", "w2") if bias_form == "first" else WEIGHTS


def workings(turns: list[Turn], answer: Answer) -> Iterator[Move]:
    """Each step with its exact score, and with the student's rounded one."""
    return (turn.taken(score) for turn in turns for score in (None, answer.score))


def decides(move: Move, answer: Answer) -> bool:
    if answer.prediction is not None:
        return answer.prediction == np.argmax(move.score)
    return answer.updates in (None, bool(move.size))


def number_in(entry: str) -> float:
    """NaN if it is none."""
    return number.value if (number := written_in(entry)) else nan


def agree(given: ArrayLike, right: ArrayLike, slack: float = 0.0) -> bool:
    """To two decimals, whether they are rounded or cut off."""
    said, exact = np.ravel(given), np.ravel(right)
    is_cut = abs(said - np.trunc(exact * 100 * (1 + 1e-12)) / 100) < 1e-9
    return bool(((abs(said - exact) <= TOLERANCE + slack) | is_cut).all())
