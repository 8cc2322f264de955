"""Labels that conflict with those around them.

SciPy and scikit-learn are imported where they are needed, as each takes a while to load.
"""

import numpy as np

from learners.geometry import Bools, Floats
from marginlab.analysis.separation import SOLVER_SECONDS, solver_work
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.workers import shared_out

NEIGHBOURS = 5
CURVE_COST = 30.0  # supple enough to follow moons, too stiff to loop round a stray label
MOST_FITTED = 2_000


@cached
@shared_out(solver_work, seconds=SOLVER_SECONDS)
def conflicts_in(points: Points) -> tuple[int, int]:
    """How many places are outvoted by their neighbours, and how many hold both labels."""
    places, inverse = np.unique(points.X, axis=0, return_inverse=True)
    place_of = inverse.ravel()  # NumPy 2.0.0 gives a column
    positives, totals = np.bincount(place_of, points.y > 0), np.bincount(place_of)
    twins = int(((positives > 0) & (positives < totals)).sum())
    if len(places) <= 2 * NEIGHBOURS:
        return 0, twins
    labels, spreads = np.sign(2 * positives - totals), places.std(axis=0)
    scaled = (places - places.mean(axis=0)) / np.where(spreads > 0, spreads, 1)
    suspects = outvoted(scaled, labels)
    # Where a class is sparse, as on an outer ring, its nearest points are of the other class.
    return int((suspects & beyond_a_curve(scaled, labels)).sum()) if suspects.any() else 0, twins


def outvoted(X: Floats, labels: Floats) -> Bools:
    """Whether all, or all but one, of each point's neighbours have the other label."""
    from scipy.spatial import KDTree

    neighbours = KDTree(X).query(X, NEIGHBOURS + 1)[1][:, 1:]
    return labels * labels[neighbours].sum(axis=1) <= 2 - NEIGHBOURS


def beyond_a_curve(X: Floats, labels: Floats) -> Bools:
    """Whether a smooth boundary, fitted to the points, leaves each one on the wrong side."""
    from sklearn.svm import SVC

    fitted = np.random.RandomState(0).permutation(np.flatnonzero(labels))[:MOST_FITTED]
    if len(set(labels[fitted])) < 2:
        return labels != labels[fitted[0]]
    return SVC(C=CURVE_COST).fit(X[fitted], labels[fitted]).predict(X) != labels
