"""Follow-through must not pay: a step earns nothing for being made easy by an earlier error."""

from collections.abc import Sequence

import numpy as np

from marginlab.grading.tasks import Task
from marginlab.homework.diagnosis import Diagnosis
from marginlab.homework.habits import Habit, habits_in
from marginlab.homework.rounding import COARSE
from marginlab.homework.step_check import Ranges, StepCheck, Way

SMALL_ERROR = 3  # a weight that is out by no more than this is a slip of arithmetic


def is_made_up(step: StepCheck, known: Sequence[Habit]) -> bool:
    """Whether the new weights are further from the rule than a habit and one error take them."""
    has_wild_size = (
        step.outcomes.has_size and step.size.value > 2 * step.outcomes.turn.taken().size + 1
    )
    if has_wild_size and {"score", "step_size"} & set(step.unexplained):
        return True
    if not step.nearest:
        return False
    if not any(step.values("weights")):
        return True
    if is_one_error_from(step.nearest, step):
        return False
    slips = (slip for habit in known for slip in habit.slips.get("weights", ()))
    dues = (tuple(step.dues("weights", Way((slip,)))) for slip in slips)
    return not (updates(step) and any(is_one_error_from(each, step) for each in dues))


def is_one_error_from(dues: Ranges, step: StepCheck) -> bool:
    wrong = step.wrong_entries(dues)
    if len(wrong) != 1:
        return not wrong
    own, due, old = (each[wrong[0]].value for each in (step.held["weights"], dues, step.start))
    # A wrong sign can be far out, but leaves a weight no larger than the terms that make it.
    return abs(own - due) <= SMALL_ERROR + COARSE or abs(own) <= abs(old) + abs(due - old) + COARSE


def updates(step: StepCheck) -> bool:
    (decision,) = step.values("decision")
    return bool(decision != step.outcomes.turn.y if step.outcomes.is_many else decision)


def shows_an_update(step: StepCheck) -> bool:
    old, answer = step.outcomes.turn.w.ravel(), step.outcomes.answer
    has_moved = answer.weights is not None and not np.array_equal(step.values("weights"), old)
    return updates(step) and has_moved


def shortcut_in(
    task: Task, diagnosis: Diagnosis, follows: Sequence[bool], lost: set[int]
) -> tuple[str, int, set[int]] | None:
    """Its name, the step at which it starts, and the later steps that do not earn their marks.

    `follows` says which steps start from other weights than the key's.
    """
    steps, due, known = diagnosis.steps, task.trace.updated, habits_in(task)
    earning = [t for t in range(len(steps)) if follows[t] and t not in lost]
    made_up = [t for t, step in enumerate(steps) if is_made_up(step, known)]
    first = next((t for t, faults in enumerate(diagnosis.faults) if faults), 0)

    if not any(shows_an_update(step) and t not in made_up for t, step in enumerate(steps)):
        # One plain misreading of the rule, such as updating only on mistakes, can have this effect.
        is_habit = len(lost) == 1 and not diagnosis.unexplained and bool(diagnosis.habits)
        if is_habit and not any(habit.is_sweeping for habit in diagnosis.habits):
            return "spared", first, set()
        if earning:
            return ("made_up", made_up[0], {*earning}) if made_up else ("idle", first, {*earning})
        return None

    # Made-up weights are left behind once the student is back on the key's.
    after = [t for t in earning if any(k < t and all(follows[k + 1 : t]) for k in made_up)]
    skipped = [t for t in after if due[t] and not updates(steps[t])]
    added = sum(updates(steps[t]) and not due[t] for t in after)
    from_zero = [t for t in after if not steps[t].outcomes.turn.w[..., :2].any()]
    if unearned := {*skipped[added:], *from_zero}:
        return "made_up", made_up[0], unearned

    for t, step in enumerate(steps):
        spared = [k for k in earning if k > t and due[k]]
        if step.unexplained and len(spared) > 1 and not any(map(updates, steps[t + 1 :])):
            return "spared", t, set()
    return None
