"""A mark for each step that follows from the student's own earlier numbers."""

from dataclasses import dataclass, replace
from math import isnan
from typing import Any

import numpy as np

from learners.geometry import augment
from marginlab.data.reading.cells import tidy
from marginlab.grading.assignment import Sheet
from marginlab.grading.layout import CHOICES, Row
from marginlab.grading.submissions import Submission
from marginlab.grading.tasks import Task
from marginlab.homework.marking import CLASSES, WEIGHTS, Answer, Slip, Step, number_in
from marginlab.homework.turns import Move

YES = ("yes", "y", "1", "true", "する", "はい", "○", "〇")
NO = ("no", "n", "0", "false", "しない", "いいえ", "×")
MEANINGS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["updates", "pocket"], dict.fromkeys(YES, True) | dict.fromkeys(NO, False)),
    "prediction": {name.lower(): k for k, name in enumerate(CLASSES)},
}
DASHES = ("-", "–", "—")  # for "nothing here"


@dataclass(frozen=True)
class StepMark:
    verdict: str  # right, wrong, wrong again in the same way, blank, incomplete, or unread
    slip: Slip | None = None
    boxes: tuple[str, ...] = ()  # that are missing or unread
    follows: bool = False  # whether it starts from weights that an earlier slip has changed
    due: Move | None = None  # what a wrong step should have come to

    @property
    def earns(self) -> bool:
        return self.verdict in ("right", "again")


@dataclass(frozen=True)
class Flag:
    """Something that the teacher should look at."""

    rule: str
    step: int  # from 0
    why: str  # under `remark.flag` in the catalogue


@dataclass(frozen=True)
class Marked:
    submission: Submission
    steps: dict[str, list[StepMark]]  # by rule
    flags: tuple[Flag, ...] = ()

    @property
    def points(self) -> dict[str, int]:
        return {rule: sum(each.earns for each in steps) for rule, steps in self.steps.items()}

    @property
    def total(self) -> int:
        return sum(self.points.values())


def marked(sheet: Sheet, submission: Submission) -> Marked:
    steps = {task.rule: Marker(task).marks(submission.answers[task.rule]) for task in sheet.tasks}
    return Marked(submission, steps)


def is_unread(name: str, entry: str) -> bool:
    return bool(entry) and (
        tidy(entry) not in MEANINGS[name] if name in CHOICES else isnan(number_in(entry))
    )


class Marker:
    """Goes down one problem, carrying the student's weights and what is in their pocket."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.carried: tuple[float, ...] = ()
        self.charged: set[str] = set()  # the usual slips that have cost a mark
        self.fewest = float(task.errors_of(task.start)) if task.rule == "pocket" else 0.0

    def marks(self, rows: list[Row]) -> list[StepMark]:
        return [self.mark(t, row) for t, row in enumerate(rows)]

    def mark(self, t: int, typed: Row) -> StepMark:
        row = {name: "" if entry in DASHES else entry for name, entry in typed.items()}
        step = Step(self.task, t, self.carried)
        follows = step.turn is not self.task.turns[t]
        given = row | {name: MEANINGS[name].get(tidy(row[name])) for name in CHOICES if name in row}
        kept: dict[str, Any] = {
            name: given.pop(name) for name in ("errors", "pocket") if name in given
        }
        answer = step.answer_in(given, decides=False)
        self.carry(step, given, is_blank=not any(row.values()))
        if not any(row.values()):
            return StepMark("blank")
        pocket_slip = self.pocket_slip(t, step, kept) if kept else None
        if unread := tuple(name for name, entry in row.items() if is_unread(name, entry)):
            return StepMark("unread", boxes=unread)
        if not isinstance(answer, Answer):
            return StepMark("incomplete", boxes=tuple(answer))
        slips = [*step.slips_in(answer), *filter(None, [pocket_slip])]
        if not slips:
            return StepMark("right", follows=follows)
        new = [slip for slip in slips if slip.why not in self.charged]
        slip = (new or slips)[0]
        self.charged |= {slip.why} if slip.is_usual else set()
        if slip.why == "unshrunk" and not any(row[name] for name in WEIGHTS):
            slip = replace(slip, why="left_empty")
        return StepMark("wrong" if new else "again", slip, due=step.turn.taken())

    def carry(self, step: Step, given: dict[str, Any], is_blank: bool) -> None:
        """Weights count even where the rest of the step is missing. Without them, the rule's do."""
        others = {name: "0" for name in given if name.startswith(("score", "step_size"))}
        partly = step.answer_in(given | others, decides=False)
        if isinstance(partly, Answer) and not is_blank:
            self.carried = partly.weights
        else:
            self.carried = tuple(step.turn.taken().weights.ravel().tolist())

    def pocket_slip(self, t: int, step: Step, kept: dict[str, Any]) -> Slip | None:
        task, w, fewest = self.task, np.array(self.carried), self.fewest
        errors, has_moved = number_in(kept["errors"]), not np.allclose(w, step.w)
        counted = task.errors_of(w)
        if kept["pocket"]:
            self.fewest = counted if isnan(errors) else errors
        if not has_moved:
            return (
                Slip("kept", "pocket", {"count": f"{fewest:g}"}, "pocket")
                if kept["pocket"]
                else None
            )
        # A point exactly on the line counts as its prediction has it, or as the rule does.
        by_rule = task.trace.options.is_wrong(augment(task.X) @ w, task.y).sum()
        if errors not in (counted, by_rule):
            return Slip("kept", "errors", {"count": str(counted)}, "errors")
        assert task.trace.weights is not None
        bars = (fewest, task.errors_of(task.trace.weights[t]))
        if not any(bool(kept["pocket"]) == (errors < bar) for bar in bars):
            why = "pocket_ties" if errors == fewest else "pocket"
            return Slip("kept", why, {"count": f"{fewest:g}"}, "pocket")
        return None
