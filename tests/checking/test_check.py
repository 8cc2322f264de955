import random

import numpy as np
import pytest

from learners import EVERY_LEARNER, InputError
from marginlab import check
from marginlab.checking.cases import cases_for
from marginlab.checking.code_slips import code_slips_of
from marginlab.checking.judging import Judge
from marginlab.checking.rules import Case, Rule
from marginlab.checking.table import Table
from marginlab.experiment import Training
from marginlab.homework.slips import slips_of
from marginlab.text import LANGUAGES, catalogue
from tests.checking.programs import (
    RIGHT,
    SLIGHTLY_WRONG,
    WRONG,
    Book,
    on_mistakes,
    pa,
    perceptron,
    pulls_only,
    svm,
    with_ones,
)

UNCHECKED = ("voted", "kernel_perceptron", "kernel_pa", "smo")
CHECKED = [key for key in EVERY_LEARNER if key not in UNCHECKED]


@pytest.mark.parametrize(("code", "reference", "options"), RIGHT)
def test_right_code_passes_however_it_is_written(code, reference, options):
    report = check(code, reference, **options)
    assert report and (report.step, report.cause) == (None, None), str(report)


@pytest.mark.parametrize("key", CHECKED)
def test_each_learner_passes_as_itself_and_its_cases_reach_every_line(key):
    learner = EVERY_LEARNER[key]()
    assert check(learner, key)
    rule, ran, labels = Rule(learner, Training(shuffle=False)), set(), set()
    for case in cases_for(rule, 2, 3, "steps"):
        workings = rule.run(case, 1, explain=True).workings
        ran |= {line for path in workings.paths for line in path}
        labels |= set(case.y)
    lines = {k for k, line in enumerate(workings.source) if k and line.strip()[0] != "#"}
    assert {workings.source[k].strip() for k in lines - ran} <= {
        "h_length = sqrt(h @ h)",  # Pegasos projects only on request
        "self.w = h / max(1, sqrt(self.alpha) * h_length)",
        "return 0.0",  # Adaline stays only where the score is exactly the label
    }
    assert len(labels) == 2 + learner.is_multiclass


@pytest.mark.parametrize(("code", "reference", "slip"), WRONG)
def test_a_usual_slip_is_named(code, reference, slip):
    report = check(code, reference)
    assert not report and report.slip == slip and report.cause in str(report), str(report)
    assert report.step <= 4


@pytest.mark.parametrize(("code", "reference"), SLIGHTLY_WRONG)
def test_code_that_is_only_slightly_wrong_fails_and_no_cause_is_made_up(code, reference):
    report = check(code, reference)
    assert not report and report.cause is None and "do not know" in str(report), str(report)


@pytest.mark.parametrize(
    ("code", "reference", "option"),
    [
        (on_mistakes(lambda w, x, y: w + y * x), "perceptron", {"tie": "mistake"}),
        (lambda w, x, y: w + y * x * ((w @ x > 0) != (y > 0)), "perceptron", {"tie": "negative"}),
        (lambda w, x, y: w + (y - (w @ x >= 0)) * x, "perceptron", {"labels": "zero_one"}),
        (lambda w, x, y: svm(w, x, y, 0.37, 0.2), "svm", {"eta": 0.37, "alpha": 0.2}),
        (
            lambda w, x, y: svm(w, x, y, alpha=np.array([0.01, 0.01, 0])),
            "svm",
            {"shrink_bias": False},
        ),
        (Book, "perceptron", {"labels": "difference", "bias_form": "first"}),
    ],
)
def test_a_convention_is_named_with_the_option_that_selects_it(code, reference, option):
    report = check(code, reference)
    assert report.slip == "convention", str(report)
    assert all(
        f"{name}={value!r}".replace("'", '"') in report.cause for name, value in option.items()
    )
    assert check(code, reference, **option)


def raises(w, x, y):
    score = w @ x
    return w + y * x[:2] * score  # here


def makes_nan(w, x, y):
    tau = np.sqrt(y * (w @ x))  # here
    return w + tau * x


def too_short(w, x, y):
    return w[:2] + y * x[:2]  # here


def returns_only_on_updates(w, x, y):  # noqa: RET503
    if y * (w @ x) <= 0:  # here
        return w + y * x


def never_converges(X, y):
    while True:
        X = X * 1  # here


def shuffles(X, y, epochs):
    order = random.sample(range(len(y)), len(y))
    return with_ones(X[order], y[order], epochs, pa)


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        (raises, "raised"),
        (makes_nan, "not_finite"),
        (too_short, "shape"),
        (returns_only_on_updates, "nothing"),
    ],
)
def test_a_breakdown_points_at_the_students_own_line(code, fault):
    report = check(code, "perceptron")
    assert report.slip == fault and "# here" in str(report) and "test_check.py, line" in str(report)


def test_a_program_that_never_ends_or_shuffles_is_told_so():
    assert check(never_converges, "perceptron").slip == "runaway"
    assert "an order of its own" in check(shuffles, "pa").cause


def test_the_report_has_both_sets_of_arithmetic_and_a_picture():
    def update(w, x, y):
        tau = max(0, 1 - y * (w @ x)) / np.linalg.norm(x)
        return w + tau * y * x

    report = check(update, "pa")
    assert "τ = ℓ/‖x‖² = " in str(report) and "/ np.linalg.norm(x)   → tau = " in str(report)
    assert "<script" in report._repr_html_() and "Wrong norm" in report._repr_html_()
    assert "ノルム" in check(update, "pa", language="ja").cause
    for code, key in [(pulls_only, "multi_perceptron"), (with_ones, "batch_perceptron")]:
        assert "<script" in check(code, key)._repr_html_()


@pytest.mark.parametrize(
    ("code", "reference", "words"),
    [
        (perceptron, "arow", "keeps more than w"),
        (perceptron, "pegasos", "update.w, x, y, t"),
        (perceptron, "pocket", "all the points"),
        (perceptron, "smo", "no one vector"),
        (perceptron, "nonesuch", "one of perceptron"),
        (3, "pa", "takes a function"),
    ],
)
def test_what_cannot_be_checked_is_refused_with_the_reason(code, reference, words):
    with pytest.raises(InputError, match=words):
        check(code, reference)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slip_has_its_sentence(language):
    keys = {
        slip.key
        for kind in EVERY_LEARNER.values()
        for slip in slips_of(kind()) + code_slips_of(kind())
    }
    assert keys | {"coarse", "left_empty"} == set(catalogue(language).section("cause"))


@pytest.mark.parametrize(("start", "agrees"), [((0.1, 0.2, -0.3), None), ((1, 2, -3), False)])
def test_a_tie_that_hangs_on_rounding_is_held_against_nobody(start, agrees):
    # In binary 0.1 + 0.2 − 0.3 is above 0, so right code may leave these weights alone.
    rule = Rule(EVERY_LEARNER["perceptron"](), Training(tie="mistake"))
    case = Case(np.array([[1.0, 1.0]]), np.array([1.0]), np.array(start, float))
    unmoved = Table(np.array([start], float), np.zeros((1, 3)), "step")
    assert Judge(rule, [case]).agrees(unmoved, rule, case) is agrees
