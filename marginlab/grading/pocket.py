"""The pocket's two boxes: the errors of the new weights, and whether those go into the pocket."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isnan

import numpy as np

from learners.geometry import augment
from marginlab.grading.tasks import Task
from marginlab.homework.marking import Slip
from marginlab.homework.step_check import StepCheck

Kept = tuple[float, bool]  # the errors, or NaN, and the decision
Doubt = tuple[Slip, list[str]]  # a wrong box, and the habits that would give it


def pocket_slips(task: Task, steps: Sequence[StepCheck], kept: Sequence[Kept]) -> list[list[Slip]]:
    """For each step. Of the habits that give a box, the one that gives most boxes is named."""
    doubts = list(doubts_in(task, steps, kept))
    votes = Counter(habit for step in doubts for _, habits in step for habit in habits)

    def named(slip: Slip, habits: list[str]) -> Slip:
        habit = max(habits, key=votes.__getitem__, default="")
        # Any one needless “yes” fits this habit, so it takes two to show it.
        if not habit or (habit == "always_pocketed" and votes[habit] < 2):
            return slip
        return replace(slip, why=habit, habit=habit, is_likely=votes[habit] > 1)

    return [[named(*doubt) for doubt in step] for step in doubts]


def doubts_in(
    task: Task, steps: Sequence[StepCheck], kept: Sequence[Kept]
) -> Iterator[list[Doubt]]:
    # After a wrong decision, a student may compare with their pocket or with their best so far.
    pocket = best = float(task.errors_of(task.start))
    for step, (errors, is_pocketed) in zip(steps, kept, strict=True):
        old, w, doubts = step.outcomes.turn.w, np.array(step.values("weights")), list[Doubt]()
        counted, bar = task.errors_of(w), Slip("kept", "pocket", {"count": f"{pocket:g}"}, "pocket")
        if not step.values("decision")[0] or (w == old).all():
            yield [(bar, [])] * is_pocketed
            continue
        scores = augment(task.X) @ w
        # A point exactly on the line counts as its prediction has it, or as the rule does.
        right = (counted, task.trace.options.is_wrong(scores, task.y).sum())
        if errors not in right and step.outcomes.answer.weights:
            counts = {
                "pocket_line": (task.y * scores <= 0).sum(),
                "errors_before": task.errors_of(old),
                "errors_inverted": len(task.y) - counted,
            }
            slip = Slip("kept", "errors", {"count": str(counted)}, "errors")
            doubts.append((slip, [habit for habit, count in counts.items() if count == errors]))
        if isnan(errors):
            errors = counted
            is_pocketed |= step.outcomes.answer.weights is None and errors < pocket
        if is_pocketed not in (errors < pocket, errors < best):
            ties = ["pocket_ties"] * (is_pocketed and errors == pocket)
            doubts.append((bar, ties + ["always_pocketed"] * is_pocketed))
        pocket, best = errors if is_pocketed else pocket, min(best, errors)
        yield doubts
