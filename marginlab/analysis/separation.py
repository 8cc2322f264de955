"""What any line can do on a set of points: separate it, and by how much."""

from dataclasses import dataclass
from itertools import combinations
from math import inf, sqrt

import numpy as np

from learners import Learner
from learners.geometry import Floats, Ints, augment
from marginlab.analysis.hull import Lowest, approach, lowest_of
from marginlab.analysis.soft_margin import soft_margin
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.workers import shared_out

MAX_SOFT_POINTS = 2_000
NO_GAP = 1e-13  # of the radius: what rounding leaves of 0


@dataclass(frozen=True)
class Reference:
    """The best line. `margin` is the widest there is, or None for the soft margin at `cost`."""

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
    """For `workers.shared_out`: a rough guess, as a solver chooses its own number of steps."""
    return points.X.size * len(points.classes)


@cached
@shared_out(solver_work)
def is_separable(points: Points, bias: bool) -> bool:
    """Whether some weights give every point m > 0, by more than rounding could account for."""
    X = points.X - points.X.mean(axis=0) * bias
    size = np.abs(X).max(axis=0)
    X = X[:, size > 0] / size[size > 0]
    # Far from the origin, points that were typed on one line are stored a little off it.
    blur = np.spacing(np.abs(points.X).max(axis=0))[size > 0] / size[size > 0] / 2
    shrink = 1 / sqrt(2 * (X.shape[1] + 1))  # into the unit ball
    x, blur = augment(X, bias) * shrink, np.append(blur, 0) * shrink
    if not points.is_multiclass:
        return clears_origin(lowest_of(x * points.y[:, None]), blur)
    present, y = np.unique(points.y, return_inverse=True)
    # Two classes that overlap are the usual obstacle, and much the quickest to find.
    for a, b in combinations(range(len(present)), 2):
        if not clears_origin(lowest_of(np.vstack([x[y == a], -x[y == b]])), blur):
            return False
    count = len(present)
    return count < 3 or clears_origin(lowest_class_pull(x, y, count), np.tile(blur, count))


def clears_origin(lowest: Lowest, blur: Floats) -> bool:
    """Whether a plane parts the hull from 0, though each coordinate may be off by its `blur`."""
    return any(
        gap > NO_GAP and gap * np.linalg.norm(point) > blur @ np.abs(point)
        for point, gap in approach(lowest, len(blur))
    )


def lowest_class_pull(x: Floats, y: Ints, classes: int) -> Lowest:
    """Kesler's construction: a vertex for each point and rival class, with x for one and −x."""
    own = np.arange(len(y)), y

    def lowest(direction: Floats) -> Floats:
        scores = x @ direction.reshape(classes, -1).T
        leads = scores[own][:, None] - scores
        leads[own] = inf
        point, rival = divmod(int(leads.argmin()), classes)
        vertex = np.zeros((classes, x.shape[1]))
        vertex[y[point]], vertex[rival] = x[point], -x[point]
        return vertex.ravel()

    return lowest


def mistake_bound(points: Points, bias: bool) -> float | None:
    """Novikoff's (R/γ)²: the most updates that a perceptron can make from w = 0."""
    known = premises(points, bias)
    with np.errstate(over="ignore"):
        bound = float(np.square(known.radius / known.gap)) if known.gap else inf
    return bound if bound < inf else None


@cached
@shared_out(solver_work)
def premises(points: Points, bias: bool) -> Premises:
    pulls = augment(points.X, bias) * points.y[:, None]
    if not (scale := float(np.abs(pulls).max())):
        return Premises(0.0, 0.0, None)
    pulls = pulls / scale  # tiny squares would underflow
    radius = np.linalg.norm(pulls, axis=1).max()
    # The best direction points at the nearest point of the pulls' convex hull.
    *_, (nearest, gap) = approach(lowest_of(pulls / radius), pulls.shape[1])
    length = np.linalg.norm(nearest)
    if gap > NO_GAP:
        return Premises(float(radius * scale), float(gap * radius * scale), nearest / length)
    return Premises(float(radius * scale), 0.0 if length < NO_GAP else None, None)


def reference_line(points: Points, bias: bool) -> Reference | None:
    """The maximum-margin line; where no line separates, the soft-margin one at C = 1."""
    return best_line(points, bias, inf if is_separable(points, bias) else 1.0)


def reference_for(
    points: Points, learner: Learner, bias: bool, status: str, wanted: bool
) -> Reference | None:
    """The line to set beside a run. An SMO that was stopped gets the one it was heading for."""
    if not learner.is_line or learner.is_multiclass:
        return None
    cost = learner.band.cap or inf
    if status == "iteration_cap" and (cost < inf or is_separable(points, True)):
        return best_line(points, True, cost)
    return reference_line(points, bias) if wanted else None


@cached
@shared_out(solver_work)
def best_line(points: Points, bias: bool, cost: float) -> Reference | None:
    """None where the best w is 0, is hidden by rounding, or is too large for a float."""
    if bias and len(set(points.y)) < 2:
        return None
    if cost < inf and len(points) > MAX_SOFT_POINTS:
        return None
    centre = points.X.mean(axis=0) * bias
    scale = float(np.abs(points.X - centre).max()) or 1.0
    X, y = (points.X - centre) / scale, points.y
    if cost < inf:
        found = soft_margin(X, y, max(cost * scale * scale, 1e-300), bias)
    else:
        found = hard_margin(X, y, bias)
    if found is None or not (w := found[:-1]).any():
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        weights = np.append(w / scale, found[-1] - w / scale @ centre)
    if not np.isfinite(weights).all():
        return None
    if cost < inf:
        return Reference(weights, None, cost)
    return Reference(weights, float(scale / np.linalg.norm(w)))


def hard_margin(X: Floats, y: Floats, bias: bool) -> Floats | None:
    """The shortest w that gives every point m ≥ 1, and its bias. No entry of X is larger than 1."""
    radius = sqrt(X.shape[1])
    pulls = X * y[:, None] / radius
    # With a bias, w lies along the shortest way from the hull of one class to that of the other.
    sides = [pulls[y > 0], pulls[y < 0]] if bias else [pulls, pulls]
    plus, minus = map(lowest_of, sides)
    lowest = (lambda direction: (plus(direction) + minus(direction)) / 2) if bias else plus
    *_, (nearest, gap) = approach(lowest, X.shape[1])
    if gap <= NO_GAP:
        return None
    w = nearest / (np.linalg.norm(nearest) * gap)
    return np.append(w / radius, (minus(w) - plus(w)) @ w / 2)
