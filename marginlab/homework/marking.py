"""Marks one step of a student's work: where it first went wrong, and which slip explains it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from learners.geometry import Floats
from marginlab.homework.notation import Notation, signed
from marginlab.homework.problems import Problem
from marginlab.text import Catalogue

TOLERANCE = 0.00501  # an answer rounded to two decimals is right


@dataclass(frozen=True)
class Answer:
    score: float
    updates: bool
    weights: tuple[float, ...]  # (w1, w2, b) after the step
    step_size: float | None = None  # where the rule has to compute it


@dataclass(frozen=True)
class Slip:
    where: str  # under `practice.where` in the catalogue
    why: str  # under `practice.why`
    values: dict[str, str] = field(default_factory=dict)

    def written(self, text: Catalogue) -> str:
        where = text(f"practice.where.{self.where}")
        return f"**{where}** {text(f'practice.why.{self.why}', **self.values)}"


class Step:
    """The right numbers of one step, and what each usual slip would make of them."""

    def __init__(self, problem: Problem, t: int, carried: tuple[float, ...] = ()) -> None:
        """`carried` are the weights as the student gave them after the step before."""
        trace = problem.trace
        assert trace.weights is not None and trace.sample_scores is not None
        self.notation, self.target = Notation.of(trace), trace.learner.band.positive
        self.x, self.y = np.append(trace.X[t], 1), trace.y[t]
        self.start, self.w, self.w_next = trace.weights[[0, t, t + 1]]
        self.score, self.size = trace.sample_scores[t], trace.step_sizes[t]
        self.m, self.shrink = self.y * self.score, problem.drill.shrink
        # Whoever rounds a number goes on with the rounded one.
        self.starts = [self.w, self.w.round(2), self.w.round(3), np.array(carried or self.w)]

    def first_slip(self, answer: Answer) -> Slip | None:
        """In the order of the working, since one slip spoils all that follows it."""
        if not any(agree(answer.score, w @ self.x) for w in self.starts):
            return self.slip("score", explanation(answer.score, self.wrong_scores(), "score"))
        if answer.updates != bool(self.size):
            return self.slip("decision", "must_update" if self.size else "must_stay")
        size, sizes = answer.step_size, self.sizes_from(answer)
        if size is not None and not any(agree(size, right) for right in sizes):
            why = explanation(size, self.wrong_sizes(), "size") if self.size else "no_size"
            return self.slip("step_size", why)
        sizes += [size] if size and self.size else []
        results = [self.shrink * w + each * self.y * self.x for w in self.starts for each in sizes]
        right = [any(agree(given, w[k]) for w in results) for k, given in enumerate(answer.weights)]
        if not all(right):
            why = explanation(answer.weights, self.wrong_weights(), "entry")
            return self.slip("weights", why, entry=("w₁", "w₂", "b")[right.index(False)])
        return None

    def sizes_from(self, answer: Answer) -> list[float]:
        """The right step size and, where it is worked out, the one from the student's score."""
        if answer.step_size is None or not self.size:
            return [self.size]
        return [self.size, (self.target - self.y * answer.score) / (self.x @ self.x)]

    def wrong_scores(self) -> dict[str, float]:
        x, w = self.x, self.w
        return {
            "score_bias": w[:2] @ x[:2],
            "score_margin": self.m,
            "score_sign": -self.score,
            "score_bias_sign": w[:2] @ x[:2] - w[2],
            "score_stale": self.start @ x,
            "score_shrunk": self.shrink * self.score,
        }

    def wrong_sizes(self) -> dict[str, float]:
        loss, q = self.target - self.m, self.x @ self.x
        return {
            "norm_bias": loss / (q - 1),
            "norm_root": loss / sqrt(q),
            "norm_both": loss / sqrt(q - 1),
            "norm_missing": loss,
            "loss_sign": (self.target + self.m) / q,
            "loss_target": -self.m / q,
        }

    def wrong_weights(self) -> dict[str, Floats]:
        pull = self.size * self.y * self.x
        kept = self.w_next - pull  # w, shrunk if the rule shrinks it
        if not self.size:
            return {"unshrunk": self.w, "bias_unshrunk": np.append(kept[:2], self.w[2])}
        return {
            "pull_sign": kept - pull,
            "pull_bias": np.append(self.w_next[:2], kept[2]),
            "bias_unshrunk": np.append(self.w_next[:2], self.w[2] + pull[2]),
            "pull_bias_kept": np.append(self.w_next[:2], self.w[2]),
            "unshrunk": self.w + pull,
            "shrunk_last": self.shrink * (self.w + pull),
            "pull_size": kept + self.y * self.x,
        }

    def slip(self, where: str, why: str, **values: str) -> Slip:
        number, factor = self.notation.number, self.notation.factor
        products = [f"{factor(w)}×{factor(x)}" for w, x in zip(self.w[:2], self.x, strict=False)]
        numbers = {
            "sum": " + ".join([*products, factor(self.w[2])]),
            "squares": " + ".join(f"{factor(x)}²" for x in self.x),
            "y": signed(self.y),
            "m": number(self.m),
            "target": number(self.target),
        }
        return Slip(where, why, numbers | values)


def agree(given: ArrayLike, right: ArrayLike) -> bool:
    return bool(np.allclose(given, right, rtol=0, atol=TOLERANCE))


def explanation(given: ArrayLike, slips: Mapping[str, ArrayLike], otherwise: str) -> str:
    return next((why for why, wrong in slips.items() if agree(given, wrong)), otherwise)
