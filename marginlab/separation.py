"""What any line can do on a set of points: separate it, and by how much.

SciPy and scikit-learn are imported where they are needed, as each takes a while to load.
"""

import warnings
from dataclasses import dataclass

import numpy as np

from learners.geometry import Floats, augment
from marginlab.cache import cached
from marginlab.data.points import Points

HARD = 1e10  # LIBSVM needs a finite C
MAX_LIBSVM_ITERATIONS = 2_000_000
MAX_SOFT_POINTS = 2_000


@dataclass(frozen=True)
class Reference:
    """LIBSVM's line. `margin` is the best possible gap, or None if this is the soft margin."""

    weights: Floats
    margin: float | None


@cached
def is_separable(points: Points, bias: bool) -> bool:
    """Whether some line has m ≥ 1 on every point, decided by linear programme."""
    from scipy.optimize import linprog

    X = points.X - points.X.mean(axis=0) * bias
    size = np.abs(X).max(axis=0)
    pulls = augment(X / np.where(size > 0, size, 1), bias) * points.y[:, None]
    result = linprog(np.zeros(3), A_ub=-pulls, b_ub=-np.ones(len(pulls)), bounds=(None, None))
    return bool(result.success)


@cached
def mistake_bound(points: Points, bias: bool) -> float | None:
    """Novikoff's (R/γ)²: the most updates that a perceptron can make from w = 0."""
    from scipy.optimize import nnls

    pulls = augment(points.X, bias) * points.y[:, None]
    radius = np.linalg.norm(pulls, axis=1).max()
    if radius == 0:
        return None
    # The best direction points at the nearest point of the pulls' convex hull.
    shares, _ = nnls(np.vstack([pulls.T / radius, np.ones(len(pulls))]), [0, 0, 0, 1])
    direction = shares @ pulls
    worst = (pulls @ direction).min()
    return float((radius * np.linalg.norm(direction) / worst) ** 2) if worst > 0 else None


@cached
def reference_line(points: Points, bias: bool) -> Reference | None:
    """The maximum-margin line; where no line separates, the soft-margin one at C = 1."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    separable = is_separable(points, bias)
    if bias and len(set(points.y)) < 2:
        return None
    if not separable and len(points) > MAX_SOFT_POINTS:
        return None
    # LIBSVM keeps its kernel in float32, so give it centred points of size about 1.
    centre = points.X.mean(axis=0) * bias
    scale = np.abs(points.X - centre).max() or 1.0
    X, y, cost = (points.X - centre) / scale, points.y, HARD if separable else scale**2
    if not bias:  # mirrored points put the best line through the origin
        X, y, cost = np.vstack([X, -X]), np.concatenate([y, -y]), cost / 2
    machine = SVC(kernel="linear", C=cost, tol=1e-8, max_iter=MAX_LIBSVM_ITERATIONS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(X, y)
    w = machine.coef_[0] / scale
    if machine.fit_status_ or not w.any():
        return None
    b = (machine.intercept_[0] - w @ centre) * bias
    gap = (points.y * (points.X @ w + b)).min() / np.linalg.norm(w)
    return Reference(np.append(w, b), float(gap) if separable else None)
