"""The whole-set descents and the penalised multi-class learners, against others' answers."""

import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from scipy.special import expit, logsumexp
from sklearn.linear_model import LogisticRegression

from learners import EVERY_LEARNER, InputError, train
from tests.samples import clouds, with_one

DESCENT, NEWTON = EVERY_LEARNER["logistic_gd"], EVERY_LEARNER["logistic_newton"]


def overlapping(seed=0, n=80, d=3):
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, d))
    return X, np.where(X[:, 0] - X[:, 1] + random.normal(0.4, 1.2, n) > 0, 1.0, -1.0)


def library(X, y, alpha, **options):
    model = LogisticRegression(C=1 / (len(y) * alpha or 1e-15), tol=1e-12, max_iter=100_000)
    with warnings.catch_warnings(action="ignore"):  # Its versions name the L1 penalty differently.
        model.set_params(**options).fit(X, y)
    return np.append(model.coef_, model.intercept_)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("alpha", [0, 0.01, 1])
@pytest.mark.parametrize("learner", [DESCENT, NEWTON])
def test_both_reach_the_librarys_optimum(learner, alpha, seed):
    X, y = overlapping(seed)
    trace = train(learner(alpha=alpha, shrink_bias=False), X, y, passes=None)
    assert trace.status == "converged"
    assert_allclose(trace.weights[-1], library(X, y, alpha), atol=1e-5)


def test_l1_reaches_the_librarys_zeros():
    X, y = overlapping(d=6)
    w = train(DESCENT(alpha=0.06, penalty="l1", shrink_bias=False), X, y, passes=None).weights[-1]
    wanted = library(X, y, 0.06, solver="saga", penalty="elasticnet", l1_ratio=1)
    assert_allclose(w, wanted, atol=1e-5)
    assert ((w == 0) == (wanted == 0)).all() and (w == 0).any()


def test_each_step_follows_the_derivatives_of_the_objective():
    X, y = overlapping()

    def slope(w):
        def objective(w):
            return np.logaddexp(0, -y * (with_one(X) @ w)).mean() + 0.1 * w @ w / 2

        return approx_fprime(w, objective, 1e-7)

    for before, after in [train(DESCENT(alpha=0.1, eta=0.5), X, y, passes=3).weights[2:]]:
        assert_allclose(after, before - 0.5 * slope(before), atol=1e-6)
    before, after = train(NEWTON(alpha=0.1), X, y, passes=2).weights[1:]
    step = np.linalg.solve(approx_fprime(before, slope, 1e-3), slope(before))
    assert_allclose(after, before - step, atol=1e-4)


def test_a_singular_hessian_and_far_features_give_the_same_scores():
    X, y = overlapping()
    wanted = train(NEWTON(), X, y, passes=50).scores(X)
    for changed in (
        np.column_stack([X, X[:, 0], 0 * y, 1 + 0 * y]),
        X * [1e6, 1e-6, 1] + [0, 0, 900],
    ):
        trace = train(NEWTON(), changed, y, passes=50)
        assert trace.status == "converged"
        assert_allclose(trace.scores(changed), wanted, atol=1e-6)


def test_a_start_with_very_large_scores_still_reaches_the_optimum():
    X, y = overlapping()
    trace = train(NEWTON(), X, y, passes=200, initial=(-900, 900, 0, 0))
    assert_allclose(trace.weights[-1], library(X, y, 0), atol=1e-5)


def test_separable_points_have_no_optimum_until_a_penalty_gives_one():
    X, y = overlapping()
    y = np.sign(X[:, 0])
    trace = train(NEWTON(), X, y, passes=None)
    assert trace.status == "unbounded" and (expit(y * trace.scores(X)) > 0.9999).all()
    assert train(NEWTON(alpha=1e-6), X, y, passes=None).status == "converged"


@pytest.mark.parametrize("key", ["softmax", "multi_svm"])
def test_many_classes_descend_their_penalised_loss(key):
    X, y = clouds(12, classes=3)
    trace = train(EVERY_LEARNER[key](eta=0.2, alpha=0.3), X, y)
    for x, label, W, after in zip(
        with_one(X), map(int, y), trace.weights, trace.weights[1:], strict=False
    ):

        def objective(flat, x=x, label=label):
            leads = flat.reshape(3, -1) @ x - flat.reshape(3, -1)[label] @ x
            loss = logsumexp(leads) if key == "softmax" else np.maximum(0, 1 + leads).sum()
            return loss + 0.3 * flat @ flat / 2

        slope = approx_fprime(W.ravel(), objective, 1e-7).reshape(W.shape)
        assert_allclose(after, W - 0.2 * slope, atol=1e-5)


@pytest.mark.parametrize("names", [(0, 1), (False, True), ("ham", "spam"), (1, 2)])
def test_a_data_frame_with_any_two_labels_is_the_same_run(names):
    X, y = overlapping()
    frame, labels = pd.DataFrame(X, columns=[*"abc"]), pd.Series([names[int(k > 0)] for k in y])
    trace = train(NEWTON(), frame, labels, passes=9)
    assert_allclose(trace.weights, train(NEWTON(), X, y, passes=9).weights)
    assert trace.labels == names and trace.features == ("a", "b", "c")
    with pytest.raises(InputError, match="column 'b'"):
        train(NEWTON(), frame.assign(b="x"), labels)
