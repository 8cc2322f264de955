"""What each part of a step comes to when it is worked from the student's own earlier numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from marginlab.cache import cached_property
from marginlab.homework.habits import stages_of
from marginlab.homework.marking import Answer
from marginlab.homework.rounding import is_multiple
from marginlab.homework.slips import TINY_LOSS, Steer, UsualSlip, resized
from marginlab.homework.turns import Move, Turn

# For one problem. A comparison with the student's numbers counts 1, and a step with a slip 2.
MOST_WORK = 800
Numbers = tuple[float, ...]
Slips = tuple[UsualSlip, ...]  # none for the rule itself, or one, or two that are made together


@dataclass(frozen=True)
class Scored(Turn):
    """A turn whose score is given."""

    given: Any

    @cached_property
    def score(self) -> Any:
        return self.given


@dataclass(frozen=True)
class Slipping(Scored):
    """A turn whose rule already has a slip in it, so that a second can be made on top."""

    steer: Steer

    def taken(self, score: Any = None, **changes: Any) -> Move:
        w, x, y = changes.pop("w", self.w), changes.pop("x", self.x), changes.pop("y", self.y)
        learner, score = self.model(w), self.score if score is None else score
        vars(learner).update(changes)
        return self.steer(Scored(learner, w, x, y, self.start, score))


@dataclass
class Work:
    """The search is bounded by work and not by time, so every machine gives the same marks."""

    done: int = 0

    @property
    def is_left(self) -> bool:
        return self.done < MOST_WORK


class Outcomes:
    """For one answer and the weights that it starts from. Each is worked out only once."""

    def __init__(self, turn: Turn, answer: Answer, work: Work) -> None:
        self.turn, self.answer, self.stages = turn, answer, stages_of(turn.learner)
        self.is_many, self.has_size = turn.w.ndim == 2, "step_size" in self.stages
        self.work = work
        self.known: dict[object, Numbers] = {}
        self.turns: dict[Numbers, Scored] = {}

    def score(self, slips: Slips) -> Numbers:
        if (key := ("score", slips)) not in self.known:
            score = self.steered(self.turn, slips).score if slips else self.turn.score
            self.known[key] = tuple(score.tolist()) if self.is_many else (float(score),)
        return self.known[key]

    def choice(self, slips: Slips, score: Numbers) -> Numbers:
        """The decision, and the step size."""
        if (key := ("choice", slips, score)) not in self.known:
            move = self.steered(self.scored(score), slips)
            decision = np.argmax(move.score) if self.is_many else bool(move.size)
            self.known[key] = float(decision), float(move.size)
        return self.known[key]

    def weights(self, slips: Slips, score: Numbers, decision: float, size: float) -> Numbers:
        if (key := ("weights", slips, score, decision, size)) not in self.known:
            # No score leads the rule to a step size that is not positive.
            is_free = size <= 0 or self.turn.learner.is_logistic
            if self.has_size and decision and is_free and not slips:
                move = resized(self.leading_to(score, True, 1), size)
            else:
                move = self.steered(self.leading_to(score, decision, size), slips)
            self.known[key] = tuple(move.weights.ravel().tolist())
        return self.known[key]

    def scored(self, score: Numbers) -> Scored:
        if score not in self.turns:
            t, given = self.turn, np.array(score) if self.is_many else score[0]
            self.turns[score] = Scored(t.learner, t.w, t.x, t.y, t.start, given)
        return self.turns[score]

    def leading_to(self, score: Numbers, decision: float, size: float) -> Scored:
        """The turn with a score from which the rule decides, and steps, as the student has."""
        t = self.turn
        if not self.has_size and self.choice((), score)[0] == decision:
            return self.scored(score)
        if self.is_many:
            return self.scored(tuple(float(k == decision) for k in range(len(score))))
        if t.learner.is_logistic:  # Its step size is a share of η, and the share gives the score.
            share = np.clip(size / t.learner.eta, TINY_LOSS, 1 - TINY_LOSS)
            return self.scored((t.y * float(np.log(1 / share - 1)),))
        loss = (
            -1 if not decision else (size or TINY_LOSS) * float(t.x @ t.x) if self.has_size else 1
        )
        return self.scored((t.y * (t.target - loss),))

    def rate_error(self, unit: float) -> float:
        """How far rounding to this unit can move the rule's own rate, as Pegasos's η = 2/3."""
        return (
            0.0
            if is_multiple(self.rate * getattr(self.turn.learner, "alpha", 1), unit)
            else unit * 2 / 3
        )

    @cached_property
    def rate(self) -> float:
        if self.is_many or self.has_size:
            return 0.0
        return self.choice((), (-self.turn.y,))[1]

    @cached_property
    def decision(self) -> float | None:
        """If it is left out, the step size or the weights show whether there was an update."""
        answer = self.answer
        if answer.decision is not None:
            return float(answer.decision)
        if self.is_many or not answer.weights:
            return None
        if self.has_size:
            return float(bool(answer.step_size.value)) if answer.step_size else None
        given = np.array(answer.weights_after(self.turn.w))
        return min((0.0, 1.0), key=lambda d: abs(given - self.weights((), (0.0,), d, 0)).sum())

    def steered(self, turn: Turn, slips: Slips) -> Move:
        self.work.done += 2 * len(slips) ** 2
        if len(slips) == 2:
            turn = Slipping(
                turn.learner, turn.w, turn.x, turn.y, turn.start, turn.score, slips[0].steer
            )
        return slips[-1].steer(turn) if slips else turn.taken()
