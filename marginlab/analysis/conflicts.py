"""Labels that conflict with those around them."""

from collections.abc import Iterator

import numpy as np

from learners import train
from learners.geometry import Bools, Floats, Ints
from learners.smo import SMO
from marginlab.analysis.separation import solver_work
from marginlab.analysis.soft_margin import soft_margin
from marginlab.cache import cached
from marginlab.data.points import Points
from marginlab.workers import shared_out

NEIGHBOURS = 5
CELL = 128  # points whose neighbours are looked for at once
CURVE_COST = 30.0  # supple enough to follow moons, too stiff to loop round a stray label
MOST_FITTED = 2_000
MOST_LANDMARKS = 400
KERNEL_TOLERANCE = 1e-6


@cached
@shared_out(solver_work)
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
    if not suspects.any():
        return 0, twins
    # Where a class is sparse, as on an outer ring, its nearest points are of the other class.
    return int((curve_labels(scaled, labels, scaled[suspects]) != labels[suspects]).sum()), twins


def outvoted(X: Floats, labels: Floats) -> Bools:
    """Whether all, or all but one, of each point's neighbours have the other label."""
    return labels * labels[neighbours_of(X)].sum(axis=1) <= 2 - NEIGHBOURS


def neighbours_of(X: Floats) -> Ints:
    """The rows nearest to each row. Of two that are equally near, the earlier comes first."""
    found, columns = np.empty((len(X), NEIGHBOURS), np.int64), np.ascontiguousarray(X.T)
    for cell in cells(X, np.arange(len(X))):
        # No neighbour is further from the cell than the furthest of those found within it.
        own = X[cell]
        reach = np.sqrt(((own - X[nearest_among(X, cell, cell)[:, -1]]) ** 2).sum(axis=1))[:, None]
        low, high = (own - 1.01 * reach).min(axis=0), (own + 1.01 * reach).max(axis=0)
        near = ((columns >= low[:, None]) & (columns <= high[:, None])).all(axis=0)
        found[cell] = nearest_among(X, cell, np.flatnonzero(near))
    return found


def cells(X: Floats, rows: Ints) -> Iterator[Ints]:
    """The rows in compact groups, made by halving them across their widest feature."""
    if len(rows) <= CELL:
        yield rows
        return
    widest = np.ptp(X[rows], axis=0).argmax()
    for half in np.array_split(rows[X[rows, widest].argsort()], 2):
        yield from cells(X, half)


def nearest_among(X: Floats, rows: Ints, others: Ints) -> Ints:
    """A matrix product makes a short list, and exact differences put it in order."""
    own, theirs = X[rows] - X[rows[0]], X[others] - X[rows[0]]
    rough = (theirs * theirs).sum(axis=1) / 2 - own @ theirs.T
    listed = others[rough.argpartition(2 * NEIGHBOURS, axis=1)[:, : 2 * NEIGHBOURS + 1]]
    squares = ((X[listed] - X[rows, None]) ** 2).sum(axis=2)
    squares[listed == rows[:, None]] = np.inf
    return np.take_along_axis(listed, np.lexsort([listed, squares])[:, :NEIGHBOURS], axis=1)


def curve_labels(X: Floats, labels: Floats, asked: Floats) -> Floats:
    """What a smooth boundary, an SVM with the RBF kernel, predicts for the `asked` points."""
    fitted = np.random.RandomState(0).permutation(np.flatnonzero(labels))[:MOST_FITTED]
    X, y = X[fitted], labels[fitted]
    if len(set(y)) < 2:
        return np.full(len(asked), y[0])
    gamma = 1 / (X.shape[1] * X.var())
    features = kernel_features(np.vstack([X, asked]), len(X), gamma)
    if features is not None:
        weights = soft_margin(features[: len(X)], y, CURVE_COST, True)
        if weights is not None:
            return np.sign(features[len(X) :] @ weights[:-1] + weights[-1])
    # With many features the kernel has no short form, but then SMO needs few steps.
    return np.sign(train(SMO(kernel="rbf", gamma=gamma, C=CURVE_COST), X, y).scores(asked))


def kernel_features(X: Floats, fitted: int, gamma: float) -> Floats | None:
    """Rows whose products with the first `fitted` are the RBF kernel; None if that takes too many.

    This is Cholesky's factorisation, which always takes next the point that is least explained.
    """
    features, unexplained = np.empty((MOST_LANDMARKS, len(X))), np.ones(fitted)
    columns = np.ascontiguousarray(X.T)
    for k in range(MOST_LANDMARKS):
        landmark = unexplained.argmax()
        if unexplained[landmark] < KERNEL_TOLERANCE:
            return features[:k].T
        kernel = np.exp(-gamma * ((columns - X[landmark, :, None]) ** 2).sum(axis=0))
        features[k] = (kernel - features[:k, landmark] @ features[:k]) / unexplained[
            landmark
        ] ** 0.5
        unexplained -= features[k, :fitted] ** 2
    return None
