"""The held-out points of a stream, which turn with its true boundary."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learners.geometry import Floats, Ints


@dataclass(frozen=True, eq=False)
class Drifting:
    X: Floats  # the held-out points about the last boundary, before any preparation
    angles: Floats  # for each training point, how far its boundary is turned from the last
    maps: tuple[Callable[[Floats], Floats], ...] = ()  # what preparation has done to the features

    def held_out(self, seen: Ints) -> Floats:
        """(len(seen), points, features): the points as they lie after so many samples."""
        angles = self.angles[np.clip(seen - 1, 0, len(self.angles) - 1), None]
        cos, sin, (a, b) = np.cos(angles), np.sin(angles), self.X.T
        X = np.stack([cos * a - sin * b, sin * a + cos * b], axis=-1).reshape(-1, 2).round(2)
        for prepare in self.maps:
            X = prepare(X)
        return X.reshape(len(seen), len(self.X), -1)
