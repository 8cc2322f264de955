"""Our solvers on NumPy, against SciPy's and scikit-learn's."""

from math import inf

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog, lsq_linear, nnls
from scipy.spatial import KDTree
from sklearn.svm import SVC

from marginlab import Points, from_link
from marginlab.analysis import hull
from marginlab.analysis.conflicts import conflicts_in, curve_labels, neighbours_of
from marginlab.analysis.separation import best_line, is_separable, premises, reference_line

KINDS = ("plain", "grid", "duplicates", "repeated feature", "constant feature")
SIZES = [(2, 1), (9, 1), (4, 2), (60, 2), (25, 3), (20, 8), (90, 20), (30, 100), (190, 100)]


def drawn(seed, n, d, kind="plain", noise=None):
    """Seeds take turns at clean labels, a little noise, and labels that are nearly random."""
    random = np.random.RandomState(seed)
    X = random.normal(size=(n, d))
    if kind == "grid":
        X = X.round()
    if kind == "duplicates":
        X = X[random.randint(n // 2 + 1, size=n)]
    if kind.endswith("feature") and d > 1:
        X[:, -1] = X[:, 0] if kind == "repeated feature" else 3
    noise = (0, 0.3, 5)[seed % 3] if noise is None else noise
    scores = X @ random.normal(size=d) / d**0.5 + noise * random.normal(size=n)
    y = np.where(scores > 0.2, 1.0, -1.0)
    if len(set(y)) < 2:
        y[0] *= -1
    return X, y


def pulls_of(X, y, bias):
    return np.column_stack([X, np.full(len(X), float(bias))]) * y[:, None]


def is_feasible(pulls):
    rows, columns = pulls.shape
    return linprog(np.zeros(columns), -pulls, -np.ones(rows), bounds=(None, None)).success


def distance_to_hull(rows):
    system = np.vstack([rows.T, np.ones(len(rows))])
    shares = nnls(system, np.eye(len(system))[-1], maxiter=100_000)[0]
    return np.linalg.norm(shares @ rows / shares.sum())


def assert_is_shortest(X, y, bias, line):
    """By the KKT conditions: w is a sum of the pulls on the margin, with shares of 0 or more."""
    pulls = pulls_of(X, y, bias)
    m, w = pulls @ line.weights, np.append(line.weights[:-1], 0)
    assert m.min() == pytest.approx(1, abs=1e-6)
    # The `nnls` of older SciPy loses its accuracy on unscaled features.
    fit = lsq_linear(pulls[m < 1 + 1e-6].T, w, (0, inf), "bvls")
    assert np.linalg.norm(fit.fun) < 1e-6 * np.linalg.norm(w)
    assert line.margin == pytest.approx(1 / np.linalg.norm(w))


def libsvm_weights(X, y, bias, cost):
    if not bias:  # Mirrored points put the best line through the origin.
        X, y, cost = np.vstack([X, -X]), np.concatenate([y, -y]), cost / 2
    machine = SVC(kernel="linear", C=cost, tol=1e-5).fit(X, y)
    return np.append(machine.coef_[0], machine.intercept_[0] * bias)


def objective(X, y, cost, weights):
    losses = np.maximum(0, 1 - pulls_of(X, y, True) @ weights)
    return weights[:-1] @ weights[:-1] / 2 + cost * losses.sum()


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_separability_the_gap_and_the_widest_line_are_scipys(kind, bias):
    verdicts = set()
    for seed, (n, d) in enumerate(np.repeat(SIZES, 3, axis=0)):
        X, y = drawn(seed, n, d, kind)
        points, pulls = Points(X, y), pulls_of(X, y, bias)
        verdicts.add(separable := is_feasible(pulls))
        assert is_separable(points, bias) == separable
        known = premises(points, bias)
        assert known.gap == (pytest.approx(distance_to_hull(pulls), rel=1e-7) if separable else 0)
        if separable:
            assert (pulls @ known.u).min() == pytest.approx(known.gap)
            assert_is_shortest(X, y, bias, reference_line(points, bias))
    assert verdicts == {True, False}


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_the_soft_margin_is_libsvms(kind, bias):
    for seed, (n, d) in enumerate(SIZES * 2):
        X, y = drawn(seed, n, d, kind, noise=1)
        cost = (1, 0.001, 20, 0.1)[seed % 4]
        line, theirs = best_line(Points(X, y), bias, cost), libsvm_weights(X, y, bias, cost)
        if line is None:
            assert_allclose(theirs[:-1], 0, atol=1e-5)
        else:
            assert_allclose(line.weights, theirs, atol=1e-3 * np.abs(theirs).max())
            assert objective(X, y, cost, line.weights) <= objective(X, y, cost, theirs) * (1 + 1e-9)


@pytest.mark.parametrize("scale", [1e-150, 1e-9, 1e9, 1e14])
def test_the_widest_line_only_stretches_with_the_points(scale):
    X, y = drawn(0, 80, 5)
    plain, stretched = (reference_line(Points(X * k, y), True) for k in (1, scale))
    assert_allclose(stretched.weights * [*[scale] * 5, 1], plain.weights)
    assert premises(Points(X * scale, y), False).radius > 0
    assert is_separable(Points(X * [scale, 1, 1, 1 / scale, 1], y), True)


@pytest.mark.parametrize("scale", [1e4, 1e9, 1e14])
def test_on_huge_points_the_soft_margin_has_the_least_hinge_loss(scale):
    X, y = drawn(1, 150, 3, noise=1)
    rows = np.hstack([-pulls_of(X, y, True), -np.eye(150)])
    bounds = [(None, None)] * 4 + [(0, None)] * 150
    least = linprog([0] * 4 + [1] * 150, rows, -np.ones(150), bounds=bounds)
    line = reference_line(Points(X * scale, y), True)
    assert_allclose(line.weights * [*[scale] * 3, 1], least.x[:4], rtol=1e-5)


@pytest.mark.parametrize("scale", [1e-4, 1e-12, 1e-100])
def test_on_tiny_points_the_soft_margin_joins_the_classes_means(scale):
    X, y = drawn(1, 40, 3)[0] * scale, np.resize([1.0, -1.0], 40)
    assert_allclose(reference_line(Points(X, y), True).weights[:-1], y @ X, rtol=1e-6)


@pytest.mark.parametrize("offset", [0, 1e3, 1e9])
@pytest.mark.parametrize("d", [2, 3, 12])
def test_hulls_that_touch_are_not_separable_and_those_just_apart_are(d, offset):
    for seed in range(10):
        random = np.random.RandomState(seed)
        X, y = random.normal(size=(40, d)), np.resize([1.0, -1.0], 40)
        X[:, 0] = y * np.abs(X[:, 0])
        X[[0, 2], 0] = 0
        X[1] = 0.3 * X[0] + 0.7 * X[2]  # a negative point on an edge of the positive hull
        turn = np.linalg.qr(random.normal(size=(d, d)))[0]
        assert not is_separable(Points(X @ turn + offset, y), True)
        X[y < 0, 0] -= (apart := 1e-10 * (1 + offset / 1e4))
        points = Points(X @ turn + offset, y)
        assert is_separable(points, True)
        assert reference_line(points, True).margin == pytest.approx(apart / 2, rel=0.03)


def test_points_with_no_best_line():
    square = Points(np.array([[0, 0], [1, 1], [0, 1], [1, 0.0]]), np.array([1, 1, -1, -1.0]))
    origin = Points(np.zeros((2, 2)), np.array([1, -1.0]))
    for points in (square, origin):
        for bias in (True, False):
            assert not is_separable(points, bias) and premises(points, bias).gap == 0
            assert reference_line(points, bias) is None
    alone = Points(np.array([[1.0], [-2.0]]), np.ones(2))
    assert is_separable(alone, True) and reference_line(alone, True) is None
    assert not is_separable(alone, False)


@pytest.mark.parametrize("d", [2, 30])
def test_the_most_points_there_can_be(d):
    X, y = drawn(0, 20_000, d)
    assert_is_shortest(X, y, True, reference_line(Points(X, y), True))
    X[0], y[0] = X[1:][y[1:] > 0].mean(axis=0), -1
    assert not is_separable(Points(X, y), True)


@pytest.mark.parametrize("data", ["wine", "breast_cancer"])
def test_real_sets_with_unscaled_features_get_their_line(data):
    points = from_link(f"data={data}&all_features=1").points
    line = reference_line(points, False)
    assert_is_shortest(points.X, points.y, False, line)
    assert premises(points, False).gap == pytest.approx(line.margin)


@pytest.mark.parametrize("bias", [True, False])
def test_many_classes_are_separable_when_keslers_programme_is_feasible(bias):
    verdicts = []
    for seed in range(40):
        random = np.random.RandomState(seed)
        count, d = 3 + seed % 4, (1, 2, 2, 5, 9)[seed % 5]
        X = random.normal(size=(30, d))
        y = (X @ random.normal(size=(d, count)) + seed % 3 * random.rand(30, count)).argmax(axis=1)
        x, one = pulls_of(X, np.ones(30), bias), np.eye(count)
        rivals = [(i, k) for i in range(30) for k in range(count) if k != y[i]]
        verdicts.append(
            is_feasible(np.array([np.kron(one[y[i]] - one[k], x[i]) for i, k in rivals]))
        )
        points = Points(X, y.astype(float), classes=tuple("abcdef"[:count]))
        assert is_separable(points, bias) == verdicts[-1]
    assert 5 < sum(verdicts) < 35


def test_classes_that_part_in_pairs_need_not_part_all_at_once():
    turns = np.exp(2j * np.pi * np.arange(3) / 3)
    pinwheel = np.outer(turns, [1 - 1.5j, 1 + 9j]).ravel()
    X, y = np.column_stack([pinwheel.real, pinwheel.imag]), np.repeat([0, 1, 2.0], 2)
    for k in range(3):
        assert is_feasible(pulls_of(X[y != k], np.array([1, 1, -1, -1]), True))
    assert not is_separable(Points(X, y, classes=("a", "b", "c")), True)


def test_a_search_ends_within_its_limit_on_work(monkeypatch):
    rows = pulls_of(*drawn(0, 3000, 20), True) / 10
    needed = len([*hull.approach(hull.lowest_of(rows), 21)])
    assert 22 < needed < hull.STEPS_PER_DIMENSION * 22 / 10
    monkeypatch.setattr(hull, "STEPS_PER_DIMENSION", 1)
    assert len([*hull.approach(hull.lowest_of(rows), 21)]) == 22


@pytest.mark.parametrize(("n", "d"), [(11, 1), (129, 2), (20_000, 2), (900, 6), (400, 100)])
def test_neighbours_are_the_kd_trees(n, d):
    X = drawn(0, n, d)[0] ** 3  # with a dense middle and far outliers
    assert_array_equal(neighbours_of(X), KDTree(X).query(X, 6)[1][:, 1:])


@pytest.mark.parametrize(("n", "d"), [(30, 1), (300, 2), (200, 4), (500, 8), (60, 100)])
def test_the_smooth_boundary_is_libsvms(n, d):
    X, y = drawn(1, n + 200, d, noise=1)
    scores = SVC(C=30, tol=1e-6).fit(X[:n], y[:n]).decision_function(X)
    clear = np.abs(scores) > 0.02
    assert_array_equal(curve_labels(X[:n], y[:n], X)[clear], np.sign(scores[clear]))


@pytest.mark.parametrize("cloud", ["moons", "rings", "xor", "overlap"])
def test_conflicts_are_those_that_the_libraries_count(cloud):
    points = from_link(f"data={cloud}&n=300&noise=0.1").points
    X, y = (points.X - points.X.mean(axis=0)) / points.X.std(axis=0), points.y
    outvoted = (y[KDTree(X).query(X, 6)[1][:, 1:]] != y[:, None]).sum(axis=1) >= 4
    assert conflicts_in(points) == ((outvoted & (SVC(C=30).fit(X, y).predict(X) != y)).sum(), 0)


def test_a_large_cost_on_separable_points_gives_the_hard_margin():
    points = Points(*drawn(0, 100, 4))
    assert_allclose(
        best_line(points, True, 1e12).weights, best_line(points, True, inf).weights, 1e-6
    )
