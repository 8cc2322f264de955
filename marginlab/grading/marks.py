"""A mark for each step that follows from the student's own earlier numbers.

docs/teacher/grading.md gives the rules in words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from marginlab.data.reading.cells import tidy
from marginlab.grading.assignment import Sheet
from marginlab.grading.layout import CHOICES, Row
from marginlab.grading.pocket import pocket_slips
from marginlab.grading.shortcuts import shortcut_in
from marginlab.grading.submissions import Submission
from marginlab.grading.tasks import Task
from marginlab.homework.diagnosis import Search
from marginlab.homework.findings import slips_in
from marginlab.homework.marking import CLASSES, Answer, Slip, answer_in, number_in
from marginlab.homework.suspects import charged
from marginlab.homework.turns import Move
from marginlab.homework.written import NumberForm, is_empty, written_in

NEAR = 0.05  # rounding alone leaves the weights this near the key's
YES = ("yes", "y", "1", "true", "する", "はい", "○", "〇")
NO = ("no", "n", "0", "false", "しない", "いいえ", "×")
MEANINGS: dict[str, dict[str, Any]] = {
    **dict.fromkeys(["updates", "pocket"], dict.fromkeys(YES, True) | dict.fromkeys(NO, False)),
    "prediction": {name.lower(): k for k, name in enumerate(CLASSES)},
}


@dataclass(frozen=True)
class StepMark:
    # It is right, wrong, wrong "again" by a habit that has cost its mark, "unearned" because it was
    # made easy, blank, incomplete, or unread.
    verdict: str
    slips: tuple[Slip, ...] = ()
    boxes: tuple[str, ...] = ()  # that are missing or unread
    follows: bool = False  # whether it starts from weights that an earlier slip has changed
    due: Move | None = None  # what a wrong step should have come to
    form: NumberForm = field(default_factory=NumberForm)  # in which the student writes numbers
    shortcut: "Flag | None" = None  # that makes it unearned

    @property
    def earns(self) -> bool:
        return self.verdict in ("right", "again")

    @property
    def slip(self) -> Slip | None:
        return self.slips[0] if self.slips else None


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
    entries = (entry for rows in submission.answers.values() for r in rows for entry in r.values())
    form = NumberForm.shown_by(filter(None, map(written_in, entries)))
    found = {task.rule: marks_of(task, submission.answers[task.rule], form) for task in sheet.tasks}
    flags = tuple(flag for _, flag in found.values() if flag)
    return Marked(submission, {rule: marks for rule, (marks, _) in found.items()}, flags)


def marks_of(
    task: Task, rows: Sequence[Row], usual_form: NumberForm | None = None
) -> tuple[list[StepMark], Flag | None]:
    """`usual_form` is for a problem in which the student has written only whole numbers."""
    boxes: list[dict[str, Any]] = [
        row | {n: MEANINGS[n].get(tidy(row[n])) for n in CHOICES if n in row}
        for row in map(dict, rows)
    ]
    answers = [answer_in(each, task.convention) for each in boxes]
    numbers = (number for answer in answers for number in answer.numbers)
    form = NumberForm.shown_by(numbers) or usual_form or NumberForm()

    search = Search(task, answers)
    diagnosis = search.best()
    slips = [slips_in(step, diagnosis, task.convention, form) for step in diagnosis.steps]
    if task.has_pocket:
        kept = [(number_in(each["errors"]), bool(each["pocket"])) for each in boxes]
        for own, more in zip(slips, pocket_slips(task, diagnosis.steps, kept), strict=True):
            own += more

    gaps = list(map(gap_in, rows, answers))
    faults = [
        {slip.habit or None for slip in each} | ({None} if gap else set())
        for each, gap in zip(slips, gaps, strict=True)
    ]
    lost, near = charged(faults), NEAR if search.rounds else 1e-9
    follows = [
        any(faults[:t]) and abs(step.outcomes.turn.w - task.turns[t].w).max() > near
        for t, step in enumerate(diagnosis.steps)
    ]
    why, start, unearned = shortcut_in(task, diagnosis, follows, lost) or ("", 0, set())
    flag = Flag(task.rule, start, why) if why else None

    def mark(t: int) -> StepMark:
        if t in unearned:
            return StepMark("unearned", follows=True, shortcut=flag)
        turn = diagnosis.steps[t].outcomes.turn
        is_own = any(faults[:t]) and not np.allclose(turn.w, task.turns[t].w)
        if not slips[t] or gaps[t]:
            return gaps[t] or StepMark("right", follows=is_own)
        verdict = "wrong" if t in lost else "again"
        return StepMark(verdict, tuple(slips[t]), follows=is_own, due=turn.taken(), form=form)

    return [mark(t) for t in range(len(rows))], flag


def gap_in(row: Row, answer: Answer) -> StepMark | None:
    """The mark of a step that is not all there."""
    filled = {name: entry for name, entry in row.items() if not is_empty(entry)}
    if not filled:
        return StepMark("blank")
    if unread := tuple(name for name, entry in filled.items() if is_unread(name, entry)):
        return StepMark("unread", boxes=unread)
    return StepMark("incomplete", boxes=answer.lacking) if answer.lacking else None


def is_unread(name: str, entry: str) -> bool:
    return tidy(entry) not in MEANINGS[name] if name in CHOICES else not written_in(entry)
