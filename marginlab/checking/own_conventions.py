"""The verdict on code whose conventions were inferred: which of them were not asked for."""

from typing import Any

import numpy as np

from marginlab.checking.family import DECAYS, FAMILIES, TIES
from marginlab.checking.inferring import CASES, Inference
from marginlab.checking.report import Report, titled
from marginlab.checking.rules import Rule
from marginlab.checking.wording import figures
from marginlab.text import Catalogue

# What a course's own assignments do, beyond its switches.
OF_COURSES = {"mit": ("own", "norm_bias", "decay_sqrt", "shrink_bias_false", "eta")}
Clauses = dict[str, str]  # a key under `check.convention`, and the value that it names


def unasked(found: Inference, rule: Rule, row: Any) -> Clauses:
    calling, schedule, (_, place, sign) = found.calling, found.schedule, found.reading
    training, values, family = rule.training, rule.learner.values, FAMILIES[rule.learner.key]
    is_delta = family.pull == "mistake" and row["gain"] == 2
    labels = "difference" if is_delta and calling.labels == "signs" else calling.labels
    form = "threshold" if sign < 0 else place if place in ("first", "last") else ""
    start = tuple(np.ravel(training.initial)) or (0.0,) * len(schedule.start)
    decay, tie = DECAYS[int(row["decay"])], TIES[int(row["tie"])]
    differs = {
        f"tie_{tie}": family.pull in ("mistake", "hinge") and tie != training.tie,
        f"labels_{labels}": labels != training.labels,
        f"bias_form_{form}": bool(form) and form != training.bias_form,
        "no_bias": training.bias and not schedule.has_bias and calling.is_stepwise,
        "bias": schedule.has_bias and not training.bias,
        "learn_bias": schedule.has_bias and not training.learn_bias,
        "start": schedule.start != start,
        schedule.order: schedule.order != family.order,
        f"decay_{decay}": decay != values.get("decay", family.decay),
        f"shrink_bias_{bool(row['shrink_bias'])}".lower(): row["alpha"] > 0
        and schedule.has_bias
        and row["shrink_bias"] != values["shrink_bias"],
        "norm_bias": schedule.has_bias and not row["norm_bias"],
    }
    clauses = {name: figures(schedule.start) for name in differs if differs[name]}
    numbers = {"eta": row["eta"] * (1 if labels == "difference" else row["gain"])}
    for name, value in (numbers | {"alpha": row["alpha"], "C": row["C"]}).items():
        if name in values and value not in (values[name], *calling.given_numbers):
            clauses[name] = figures(value)
    return clauses


def clauses_of(found: Inference, rule: Rule, course: str) -> tuple[Clauses, Clauses]:
    """All that were not asked for, and those of them that the course does not have either."""
    every = [unasked(found, rule, row) for row in found.grid]
    allowed = OF_COURSES.get(course, ())
    left = [{k: value for k, value in each.items() if k not in allowed} for each in every]
    best = min(range(len(every)), key=lambda k: len(left[k]))
    return every[best], {} if course == "own" else left[best]


def verdict_on(found: Inference, rule: Rule, course: str, name: str, text: Catalogue) -> Report:
    names = {"code": name, "learner": titled(rule.learner, text)}
    if found.predicts_otherwise:
        cause = text("check.fault.predict")
        return Report(
            False, text("check.failed", **names), ending=cause, cause=cause, slip="predict"
        )
    every, left = clauses_of(found, rule, course)
    said = text("check.and").join(
        text(f"check.convention.{key}", value=value) for key, value in every.items()
    )
    if left:
        how = text("check.keywords", options='course="own"')
        cause = text("check.convention.only", clauses=said, how=how)
        return Report(
            False, text("check.own_ways", **names), ending=cause, cause=cause, slip="convention"
        )
    names["learner"] = text.learner(rule.learner)
    lines = [text("check.passed", **names, count=CASES), said and text("check.with", clauses=said)]
    return Report(True, " ".join(lines).strip())
