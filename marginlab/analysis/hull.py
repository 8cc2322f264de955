"""The point of a convex hull that is nearest to the origin, by Wolfe's algorithm (1976)."""

from collections.abc import Callable, Iterator
from math import copysign, sqrt

import numpy as np

from learners.geometry import Floats

# Gives a vertex of the hull whose product with this direction is least.
Lowest = Callable[[Floats], Floats]

ROUNDING = 4e-15  # of a product of two vectors that are no longer than 1
STEPS_PER_DIMENSION = 100  # Searches take under a tenth of this, unless rounding makes them cycle.


class Corral:
    """Some vertices of the hull, and their shares in the point of their own hull nearest to 0.

    With a 1 appended to each vertex, the shares are the least-squares fit to (0, …, 0, 1), up to a
    factor. The first `size` rows of `basis` are orthonormal, and equal `inverse.T @ vertices`.
    """

    def __init__(self, dimension: int) -> None:
        self.vertices, self.basis, self.inverse = np.zeros((3, dimension + 1, dimension + 1))
        self.shares = np.zeros(dimension + 1)
        self.size = 0

    def residual(self) -> Floats:
        """What the fit misses. Projecting twice keeps its direction true, however short it is."""
        basis = self.basis[: self.size]
        rest = (-basis[:, -1]).dot(basis)
        rest[-1] += 1
        return rest - basis.dot(rest).dot(basis)

    def admit(self, vertex: Floats) -> None:
        """Move to the new nearest point, dropping each vertex whose share runs out on the way."""
        self.append(vertex)
        while True:
            k = self.size
            shares, fit = self.shares[:k], self.inverse[:k, :k].dot(self.basis[:k, -1])
            if fit[fit.argmin()] >= 0:
                shares[:] = fit
                return
            falling = (fit < 0).nonzero()[0]
            room = shares[falling] / (shares[falling] - fit[falling])
            first = room.argmin()
            np.maximum(shares + room[first] * (fit - shares), 0, out=shares)
            self.drop(falling[first])

    def append(self, vertex: Floats) -> None:
        k, basis = self.size, self.basis[: self.size]
        self.vertices[k, :-1], self.vertices[k, -1] = vertex, 1
        along = basis.dot(self.vertices[k])
        rest = self.vertices[k] - along.dot(basis)
        rest -= basis.dot(rest).dot(basis)
        length = sqrt(rest.dot(rest))
        self.basis[k] = rest / length
        self.inverse[:k, k] = self.inverse[:k, :k].dot(along) / -length
        self.inverse[k, :k], self.inverse[k, k] = 0, 1 / length
        self.shares[k], self.size = 0, k + 1

    def drop(self, j: int) -> None:
        """A reflection turns the last row of the basis to the direction that only vertex j has."""
        basis, inverse = self.basis[: self.size], self.inverse[: self.size, : self.size]
        mirror = inverse[j] / sqrt(inverse[j].dot(inverse[j]))
        mirror[-1] += copysign(1, mirror[-1])
        scaled = mirror / abs(mirror[-1])
        basis -= scaled[:, None] * mirror.dot(basis)
        inverse -= inverse.dot(mirror)[:, None] * scaled
        self.size = k = self.size - 1
        self.vertices[j], self.shares[j], inverse[j] = self.vertices[k], self.shares[k], inverse[k]
        if np.abs(self.vertices[:k].dot(basis[k])).max(initial=0) > ROUNDING:
            q, r = np.linalg.qr(self.vertices[:k].T)  # Rounding has built up, so start afresh.
            basis[:k], inverse[:k, :k] = q.T, np.linalg.inv(r)


def approach(lowest: Lowest, dimension: int) -> Iterator[tuple[Floats, float]]:
    """Ever nearer points of a hull that lies in the unit ball; the last is the nearest.

    Each comes with the gap between 0 and the hull along its direction. The hull's distance lies
    between that gap and the point's length, so a caller may stop as soon as it knows enough.

    >>> rows = np.array([[0.6, 0.8], [0.6, -0.8], [0.9, 0.1]])
    >>> *_, (point, gap) = approach(lowest_of(rows), 2)
    >>> np.allclose(point, [0.6, 0]), round(gap, 12)
    (True, 0.6)
    """
    corral, vertex = Corral(dimension), lowest(np.ones(dimension))
    for _ in range(STEPS_PER_DIMENSION * (dimension + 1)):
        corral.admit(vertex)
        rest = corral.residual()
        point = rest[:-1] / (rest[-1] - 1)
        length = sqrt(point.dot(point))
        if length <= ROUNDING or corral.size > dimension:
            yield np.zeros(dimension), 0.0
            return
        vertex = lowest(point)
        gap = float(vertex.dot(point)) / length
        yield point, gap
        if length - gap <= 4 * ROUNDING:
            return


def lowest_of(rows: Floats) -> Lowest:
    return lambda direction: rows[rows.dot(direction).argmin()]
