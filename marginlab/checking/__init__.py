"""`check`: a student's code against a reference, in the student's own process."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from learners import EVERY_LEARNER, Choice, InputError, Learner, Whole
from learners.options import MAX_CLASSES
from learners.params import Configurable
from marginlab.checking.cases import cases_for
from marginlab.checking.family import FAMILIES
from marginlab.checking.forms import (
    MOST_PASSES,
    Form,
    Program,
    UpdateFunction,
    UpdateObject,
    forms_of,
    is_learner,
    is_program,
    names_in,
)
from marginlab.checking.gradients import check_gradient
from marginlab.checking.guessing import meant, starts_of
from marginlab.checking.inferring import Search
from marginlab.checking.judging import Breakdown, Judge
from marginlab.checking.own_conventions import clauses_of, verdict_on
from marginlab.checking.report import Report, breakdown_report, difference_report, titled
from marginlab.checking.rules import Rule, each_valid, rivals_of
from marginlab.checking.signatures import numbers_written, parameters_of
from marginlab.checking.watching import Uncallable
from marginlab.experiment.training import Training
from marginlab.homework.courses import COURSES, switches_of
from marginlab.homework.slips import VARIANTS, UsualSlip, slips_of
from marginlab.text import LANGUAGES, Catalogue, catalogue

CONVENTIONS = ("tie", "labels", "bias_form", "bias", "learn_bias", "initial")
OTHER_VALUES = {"eta": 0.375, "alpha": 0.75, "C": 0.375, "r": 2.5, "margin": 1.5}
MOST_STEPS = 20_000  # of all the cases together, for a program that makes many passes


ADAPTER = """\
def program(X, y, passes):
    w, b = {code}(...)
    return w, b"""


class Unsuited(InputError):
    """This form of code cannot show all that the learner keeps."""


class Settings(Configurable):
    course = Choice("plain", (*COURSES, "own"))
    variant = Choice("none", ("none", *VARIANTS))
    features = Whole(2, low=1, high=20, ends="[]", slider=(1, 20))
    classes = Whole(3, low=2, high=MAX_CLASSES, ends="[]", slider=(2, MAX_CLASSES))
    passes = Whole(0, high=MOST_PASSES, ends="[]", slider=(0, MOST_PASSES))
    language = Choice("en", LANGUAGES)


def check(code: Any, reference: str | Learner, **options: Any) -> Report:
    """Compare `code` with a learner on small cases, and explain the first step that differs.

    `code` is `update(w, x, y)`, a learner, a function from X and y to the final weights, or a class
    with `fit`. The options are the reference's parameters, and:

    - `tie`: "positive", "mistake" or "negative"; `labels`: "signs", "zero_one" or "difference";
      `bias_form`: "last", "first" or "threshold"; or a `course`, such as "mit", for all three
    - `course="own"` accepts any conventions that the code shows
    - `gradient`: `code` is then a loss, and this function its gradient
    - `bias`, `learn_bias`, `variant`, `features`, `classes` and `language`
    - for a whole program, `initial` and `passes`

    >>> def update(w, x, y):
    ...     return w + y * x if y * (w @ x) <= 0 else w
    >>> check(update, "perceptron").slip, check(update, "perceptron", tie="mistake").passed
    ('convention', True)
    """
    settings = Settings(**{name: options.pop(name) for name in Settings.params if name in options})
    gradient, text = options.pop("gradient", None), catalogue(settings.language)
    rule = rule_of(reference, settings, options)
    if gradient is not None:
        return check_gradient(code, gradient, rule.learner, text)
    refusal = None
    try:
        report = as_named(code, rule, settings, text)
    except (Uncallable, Unsuited) as error:
        report, refusal = Report(False, "", slip="uncallable"), error
    if refusal and is_learner(code):
        raise refusal
    if report or is_learner(code):
        return report
    if advised := advised_by(report):
        followed = as_named(code, advised, settings, text)
        if followed:
            return followed if settings.course == "own" else report
        report = followed if followed.slip != "convention" else without_advice(followed, text)
    return as_observed(code, rule, settings, text, report, refusal)


def advised_by(report: Report) -> Rule | None:
    """The rule that a report's options select. Advice is given only once that has passed."""
    return report.difference.cause if report.difference and report.slip == "convention" else None


def without_advice(report: Report, text: Catalogue) -> Report:
    return replace(report, ending=text("check.unknown"), cause=None, slip=None)


def as_observed(
    code: Any, rule: Rule, settings: Settings, text: Catalogue, named: Report, refusal: Any
) -> Report:
    """Where going by its names has found no slip, its behaviour may show that it is right."""
    is_blamed = named.difference and named.slip not in (None, "convention", "other_learner")
    is_settled = is_plainly_named(code) and not is_program(code) and named.slip != "raised"
    is_settled &= not isinstance(refusal, Uncallable)
    family, name = FAMILIES.get(rule.learner.key), name_of_code(code)
    is_open = not (is_settled or is_blamed or rule.slip)
    search = Search(code, family) if family and is_open else None
    found, has_run = search and search.best(), search and search.has_run
    # The cases by name are finer, so they overrule a likeness that needs no other convention.
    if found and (not named.difference or clauses_of(found, rule, settings.course)[0]):
        return verdict_on(found, rule, settings.course, name, text)
    if isinstance(refusal, Unsuited) and not has_run:
        raise refusal
    is_misread = named.slip == "raised" and not (named.place and is_plainly_named(code))
    if refusal or is_misread:
        key = "unmatched" if has_run else "uncallable"
        cause = text(f"check.fault.{key}", code=name, learner=text.learner(rule.learner))
        return Report(False, cause, ADAPTER.format(code=name), cause=cause, slip=key)
    return named


def name_of_code(code: Any) -> str:
    return getattr(getattr(code, "func", code), "__name__", type(code).__name__)


def is_plainly_named(code: Any) -> bool:
    """Whether its names leave no doubt of how it is to be called."""
    if hasattr(code, "fit"):
        return True
    names = [each.name.lower() for each in parameters_of(getattr(code, "update", code))]
    return "x" in names[:4] and "y" in names[names.index("x") :][:2]


def as_named(code: Any, rule: Rule, settings: Settings, text: Catalogue) -> Report:
    """Called as the names of its parameters suggest, under exactly these conventions."""
    report = checked(code, rule, settings, text)
    if report.slip == "pocket_line" and rule.training.tie == "mistake":  # it follows from that rule
        rule = replace(rule, slip=variant_of(rule.learner, "pocket_line"))
        report = checked(code, rule, settings, text)
    given = given_to(code, rule)
    if given and not report:
        with suppress(Uncallable):  # a name such as alpha may mean something else to the student
            return checked(code, rule, settings, text, hands_over=False) or report
    # At 0 or 1 a parameter can hide a slip, so code that takes it is tried with another value too.
    others = {name: value for name, value in OTHER_VALUES.items() if name in given}
    for learner in each_valid(rule.learner, [others] if report else []):
        again = checked(code, replace(rule, learner=learner), settings, text)
        report = report if again or again.slip == "convention" else again
    return report


def given_to(code: Any, rule: Rule) -> set[str]:
    return set(names_in(code)) & rule.learner.params.keys()


def checked(
    code: Any, rule: Rule, settings: Settings, text: Catalogue, hands_over: bool = True
) -> Report:
    values = {"features": settings.features, "classes": settings.classes}
    values |= rule.learner.values if hands_over else {}
    forms = forms_of(code, rule, values, settings.passes)
    refuse_unsuited(forms[0], rule.learner, text)
    kind = "steps" if not isinstance(forms[0], Program) else forms[0].counts or "by_itself"
    cases = cases_for(rule, settings.features, settings.classes, kind)
    longest = max(getattr(form, "passes", 1) or 1 for form in forms)
    affordable = np.cumsum([len(case.y) * longest for case in cases]) <= MOST_STEPS
    judge = Judge(rule, cases[: affordable.sum()])
    name = name_of_code(code)

    if passing := next((form for form in forms if judge.fits(form, rule)), None):
        return passed_report(passing, judge, name, text)
    if not hands_over:
        return Report(False, "")
    working = meant(forms, judge)
    if isinstance(working, Breakdown):
        return breakdown_report(working, rule, name, text)
    rivals = rivals_of(
        rule, numbers_written(code), starts_of(working[0], judge), given_to(code, rule)
    )
    if (found := judge.difference(working, rivals)) is None:
        raise InputError(f"{rule.learner!r} breaks down on every case; use milder parameters")
    return difference_report(found, rule, name, text)


def rule_of(reference: str | Learner, settings: Settings, options: dict[str, Any]) -> Rule:
    switches = {name: options.pop(name) for name in CONVENTIONS if name in options}
    if "initial" in switches:
        switches["initial"] = np.atleast_2d(switches["initial"])
    training = Training(
        shuffle=False, **switches_of(COURSES.get(settings.course, COURSES["plain"])) | switches
    )
    kind: Any = EVERY_LEARNER.get(reference.lower()) if isinstance(reference, str) else reference
    if not is_learner(kind):
        keys = ", ".join(EVERY_LEARNER)
        raise InputError(f"the reference must be a learner or one of {keys}; not {reference!r}")
    learner = kind(**options) if isinstance(kind, type) else kind.replace(**options)
    return Rule(learner, training, variant_of(learner, settings.variant))


def variant_of(learner: Learner, key: str) -> UsualSlip | None:
    found = next((slip for slip in slips_of(learner) if slip.key == key), None)
    if key != "none" and not found:
        raise InputError(f"{learner.key} has no variant {key!r}")
    return found


def refuse_unsuited(form: Form, learner: Learner, text: Catalogue) -> None:
    """Some learners have more state than this form of code can show or keep."""
    obstacle = None
    if not learner.takes_initial or not learner.is_line:
        obstacle = "no_weights"
    elif isinstance(form, UpdateFunction | UpdateObject):
        counts = learner.counts_steps or learner.values.get("decay", "none") != "none"
        if learner.judges_all_points:
            obstacle = "all_points"
        elif isinstance(form, UpdateFunction) and getattr(learner, "recorded", None):
            obstacle = "more_state"
        elif isinstance(form, UpdateFunction) and counts:
            obstacle = None if "t" in names_in(form.code)[3:] else "needs_count"
    elif is_learner(form.code):
        is_alike = all(
            getattr(form.code, name) == getattr(learner, name)
            for name in ("is_multiclass", "is_online", "takes_initial")
        )
        obstacle = None if is_alike else "other_kind"
    if obstacle:
        raise Unsuited(text(f"check.obstacle.{obstacle}", learner=text.learner(learner)))


def passed_report(form: Form, judge: Judge, name: str, text: Catalogue) -> Report:
    learner = titled(judge.right.learner, text)
    lines = [text("check.passed", code=name, learner=learner, count=len(judge.cases))]
    if isinstance(form, Program) and not form.counts and form.passes != 1:
        passes = form.passes
        lines.append(text("check.made", count=passes) if passes else text("check.made_until_clean"))
    if isinstance(form, Program) and not form.adds_constant and judge.right.training.bias:
        lines.append(text("check.given_constant"))
    return Report(True, " ".join(lines))
