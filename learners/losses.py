"""What the learners descend, as functions of the signed score m = y·score."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from learners.geometry import Floats


def sigmoid(z: float) -> float:
    """1 / (1 + e⁻ᶻ), without overflow."""
    small = math.exp(-abs(z))
    return (1.0 if z >= 0 else small) / (1 + small)


def sigmoids(z: Floats) -> Floats:
    """`sigmoid` of each."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1.0, small) / (1 + small)


@dataclass(frozen=True)
class Loss:
    """A loss on each sample, plus l1·‖w‖₁ + l2·‖w‖²/2. "rivals" sums a hinge over classes."""

    shape: Literal["hinge", "logistic", "squared", "rivals"] = "hinge"
    l1: float = 0.0
    l2: float = 0.0
    penalise_bias: bool = True

    def of_samples(self, margins: Floats, targets: Floats) -> Floats:
        if self.shape == "logistic":
            return np.logaddexp(0, -margins)
        if self.shape == "squared":
            return (targets - margins) ** 2 / 2
        return np.maximum(0, targets - margins)

    def penalty(self, weights: Floats) -> Floats:
        w = weights if self.penalise_bias else weights[..., :-1]
        return self.l1 * np.abs(w).sum(axis=-1) + self.l2 * (w * w).sum(axis=-1) / 2
