from fractions import Fraction

import numpy as np
import pytest

from marginlab.experiment.link import from_link
from marginlab.homework.findings import first_slip
from marginlab.homework.marking import WEIGHTS, answer_in
from marginlab.homework.presets import PRESETS, preset
from marginlab.homework.problems import DRILLS, problem_of
from marginlab.homework.worked import homework_show
from marginlab.homework.worksheets import document
from marginlab.text import LANGUAGES, catalogue
from tests.samples import COURSE_EXERCISES, EXERCISES


def slip_in(problem, t, score, updates, weights, step_size=None, carried=()):
    """What Practice finds in these numbers, each typed as Python prints it."""
    boxes = dict(zip(("score", *WEIGHTS), map(str, (score, *weights)), strict=True))
    boxes |= {} if problem.drill.has_fixed_step else {"step_size": str(step_size)}
    answer = answer_in(boxes | {"updates": updates}, problem.convention)
    assert not answer.lacking
    return first_slip(problem, t, answer, tuple(map(float, carried)))


def by_hand(problem, rule):
    """Each step in exact fractions, by the rule as the sheet states it."""
    w = [Fraction(value) for value in problem.trace.options.initial]
    for (x1, x2), y in zip(problem.trace.X.tolist(), problem.trace.y.tolist(), strict=True):
        x, y = [int(x1), int(x2), 1], int(y)
        score = sum(a * b for a, b in zip(w, x, strict=True))
        updates = y * score < (0 if rule == "perceptron" else 1)
        size = updates * ((1 - y * score) / sum(a * a for a in x) if rule == "pa" else 1)
        w = [a / (2 if rule == "svm" else 1) + size * y * b for a, b in zip(w, x, strict=True)]
        yield score, updates, size, w


@pytest.mark.parametrize("rule", ["perceptron", "svm", "pa"])
def test_problems_are_friendly_and_work_by_hand_is_accepted(rule):
    problems = [problem_of(rule, seed) for seed in range(25)]
    assert len({problem.experiment for problem in problems}) == 25
    for problem in problems:
        steps = list(by_hand(problem, rule))
        assert {updates for _, updates, _, _ in steps} == {True, False}
        for t, (score, updates, size, w) in enumerate(steps):
            assert max(value.denominator for value in w) <= 12
            rounded = tuple(round(float(value), 2) for value in w)
            assert slip_in(problem, t, score, updates, rounded, size) is None
            assert slip_in(problem, t, score, updates, w, size) is None


def test_a_number_always_gives_the_same_problem():
    firsts = [problem_of(rule, 1).trace.X[:2].tolist() for rule in DRILLS]
    assert firsts == [[[2, 1], [-1, 1]], [[-3, 1], [2, -2]], [[1, 1], [-3, 1]], [[0, 2], [-2, 0]]]


# PA's problem 1 starts with w = (−1, 0), b = 2, x = (1, 1) and y = −1.
RIGHT = {"score": 1, "updates": True, "weights": (-5 / 3, -2 / 3, 4 / 3), "step_size": 2 / 3}


@pytest.mark.parametrize(
    ("changes", "where", "words"),
    [
        (
            {"score": -1, "updates": False, "step_size": 0, "weights": (9, 9, 9)},
            "score",
            "bias is forgotten",
        ),
        ({"score": 7}, "score", "(−1)×1 + 0×1 + 2"),
        ({"updates": False}, "decision", "−1 is below 1"),
        ({"step_size": 1}, "step_size", "Wrong norm: the bias"),
        ({"step_size": 2 / 3**0.5}, "step_size", "not by its root"),
        ({"weights": (-1 / 3, 2 / 3, 8 / 3)}, "weights", "sign is wrong"),
        ({"weights": (-5 / 3, -2 / 3, 2)}, "weights", "bias is forgotten"),
        ({"weights": (-5 / 3, 5, 4 / 3)}, "weights", "w₂"),
    ],
)
def test_the_first_slip_is_found_and_explained(changes, where, words):
    slip = slip_in(problem_of("pa", 1), 0, **RIGHT | changes)
    assert slip.where == where and words in slip.written(catalogue())


def test_the_svms_own_slips_are_explained():
    # w = (2, 2), b = −4, x = (−3, 1), y = +1
    problem = problem_of("svm", 1)
    slips = {(-1, 3, -3): "unshrunk", (-0.5, 1.5, -1.5): "shrunk_last", (4, 0, -3): "pull_sign"}
    assert {w: slip_in(problem, 0, -8, True, w).why for w in slips} == slips


def test_fractions_are_shown_as_fractions_and_decimals_as_decimals():
    def row(link):
        return homework_show(from_link(f"data=own&passes=1&{link}"), "en")["table"].rows[0]

    assert row("algo=pa&points=1_2_1")[-2:] == ["1/6", "(1/6, 1/3, 1/6)"]
    pegasos = "algo=svm&alpha=0.2&shrink_bias=0&points=1_1_1&w1=-1&w2=1&b=1&tie=mistake"
    assert row(pegasos)[-2:] == ["0.1", "(−0.88, 1.08, 1.1)"]
    assert row("algo=mira&points=1_0_1")[-2] == "≈0.7071"


@pytest.mark.parametrize("key", PRESETS)
def test_each_preset_is_a_textbook_case_with_its_credit(key):
    trace = preset(key).run()
    (case,) = [
        case
        for case in EXERCISES + COURSE_EXERCISES
        if case["X"] == trace.X.tolist() and case["algo"] == trace.learner.key
    ]
    assert trace.weights[-1] == pytest.approx(case["expect"]["weights"], abs=1e-5)
    assert all(catalogue(language)(f"exercises.credit.{key}") for language in LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_the_key_gives_the_answers_away(language):
    problems = [problem_of("pa", seed) for seed in (1, 2, 3)]
    sheets, keys = (document(problems, catalogue(language), key) for key in (False, True))
    assert sheets.count("<section") == keys.count("<section") == 3
    assert "(−5/3, −2/3, 4/3)" in keys and "−5/3" not in sheets


def rounded_work(problem, t, w, digits):
    """One step as a student works it, from the rule on the sheet, rounding as they go."""
    x, y, rule = np.append(problem.trace.X[t], 1), problem.trace.y[t], problem.drill.learner.key
    score = round(w @ x, digits)
    updates = bool(y * score < (0 if rule == "perceptron" else 1))
    size = updates * (round((1 - y * score) / (x @ x), digits) if rule == "pa" else 1)
    if rule == "logistic":
        updates, size = True, round(1 / (1 + np.exp(y * score)), digits)
    after = ((0.5 if rule == "svm" else 1) * w + size * y * x).round(digits)
    return {"score": score, "updates": updates, "weights": after, "step_size": size}


@pytest.mark.parametrize("rule", DRILLS)
@pytest.mark.parametrize("digits", [2, 3])
def test_rounding_carries_through_a_whole_problem(rule, digits):
    for seed in range(1, 13):
        problem, carried = problem_of(rule, seed), ()
        for t in range(problem.trace.steps):
            w = np.array(carried or problem.trace.weights[0])
            answer = rounded_work(problem, t, w, max(digits, 4 * (rule == "svm")))
            assert slip_in(problem, t, **answer, carried=carried) is None, (seed, t)
            wrong = answer | {"weights": (answer["weights"] + [0, 0.1, 0]).round(4)}
            assert slip_in(problem, t, **wrong, carried=carried).values["entry"] == "w₂"
            carried = tuple(answer["weights"])


@pytest.mark.parametrize("carries_decimals", [False, True])
def test_a_fraction_is_exact(carries_decimals):
    problem = problem_of("pa", 9)
    _, (*_, before), (score, _, size, w), *_ = by_hand(problem, "pa")
    carried = [round(float(value), 2) if carries_decimals else value for value in before]
    assert size == Fraction(1, 11)
    for typed in ("1/11", "2/22", "0.09"):
        assert slip_in(problem, 2, score, True, w, typed, carried) is None
    assert slip_in(problem, 2, score, True, w, "14/143", carried).where == "step_size"
    near = (w[0] + Fraction(1, 500), *w[1:])
    assert slip_in(problem, 2, score, True, near, size, carried).values["entry"] == "w₁"


def test_the_svms_sheet_says_to_score_before_shrinking_as_its_key_does():
    problem = problem_of("svm", 2)
    halved = problem.trace.sample_scores[0] / 2
    assert problem.statement(catalogue())[1].startswith("Score, then shrink")
    assert slip_in(problem, 0, halved, True, (0, 0, 0)).why == "score_shrunk"


def test_the_start_and_the_conventions_stand_beside_the_result():
    def conditions(key):
        return homework_show(preset(key), "en")["table"].conditions

    assert conditions("cs188").startswith("From w = (−1, 0, 0) · passes: 1 · points in order")
    assert conditions("mit").endswith("a score of 0 is a mistake · no bias")
