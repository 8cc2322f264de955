"""Turns a diagnosis into the slips that a student is told of."""

from dataclasses import replace

import numpy as np

from learners.geometry import Floats
from marginlab.experiment.training import Convention
from marginlab.homework.diagnosis import Diagnosis, Search
from marginlab.homework.marking import CLASSES, Answer, Slip
from marginlab.homework.outcomes import Numbers
from marginlab.homework.problems import Workable
from marginlab.homework.rounding import EXACT
from marginlab.homework.step_check import Fault, StepCheck
from marginlab.homework.written import NumberForm


def first_slip(problem: Workable, t: int, answer: Answer, carried: Numbers = ()) -> Slip | None:
    """In one step by itself. `carried` are the weights as the student gave them before it."""
    search = Search(problem, [answer], t, carried)
    diagnosis = search.best()
    form = NumberForm.shown_by(answer.numbers) or NumberForm(places=2 * search.rounds)
    return next(iter(slips_in(diagnosis.steps[0], diagnosis, problem.convention, form)), None)


def slips_in(
    step: StepCheck, diagnosis: Diagnosis, convention: Convention, form: NumberForm
) -> list[Slip]:
    """In the order of the working. A second error is left out, as the first may have caused it."""
    slips, values = list[Slip](), numbers_in(step, form)
    for fault in step.faults:
        hint = hint_for(fault, step)
        if habit := fault.habit:
            why = fault.cause
            if any(slip.why == why for slip in slips):
                continue
            if why == "unshrunk" and step.outcomes.answer.leaves_weights:
                why = "left_empty"
            if why == "score_margin" and fault.stage != "score":
                why = "unsigned"
            is_likely = diagnosis.showings(habit) > 1 or not diagnosis.lapses(habit)
            slips.append(Slip(fault.stage, why, values, hint, habit.name, is_likely))
        elif fault.stage == step.unexplained[0]:
            slip = Slip(fault.stage, hint, values, hint)
            if fault.stage == "weights":
                slip = replace(slip, values={"entry": entry_name(step, convention)})
            slips.append(slip)
    return slips


def hint_for(fault: Fault, step: StepCheck) -> str:
    turn, (updates,) = step.outcomes.turn, step.values("decision")
    if fault.stage == "score":
        return "score"
    if fault.stage == "weights":
        stays = np.array_equal([each.value for each in step.nearest], turn.w.ravel())
        return "" if fault.habit else "stay" if stays else "entry"
    if fault.cause == "coarse":
        return ""
    if turn.learner.is_logistic:
        return "sigmoid" if fault.stage == "step_size" else "always"
    if fault.stage == "step_size":
        return "size" if updates else "no_size"
    if step.outcomes.is_many:
        return "prediction"
    if abs(turn.y * step.values("score")[0] - turn.target) < EXACT:
        return "on_threshold"
    return "must_stay" if updates else "must_update"


def entry_name(step: StepCheck, convention: Convention) -> str:
    # If each entry is near enough, it is a fraction that is not exact.
    given, due = step.values("weights"), [each.value for each in step.nearest]
    k = next(iter(step.wrong_entries(step.nearest)), int(abs(np.subtract(given, due)).argmax()))
    name = ("w₁", "w₂", convention.bias_name)[k % 3]
    return f"{name}({CLASSES[k // 3]})" if step.outcomes.is_many else name


def numbers_in(step: StepCheck, form: NumberForm) -> dict[str, str]:
    """For the hints, from the student's own weights and score."""
    turn = step.outcomes.turn

    def written_sum(w: Floats) -> str:
        products = (f"{form.factor(w[k])}×{form.factor(turn.x[k])}" for k in range(2))
        return " + ".join([*products, form.factor(w[2])])

    if not step.faults:
        return {}
    values = {"sum": ";  ".join(map(written_sum, np.atleast_2d(turn.w)))}
    if step.outcomes.is_many:
        return values
    return values | {
        "squares": " + ".join(f"{form.factor(x)}²" for x in turn.x[: turn.learner.entries]),
        "m": form.number(turn.y * step.values("score")[0]),
        "target": form.number(turn.target),
    }
