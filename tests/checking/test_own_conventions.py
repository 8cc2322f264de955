"""Programs with conventions of their own, written by a seeded generator."""

import re
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from learners import LEARNERS, train
from marginlab import check
from marginlab.checking.family import CHOICES, DECAYS, FAMILIES, TIES, Schedule, final_weights
from tests.samples import clouds

PULLS = {
    "perceptron": [
        "s * (s * z <= 0)",
        "s * (s != (1 if z >= 0 else -1))",
        "s - (1 if z > 0 else -1)",
    ],
    "logistic": ["s / (1 + np.exp(s * z))"],
    "svm": ["s * (s * z < 1)"],
    "adaline": ["s - z"],
}
CHOSEN = {
    "rate": [1, 0.5, 0.03],
    "start": [0.0, 1.0],
    "sign": ["+", "-"],
    "rows": ["range(len(A))", "range(len(A))[::-1]", "np.random.permutation(len(A))"],
    "label": ["t[i]", "2 * t[i] - 1"],
    "returned": ["v, c", "c, v", "{'c': c, 'v': v}", "np.append(c, v)", "None, np.append(v, c)"],
    "head": ["A, t, rounds", "t, A, rounds", "A, t, rounds=7"],
}
PROGRAM = """
def learn({head}):
    v, c = np.full(A.shape[1], {start}), 0.0
    k = {penalty}
    for _ in range(rounds):
        for i in {rows}:
            s, z = {label}, A[i] @ v {sign} c
            pull = {rate} * ({pull})
            v = v * (1 - {rate} * k) + pull * A[i]
            c = c {sign} pull
    return {returned}
"""
SLIPS = [
    ("+ pull * A[i]", "- pull * A[i]"),
    ("+ pull * A[i]", "+ abs(pull) * A[i]"),
    ("            c = c", "            _ = c"),
    ("range(rounds)", "range(rounds + 1)"),
    ("A[i] @ v", "A[i][0] * v[0]"),
]


def generated(seed, slip=("", "")):
    random = np.random.RandomState(seed)
    key = [*PULLS][seed % len(PULLS)]
    chosen = {name: each[random.randint(len(each))] for name, each in CHOSEN.items()}
    source = PROGRAM.format(**chosen, pull=random.choice(PULLS[key]), penalty=0.2 * (key == "svm"))
    exec(source.replace(*slip), names := {"np": np})
    return names["learn"], key


def after_advice(code, key, **options):
    report = check(code, key, **options)
    advice = re.search(r"If your course does so, pass (.*)\.$", str(report))
    return check(code, key, **options | eval(f"dict({advice[1]})")) if advice else report


@pytest.mark.parametrize("seed", range(12))
def test_right_code_passes_once_the_advice_is_followed(seed):
    report = after_advice(*generated(seed))
    assert report, str(report)


@pytest.mark.parametrize("seed", range(len(SLIPS)))
def test_wrong_code_does_not_pass_whatever_conventions_are_allowed(seed):
    assert not check(*generated(seed, SLIPS[seed]), course="own")


@pytest.mark.parametrize(
    "key", ["perceptron", "averaged", "svm", "logistic", "adaline", "pa1", "pa2"]
)
def test_the_search_runs_the_rules_that_the_learners_do(key):
    X, y = clouds(3, 2)
    for tie, decay in product(range(3), range(3 if key in ("svm", "logistic") else 1)):
        values = {"eta": 0.3, "alpha": 0.2, "C": 0.1, "shrink_bias": False, "decay": DECAYS[decay]}
        learner = LEARNERS[key](**{k: v for k, v in values.items() if k in LEARNERS[key].params})
        row = (
            dict.fromkeys(CHOICES, 1)
            | {"alpha": 0, "low": -1}
            | learner.values
            | {"tie": tie, "decay": decay}
        )
        grid = np.array([tuple(row[k] for k in CHOICES)], dtype=[(k, float) for k in CHOICES])
        found = final_weights(FAMILIES[key], grid, Schedule("in_order", 2, True, (0.0,) * 3), X, y)
        assert_allclose(found[0, 0], train(learner, X, y, passes=2, tie=TIES[tie]).weights[-1])


def test_a_courses_own_signature_passes_and_a_tie_that_never_learns_does_not():
    def single_step(vector, label, theta, theta_0):
        moves = label * (theta @ vector + theta_0) <= 0
        return theta + moves * label * vector, theta_0 + moves * label

    def stuck(vector, label, theta, theta_0):
        moves = label * (theta @ vector + theta_0) < 0
        return theta + moves * label * vector, theta_0 + moves * label

    assert check(single_step, "perceptron", course="mit")
    assert check(single_step, "perceptron").slip == "convention"
    assert not check(stuck, "perceptron", course="own")


def test_a_predict_that_ignores_what_was_learnt_is_caught():
    class Model:
        def teach(self, X, y, rounds):
            self.v, self.c = np.zeros(X.shape[1]), 0.0
            for x, s in [*zip(X, y, strict=True)] * rounds:
                if s * (self.v @ x - self.c) <= 0:
                    self.v, self.c = self.v + s * x, self.c - s

        def predict(self, X):
            return np.sign(X @ self.v + self.c)

    assert check(Model, "perceptron", course="own").slip == "predict"


def test_a_form_that_cannot_be_called_gets_an_adapter_and_no_exception():
    def from_settings(settings, points, labels):
        return settings["start"] + points.T @ labels

    report = check(from_settings, "perceptron")
    assert report.slip == "uncallable" and "Error" not in str(report)
    assert str(report).endswith("    w, b = from_settings(...)\n    return w, b")


@pytest.mark.parametrize(
    ("change", "slip"),
    [
        (lambda w, x, y: w + (w + y * x) if y * (w @ x) <= 0 else w, "doubled"),
        (lambda w, x, y: w + y * x * (y * (w[:-1] @ x[:-1]) + w[-1] <= 0), "bracket"),
        (lambda w, x, y: w + y * x * [1, 1, 2] * (y * (w @ x) <= 0), "bias_in_loop"),
    ],
)
def test_a_slip_of_code_is_named(change, slip):
    report = check(change, "perceptron", tie="mistake")
    assert not report and report.slip == slip


def cost(theta, X, y, strength):
    p = 1 / (1 + np.exp(-X @ theta))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + strength * theta @ theta / 2


@pytest.mark.parametrize(
    ("scale", "penalty", "slip"),
    [(1, 1, None), (-1, 1, "gradient_sign"), (7, 1, "gradient_mean"), (1, 2, "gradient_penalty")],
)
def test_a_gradient_is_held_to_its_loss(scale, penalty, slip):
    def slope(theta, X, y, strength):
        return (
            scale * X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y) + penalty * strength * theta
        )

    def both(theta, X, y, strength):
        return cost(theta, X, y, strength), slope(theta, X, y, strength)

    for report in (check(cost, "logistic", gradient=slope), check(both, "logistic", gradient=both)):
        assert (report.passed, report.slip) == (slip is None, slip)
    assert check(cost, "svm", gradient=slope).slip == "loss"
