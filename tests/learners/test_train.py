"""The options of `train`, its refusals, and faults seen in similar tools."""

import time

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import hinge_loss

from learners import EVERY_LEARNER, LEARNERS, MULTICLASS, InputError, Line, Number, measure, train
from learners.multiclass import MulticlassLearner
from tests.samples import EXERCISES, clouds, two_clouds

Perceptron, SVM, PA, SMO = (LEARNERS[key] for key in ("perceptron", "svm", "pa", "smo"))
Softmax = MULTICLASS["softmax"]
X, y = two_clouds(10)
THREE = np.arange(10) % 3


def test_rows_come_in_order_unless_reshuffled_each_pass():
    assert train(PA(), X, y, passes=2).order.tolist() == [*range(10)] * 2
    first, second = train(PA(), X, y, passes=2, shuffle=True).order.reshape(2, 10).tolist()
    assert first != second and sorted(first) == sorted(second) == [*range(10)]
    assert train(PA(), X, y, shuffle=True).order.tolist() == first
    assert train(PA(), X, y, shuffle=True, seed=1).order.tolist() != first


def test_the_tie_rule_decides_a_sample_on_the_threshold():
    assert not train(Perceptron(), [[1, 1]], [1]).updated[0]
    assert train(Perceptron(), [[1, 1]], [-1]).updated[0]
    assert train(Perceptron(), [[1, 1]], [1], tie="mistake").updated[0]
    assert train(Perceptron(), [[1, 1]], [1], tie="negative").updated[0]
    assert not train(Perceptron(), [[1, 1]], [-1], tie="negative").updated[0]
    assert not train(SVM(), [[1, 1]], [1], initial=(0.1, 0.2, 0.7)).updated[0]
    assert not train(SVM(), [[1, 1]], [1], initial=(0.1, 0.2, 0.7), tie="negative").updated[0]
    assert train(SVM(), [[1, 1]], [1], initial=(0.1, 0.2, 0.7), tie="mistake").updated[0]


@pytest.mark.parametrize("scale", [1, 0.1, 0.3, 1e-7, 1 / 3])
def test_rounding_does_not_break_ties(scale):
    case = next(case for case in EXERCISES if case["name"] == "cs188")
    options = {"passes": None, "initial": (0, 0, -scale), "tie": "mistake"}
    trace = train(Perceptron(eta=scale), case["X"], case["y"], **options)
    assert (trace.updated.sum(), trace.status) == (446, "converged")


def test_weights_that_cancel_are_exactly_zero():
    trace = train(Perceptron(), [[0.3, 0]], [-1], initial=(0.1 + 0.2, 0, 0), bias=False)
    assert_array_equal(trace.weights[-1], 0)


@pytest.mark.parametrize("tie", ["positive", "mistake"])
def test_pa_is_passive_on_a_point_that_it_just_put_on_the_margin(tie):
    for point in np.random.RandomState(0).randn(50, 2) * 100:
        assert train(PA(), [point], [1], passes=None, tie=tie).updated.tolist() == [True, False]


def test_the_bias_counts_in_pas_norm():
    trace = train(PA(), [[1, 2]], [1])
    assert_allclose(trace.weights[-1], [1 / 6, 1 / 3, 1 / 6])
    assert trace.scores([[1, 2]])[0] == pytest.approx(1, abs=1e-15)


def test_shrinkage_alone_is_not_an_update():
    trace = train(SVM(), [[5, 0]], [1], initial=(1, 0, 0))
    assert not trace.updated[0] and trace.weights[1, 0] < 1


def test_the_label_multiplies_the_bias_too():
    assert not train(PA(), [[0, 0]], [-1], initial=(1, 0, -3)).ringed()[0]


def test_the_hard_margin_has_the_right_width():
    trace = train(SMO(kernel="linear", C=np.inf), [[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert_allclose(trace.scores([[2, 0], [0, 6]]), [-1, 1])
    assert measure(trace)["width"][-1] == pytest.approx(1.41421, abs=1e-5)


def test_a_point_far_on_the_wrong_side_is_a_support_vector():
    points = [[-1, 0], [-1, 1], [-1, -1], [2, 0], [1, 0], [1, 1], [1, -1]]
    labels = [-1, -1, -1, -1, 1, 1, 1]
    trace = train(SMO(kernel="linear"), points, labels)
    assert_allclose(trace.weights[-1], [1, 0, 0], atol=1e-5)
    assert trace.ringed()[3] and trace.alphas[3] == 1
    assert train(PA(), points, labels, initial=(1, 0, 0)).ringed(0)[3]


def test_the_objective_is_the_mean_hinge_plus_the_penalty():
    trace = train(SVM(alpha=0.5), X, y)
    w = trace.weights[-1]
    expected = hinge_loss(y, trace.scores(X)) + 0.25 * w @ w
    assert measure(trace)["objective"][-1] == pytest.approx(expected)


def test_a_held_bias_is_not_penalised():
    trace = train(SVM(alpha=0.5), X, y, initial=(0, 0, 2), learn_bias=False)
    w = trace.weights[-1, :2]
    expected = hinge_loss(y, trace.scores(X)) + 0.25 * w @ w
    assert measure(trace)["objective"][-1] == pytest.approx(expected)


@pytest.mark.parametrize("d", [1, 5])
def test_distances_use_every_feature(d):
    trace = train(PA(), [[1] * d], [-1], initial=[-2] * d + [1])
    curves = measure(trace)
    assert curves["width"][0] == pytest.approx(1 / (2 * d**0.5))
    assert curves["gap"][0] == pytest.approx((2 * d - 1) / (2 * d**0.5))


@pytest.mark.parametrize("key", MULTICLASS)
def test_the_rows_of_initial_or_else_the_labels_set_the_number_of_classes(key):
    learner = MULTICLASS[key]()
    assert train(learner, X, THREE).classes == 3
    assert train(learner, X, THREE * 2).classes == 5
    assert train(learner, X, THREE * 0).classes == 2
    trace = train(learner, X, THREE, initial=np.ones((10, 3)))
    assert trace.scores(X).shape == (10, 10) and measure(trace).confusion.shape == (11, 10, 10)


def test_a_subclass_may_have_its_own_decay_and_t():
    class Cooling(SVM):
        decay = Number(0.5, slider=(0.1, 1))
        t = 8.0

        def update(self, x, y):
            self.t = t = self.t * self.decay
            return t * super().update(x, y)

        def update_lines(self):
            return [Line("step", "t = {t}")]

    trace = train(Cooling(), X[:3], y[:3], explain=True)
    assert_array_equal(trace.weights, train(SVM(), X[:3], y[:3]).weights)
    assert trace.workings.values["t"].tolist() == [4, 2, 1]


def test_a_bare_multi_class_rule_is_recorded():
    class Means(MulticlassLearner):
        def update(self, x, y):
            self.W[y] += x

    trace = train(Means(), [[3], [1]], [1, 0], explain=True)
    assert trace.weights[-1].tolist() == [[1, 1], [3, 1]] and trace.updated.all()
    assert trace.sample_scores.tolist() == [[0, 0], [0, 4]]


@pytest.mark.parametrize(
    ("key", "d", "classes", "limit"),
    [
        ("pa", 10, None, "200,000 steps with 10 features"),
        ("pa", 30, None, "66,666 steps with 30 features"),
        ("batch_perceptron", 30, None, "66,666 steps"),
        ("arow", 30, None, "8,888 steps"),
        ("softmax", 2, 10, "100,000 steps with 10 classes; lower passes$"),
        ("softmax", 30, 3, "22,222 steps with 30 features and 3 classes"),
    ],
)
def test_features_times_steps_are_limited_before_any_work(key, d, classes, limit):
    samples, start = clouds(1000, d, classes), time.process_time()
    with pytest.raises(InputError, match=f"1,000 points × 201 passes .* {limit}"):
        train(EVERY_LEARNER[key](), *samples, passes=201)
    assert time.process_time() - start < 0.1


def test_an_open_ended_run_stops_at_the_limit_for_its_features():
    trace = train(Perceptron(), np.ones((2, 5000)), [1, -1], passes=None)
    assert (trace.steps, trace.status) == (400, "step_limit")


def test_a_large_run_is_measured_at_2000_steps():
    steps = measure(train(PA(), *two_clouds(2000), passes=10)).steps
    assert (len(set(steps)), steps[0], steps[-1]) == (2000, 0, 20_000)


def test_every_run_ends_with_a_status():
    mixed = two_clouds(100, apart=0)
    assert train(PA(), *mixed).status == "pass_limit"
    assert train(PA(), *mixed, passes=None, max_steps=1000).status == "step_limit"
    assert train(LEARNERS["cw"](), *mixed, passes=50).status == "collapsed"
    assert train(SMO(kernel="linear", C=np.inf), *mixed).status == "not_separable"
    unscaled = train(SMO(kernel="linear"), mixed[0] * 1e4, mixed[1], max_steps=5000)
    assert unscaled.status == "iteration_cap"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: train(PA(), [[0, 1], [np.nan, 1]], [1, 1]), "row 1 holds NaN"),
        (lambda: train(PA(), [[np.inf, 1]], [1]), "infinity"),
        (lambda: train(PA(), [[1e200, 1]], [1]), "beyond"),
        (lambda: train(PA(), X, y[:5]), "one label for each row"),
        (lambda: train(PA(), [1, 2, 3], [1, 1, 1]), r"shape \(n, d\).* not \(3,\)"),
        (lambda: train(PA(), [[], []], [1, 1]), "one feature"),
        (lambda: train(PA(), [[1, 2, 3]], [1], initial=(0, 0, 0)), r"\(4,\).*3 features.*\(3,\)"),
        (lambda: train(PA(), X, y).scores([[1, 2, 3]]), r"\(n, 2\).* not \(1, 3\)"),
        (lambda: train(PA(), X, THREE), r"-1 or \+1, but y holds 0.*3 classes.*MULTICLASS"),
        (lambda: train(Softmax(), X, y), "0 to 9, but y holds -1.*LEARNERS"),
        (lambda: train(Softmax(), X, THREE * 5), "0 to 9, but y holds 10$"),
        (lambda: train(Softmax(), X, THREE / 2), "whole numbers .* 0.5"),
        (lambda: train(Softmax(), X, THREE, initial=np.ones((2, 3))), "2 rows.*class 2"),
        (lambda: train(Softmax(), X, THREE, initial=np.ones((11, 3))), "11 rows.*to 10"),
        (lambda: train(Softmax(), X, THREE, initial=np.ones((3, 2))), r"\(3, 3\).*\(3, 2\)"),
        (lambda: train(Softmax(), X, THREE, initial=(0, 0, 0)), r"\(3, 3\).*\(3,\)"),
        (lambda: train(Softmax(), X, THREE, initial=np.eye(3), bias=False), "b = 0"),
        (lambda: measure(train(PA(), X, y), (X[:, :1], y)), r"\(n, 2\).* not \(10, 1\)"),
        (lambda: measure(train(PA(), X, y), (X, y[:4])), r"\(10,\).* not \(4,\)"),
        (lambda: measure(train(PA(), X, y), (X, THREE)), r"-1 or \+1.* not 2"),
        (lambda: measure(train(Softmax(), X, THREE), (X, THREE + 1)), "0 to 2.* not 3"),
        (lambda: train(LEARNERS["arow"](), *clouds(900, 100)), "800 steps.*fewer points"),
        (lambda: train(SMO(), X, y, learn_bias=False), "always has a bias"),
        (lambda: SVM(eta=1, alpha=1), "ηα .* must be below 1"),
        (lambda: SVM(eta=1, alpha=2, decay="sqrt"), "ηα .* must be at most 1"),
        (lambda: LEARNERS["pegasos"](alpha=0), "alpha must be"),
        (lambda: train(PA(), [[1, 2], [3]], [1, 1]), "rectangular"),
        (lambda: train(PA(), [], []), "empty"),
        (lambda: train(PA(), X, np.arange(len(y)) % 3), r"labels must be -1 or \+1"),
        (lambda: train(PA(), [[1, 2]], ["yes"]), "labels"),
        (lambda: train(PA, X, y), "instance"),
        (lambda: train(PA(), X, y, passes=0), "passes must be"),
        (lambda: train(PA(), X, y, passes=10**400), "passes is too large"),
        (lambda: train(PA(), X, y, passes=10**300), "passes is too large"),
        (lambda: train(PA(), X, y, seed=-(10**5000)), "seed is too large"),
        (lambda: train(PA(), [[10**400, 1]], [1]), "beyond"),
        (lambda: SMO(C=10**400), "C is too large"),
        (lambda: train(PA(), X, y, passes=1.5), "whole number"),
        (lambda: train(PA(), X, y, passes=20_001), "lower passes"),
        (lambda: train(PA(), X, y, tie="never"), "tie must be one of"),
        (lambda: train(PA(), X, y, seed=-1), "seed must be"),
        (lambda: train(PA(), X, y, initial=(1, 2)), "initial must be"),
        (lambda: train(PA(), X, y, initial=(0, 0, 1), bias=False), "b = 0"),
        (lambda: train(PA(), *two_clouds(20_001)), "limit of 20,000"),
        (lambda: train(SMO(), *two_clouds(2_001)), "limit of 2,000"),
        (lambda: train(SMO(), X, np.ones(10)), "both classes"),
        (lambda: train(SMO(), X, y, bias=False), "always has a bias"),
        (lambda: train(SMO(), X, y, initial=(1, 0, 0)), "initial must be 0"),
        (lambda: SVM(eta=1, alpha=3), "ηα .* must be below 1"),
        (lambda: SVM(eta=0), "eta must be"),
        (lambda: SVM(eta=np.nan), "eta must be"),
        (lambda: SVM(eta="fast"), "a number"),
        (lambda: PA(C=1), "no parameter 'C'"),
        (lambda: LEARNERS["pa1"](C=-1), "C must be"),
        (lambda: LEARNERS["cw"](confidence=0.5), "confidence must be"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
