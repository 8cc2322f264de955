"""What any line can do on a set of points: separate it, and by how much.

SciPy and scikit-learn are imported where they are needed, as each takes a while to load.
"""

import warnings
from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np

from learners import InputError, Learner
from learners.geometry import Floats, augment
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.workers import shared_out

HARD = 1e10  # LIBSVM needs a finite C
MAX_LIBSVM_ITERATIONS = 2_000_000
MAX_SOFT_POINTS = 2_000
SOLVER_SECONDS = 30  # in the app, after which a solver's job is ended
NO_GAP = 1e-13  # of the radius: what rounding leaves of 0


@dataclass(frozen=True)
class Reference:
    """LIBSVM's line. `margin` is the widest there is, or None for the soft margin at `cost`."""

    weights: Floats
    margin: float | None
    cost: float = 1.0


@dataclass(frozen=True)
class Premises:
    """Of the convergence proof: every x has ‖x‖ ≤ `radius` and y·u·x ≥ `gap`, where ‖u‖ = 1.

    No u has a wider gap. It is 0 where none separates, and None where rounding hides the answer.
    """

    radius: float
    gap: float | None
    u: Floats | None


def solver_work(points: Points, *_: object) -> int:
    """For `workers.shared_out`: a rough guess, as a solver's time cannot be foreseen."""
    return points.X.size * len(points.classes)


@cached
@shared_out(solver_work, seconds=SOLVER_SECONDS)
def is_separable(points: Points, bias: bool) -> bool:
    """Whether some weights give every point m ≥ 1, decided by linear programme."""
    from scipy.optimize import linprog

    X = points.X - points.X.mean(axis=0) * bias
    size = np.abs(X).max(axis=0)
    x = augment(X / np.where(size > 0, size, 1), bias)
    pulls = class_pulls(x, points) if points.is_multiclass else x * points.y[:, None]
    if not points.is_multiclass and nearest_in_hull(pulls)[1] < NO_GAP:
        return False  # the usual answer, in a tenth of the time
    rows, columns = pulls.shape
    result = linprog(np.zeros(columns), A_ub=-pulls, b_ub=-np.ones(rows), bounds=(None, None))
    return bool(result.success)


def class_pulls(x: Floats, points: Points) -> Any:
    """Kesler's construction: a row for each point and rival class, with x for one and −x."""
    from scipy import sparse

    classes, y = np.eye(len(points.classes)), points.y.astype(int)
    point, rival = np.nonzero(1 - classes[y])
    signs, rows = classes[y[point]] - classes[rival], sparse.csr_array(x[point])
    return sparse.hstack([rows * column[:, None] for column in signs.T])


def mistake_bound(points: Points, bias: bool) -> float | None:
    """Novikoff's (R/γ)²: the most updates that a perceptron can make from w = 0."""
    known = premises(points, bias)
    with np.errstate(over="ignore"):
        bound = float(np.square(known.radius / known.gap)) if known.gap else inf
    return bound if bound < inf else None


@cached
@shared_out(solver_work, seconds=SOLVER_SECONDS)
def premises(points: Points, bias: bool) -> Premises:
    pulls = augment(points.X, bias) * points.y[:, None]
    if not (scale := float(np.abs(pulls).max())):
        return Premises(0.0, 0.0, None)
    pulls = pulls / scale  # tiny squares would underflow
    radius = np.linalg.norm(pulls, axis=1).max()
    # The best direction points at the nearest point of the pulls' convex hull.
    direction = nearest_in_hull(pulls / radius)[0] @ pulls
    worst, length = (pulls @ direction).min(), np.linalg.norm(direction)
    if worst > 0:
        return Premises(float(radius * scale), float(worst / length * scale), direction / length)
    return Premises(float(radius * scale), 0.0 if length < NO_GAP * radius else None, None)


def nearest_in_hull(rows: Floats) -> tuple[Floats, float]:
    """The rows' shares in the point of their hull nearest 0, up to a factor; and about how near."""
    from scipy.optimize import nnls

    system = np.vstack([rows.T, np.ones(len(rows))])
    shares, residue = nnls(system, np.eye(len(system))[-1], maxiter=50 * sum(system.shape))
    return shares, residue


def reference_line(points: Points, bias: bool) -> Reference | None:
    """The maximum-margin line; where no line separates, the soft-margin one at C = 1."""
    return libsvm_line(points, bias, inf if is_separable(points, bias) else 1.0, False)


def reference_for(
    points: Points, learner: Learner, bias: bool, status: str, wanted: bool
) -> Reference | None:
    """The line to set beside a run. An SMO that was stopped gets the one it was heading for."""
    if not learner.is_line or learner.is_multiclass:
        return None
    cost = learner.band.cap or inf
    if status == "iteration_cap" and (cost < inf or is_separable(points, True)):
        return libsvm_line(points, True, cost, True)
    return reference_line(points, bias) if wanted else None


@cached
def libsvm_line(points: Points, bias: bool, cost: float, stubborn: bool) -> Reference | None:
    """The run is shown without the line where LIBSVM takes too long."""
    try:
        return fitted_line(points, bias, cost, stubborn)
    except InputError as error:
        if error.code != "too_slow":
            raise
    return None


@shared_out(solver_work, seconds=SOLVER_SECONDS)
def fitted_line(points: Points, bias: bool, cost: float, stubborn: bool) -> Reference | None:
    """None where LIBSVM finds no line, or one whose weights are too large for a float.

    A `stubborn` problem gets more iterations, and the tolerance that LIBSVM ships with.
    """
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC

    if bias and len(set(points.y)) < 2:
        return None
    if cost < inf and len(points) > MAX_SOFT_POINTS:
        return None
    # LIBSVM keeps its kernel in float32, so give it centred points of size about 1.
    centre = points.X.mean(axis=0) * bias
    scale = float(np.abs(points.X - centre).max()) or 1.0
    X, y = (points.X - centre) / scale, points.y
    C = HARD if cost == inf else float(np.clip(cost * scale * scale, 1e-300, 1e300))
    if not bias:  # mirrored points put the best line through the origin
        X, y, C = np.vstack([X, -X]), np.concatenate([y, -y]), C / 2
    tolerance, most = (
        (1e-3, 5 * MAX_LIBSVM_ITERATIONS) if stubborn else (1e-8, MAX_LIBSVM_ITERATIONS)
    )
    machine = SVC(kernel="linear", C=C, tol=tolerance, max_iter=most)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(X, y)
    w, b = machine.coef_[0], machine.intercept_[0] * bias
    if machine.fit_status_ or not w.any():
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        weights = np.append(w / scale, b - w / scale @ centre)
    if not np.isfinite(weights).all():
        return None
    if cost < inf:
        return Reference(weights, None, cost)
    return Reference(weights, float((y * (X @ w + b)).min() / np.linalg.norm(w) * scale))
