"""The soft-margin line, by Mehrotra's interior-point method (1992).

SMO needs millions of steps where features are unscaled or C is large. This takes a few dozen
whatever they are, though none of them is a step that a student could follow.
"""

import numpy as np

from learners.geometry import Floats, augment

MAX_STEPS = 200
TOLERANCE = 1e-12  # of the duality gap, as a share of the objective
FLAT = 1e-7  # Scores that differ by less than this are those of w = 0.


def soft_margin(X: Floats, y: Floats, cost: float, bias: bool) -> Floats | None:
    """The weights, bias last, that minimise ½‖w‖² + cost·Σ max(0, 1 − m); None if not found.

    X should be centred, and of size about 1.

    >>> soft_margin(np.array([[-1.0], [1.0]]), np.array([-1.0, 1.0]), 0.25, True).round(9).tolist()
    [0.5, 0.0]
    """
    # Below this cost no w·x reaches ¼, and w only shrinks in proportion, until rounding hides it.
    solved_cost = max(cost, 0.25 / len(X) / ((X * X).sum(axis=1).max() or 1))
    penalties = np.full(X.shape[1] + bias, 1 / solved_cost)
    penalties[X.shape[1] :] = 0
    found = least_hinge((augment(X) if bias else X) * y[:, None], penalties)
    if found is None:
        return None
    w = found[: X.shape[1]]
    w = w * (cost / solved_cost) * (np.abs(X @ w).max() > FLAT)
    return np.append(w, best_bias(X @ w, y) if bias else 0.0)


def best_bias(scores: Floats, y: Floats) -> float:
    """Where a range of biases is equally good, this is its middle, as in SMO."""
    positives = int((y > 0).sum())
    return float(np.sort(y - scores)[positives - 1 : positives + 1].mean())


def least_hinge(pulls: Floats, penalties: Floats) -> Floats | None:
    """The w that minimises ½ Σ penalty·w² + Σ max(0, 1 − pull·w).

    Each point has two slacks, its surplus and its shortfall, with m = 1 + surplus − shortfall.
    Their prices are α and 1 − α. At the optimum every slack times its price is 0.
    """
    n, size = pulls.shape
    w, state = np.zeros(size), np.repeat([[1.0], [2.0], [0.5], [0.5]], n, axis=1)
    slacks, prices = state[:2], state[2:]
    for _ in range(MAX_STEPS):
        gap = np.vdot(slacks, prices)
        if gap <= TOLERANCE * (penalties.dot(w * w) / 2 + slacks[1].sum()):
            return w
        newton = Newton(pulls, penalties, w, state)
        # A trial step aims at products of 0. How far it gets sets the aim of the real one.
        _, trial = newton.step(-slacks)
        reached = state + trial / max(1, -(trial / state).min())
        aim = (np.vdot(reached[:2], reached[2:]) / gap) ** 3 * gap / (2 * n)
        w_change, change = newton.step((aim - trial[:2] * trial[2:]) / prices - slacks)
        length = 1 / max(1, -(change / state).min() / 0.99)  # It stops short of any bound.
        w += length * w_change
        state += length * change
    return None


class Newton:
    """The conditions for the optimum, made linear at one state and reduced to a system in w."""

    def __init__(self, pulls: Floats, penalties: Floats, w: Floats, state: Floats) -> None:
        self.pulls, self.ratios = pulls, state[:2] / state[2:]
        self.stiffness = 1 / (self.ratios[0] + self.ratios[1])
        self.force = state[2].dot(pulls) - penalties * w
        weighted = pulls * np.sqrt(self.stiffness)[:, None]
        self.matrix = weighted.T.dot(weighted)
        # The small excess keeps the system solvable where one feature repeats another.
        self.matrix.flat[:: len(w) + 1] = self.matrix.diagonal() * (1 + 1e-14) + penalties

    def step(self, wanted: Floats) -> tuple[Floats, Floats]:
        """The changes to w and the state. The slacks would change by `wanted` at fixed prices."""
        push = (wanted[0] - wanted[1]) * self.stiffness
        w_change = np.linalg.solve(self.matrix, self.force + push.dot(self.pulls))
        change = np.empty((4, len(push)))
        change[2] = push - self.stiffness * self.pulls.dot(w_change)
        change[3] = -change[2]
        change[:2] = wanted - self.ratios * change[2:]
        return w_change, change
