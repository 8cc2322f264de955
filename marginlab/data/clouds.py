"""Seeded point clouds.

Links depend on these points never changing, so they come from `RandomState`, whose streams NumPy
keeps fixed. Coordinates have two decimals, so that the numbers on screen are the real ones.
Changing the separation or the noise moves or flips the same points; it does not redraw them.
"""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.random import RandomState

from learners import Flag, Number, Whole
from learners.geometry import Floats
from learners.options import MAX_POINTS
from learners.training import random_seed
from marginlab.data.drifting import Drifting
from marginlab.data.points import Points, Source

HELD_OUT = 1000
TRAINING, TESTING, FRAME, NOISE, TESTING_NOISE = range(5)  # independent random streams of one seed


def share_of_positives(default: float) -> Number:
    return Number(default, high=1, slider=(0.05, 0.95), step=0.05)


def class_distance(default: float) -> Number:
    return Number(default, high=3, ends="[]", slider=(0, 2), step=0.05)


class Cloud(Source):
    n = Whole(60, low=1, high=MAX_POINTS, ends="[]", slider=(2, MAX_POINTS))
    separation = class_distance(1.0)
    noise = Number(0.0, high=0.5, ends="[]", slider=(0, 0.5), step=0.01)
    balance = share_of_positives(0.5)
    seed = random_seed(0)

    def place(self, y: Floats, random: RandomState) -> Floats:
        """One point for each label."""
        raise NotImplementedError

    def stream(self, purpose: int) -> RandomState:
        return RandomState([self.seed, purpose])

    def draw(self, n: int, random: RandomState) -> Points:
        positives = min(max(1, round(self.balance * n)), max(1, n - 1))
        y = np.where(random.permutation(n) < positives, 1.0, -1.0)
        return Points(self.place(y, random).round(2) + 0.0, y)  # + 0.0 turns −0 into 0

    def clean_points(self) -> Points:
        return self.draw(self.n, self.stream(TRAINING))

    def noisy(self, points: Points, purpose: int) -> Points:
        n = len(points)
        return points.mislabelled(self.stream(purpose).permutation(n) < round(self.noise * n))

    def fresh_points(self) -> Points:
        """Drawn as the training points are, label noise included."""
        return self.noisy(self.draw(HELD_OUT, self.stream(TESTING)), TESTING_NOISE)

    def load(self) -> Points:
        return replace(self.noisy(self.clean_points(), NOISE), held_out=self.fresh_points())

    def following(self, previous: Source) -> Self:
        if not isinstance(previous, Cloud):
            return self
        # A setting that went from here to the other cloud may be the default there.
        own = {
            k: value for k, value in self.changed.items() if previous.values.get(k, value) == value
        }
        shared = {k: value for k, value in previous.changed.items() if k in self.params}
        return type(self)(**own | shared)


class TwoGaussians(Cloud):
    """At a random angle and off centre. At separation 1 an empty strip lies between them."""

    apart, across, along, strip = 3.0, 0.6, 0.6, 0.8

    def place(self, y: Floats, random: RandomState) -> Floats:
        along = random.normal(0, self.along, len(y))
        depth = random.normal(self.apart / 2, self.across, len(y))
        while self.strip and (inside := depth < self.strip / 2).any():
            depth[inside] = random.normal(self.apart / 2, self.across, inside.sum())
        return self.turned(y * (depth + (self.separation - 1) * self.apart / 2), along)

    def turned(self, across: Floats, along: Floats) -> Floats:
        frame = self.stream(FRAME)
        angle, centre = frame.uniform(0, 2 * np.pi), frame.uniform(-0.6, 0.6, 2)
        cos, sin = np.cos(angle), np.sin(angle)
        return np.column_stack([cos * across - sin * along, sin * across + cos * along]) + centre


class Blobs(TwoGaussians):
    key = "blobs"
    separation = class_distance(0.8)  # at 1 a perceptron is done in two updates
    seed = random_seed(35)  # a first run with updates in two passes


class NarrowGap(TwoGaussians):
    key = "narrow"
    apart, across, along, strip = 0.8, 0.2, 1.0, 0.2


class Overlap(TwoGaussians):
    key = "overlap"
    apart, across, along, strip = 2.0, 0.8, 0.8, 0.0


class Imbalanced(Overlap):
    key = "imbalanced"
    balance = share_of_positives(0.1)


class Outlier(TwoGaussians):
    """The last +1 point lies deep among the −1 points."""

    key = "outlier"

    def clean_points(self) -> Points:
        points = super().clean_points()
        depth = np.array([-self.separation * self.apart / 2 - 0.3])
        points.X[np.flatnonzero(points.y > 0)[-1]] = self.turned(depth, np.array([0.2])).round(2)
        return points


class Xor(Cloud):
    key = "xor"

    def place(self, y: Floats, random: RandomState) -> Floats:
        side = random.choice([-1.0, 1.0], len(y))
        corners = np.column_stack([side, side * y]) * 1.4 * self.separation
        return corners + random.normal(0, 0.45, (len(y), 2))


class Rings(Cloud):
    key = "rings"

    def place(self, y: Floats, random: RandomState) -> Floats:
        angle = random.uniform(0, 2 * np.pi, len(y))
        radius = 1.6 - 0.75 * y * self.separation + random.normal(0, 0.22, len(y))
        return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


class Moons(Cloud):
    key = "moons"

    def place(self, y: Floats, random: RandomState) -> Floats:
        angle = random.uniform(0, np.pi, len(y))
        arc = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.75 + self.separation / 2])
        return 1.8 * y[:, None] * arc + random.normal(0, 0.18, (len(y), 2))


class Spiral(Cloud):
    """Two arms that wind once around each other. Less separation blurs them together."""

    key = "spiral"
    n = Whole(200, low=1, high=MAX_POINTS, ends="[]", slider=(2, MAX_POINTS))

    def place(self, y: Floats, random: RandomState) -> Floats:
        along = np.sqrt(random.uniform(0.02, 1, len(y)))  # so that the arms are evenly dense
        angle = 2.2 * np.pi * along
        arm = 2.6 * (y * along)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
        return arm + random.normal(0, 0.12 / max(self.separation, 0.1), (len(y), 2))


class Drift(Cloud):
    """A stream whose true boundary turns about the origin: steadily, or all at once halfway."""

    key = "drift"
    is_stream = True
    n = Whole(400, low=1, high=MAX_POINTS, ends="[]", slider=(2, MAX_POINTS))
    drift = Number(180.0, high=720, ends="[]", slider=(0, 360), step=15)
    sudden = Flag(False)

    def angles(self, n: int) -> Floats:
        """How far the true boundary at each sample is turned from where it ends."""
        left = np.arange(n) < n / 2 if self.sudden else np.linspace(1, 0, n)
        return -np.radians(self.drift) * left

    def normals(self, n: int) -> Floats:
        """Of the true boundary at each sample. It ends the same however far it has come."""
        angle = self.stream(FRAME).uniform(0, 2 * np.pi) + self.angles(n)
        return np.column_stack([np.cos(angle), np.sin(angle)])

    def boundaries(self) -> Floats:
        return np.column_stack([self.normals(self.n), np.zeros(self.n)])

    def place(self, y: Floats, random: RandomState) -> Floats:
        across = y * (0.3 * self.separation + 0.01 + np.abs(random.normal(0, 0.8, len(y))))
        along, (cos, sin) = random.uniform(-2, 2, len(y)), self.normals(len(y)).T
        return np.column_stack([cos * across - sin * along, sin * across + cos * along])

    def load(self) -> Points:
        """`held_out` lies about the last boundary, and `drifting` turns it to any earlier one."""
        fresh = self.replace(drift=0).fresh_points()
        drifting = Drifting(fresh.X, self.angles(self.n))
        return replace(super().load(), held_out=fresh, drifting=drifting)


class ManyClasses(Cloud):
    """Classes of equal size, called A, B, C and so on."""

    classes = Whole(3, low=3, high=5, ends="[]", slider=(3, 5), step=1)
    balance = None  # type: ignore[assignment]

    def draw(self, n: int, random: RandomState) -> Points:
        y = (random.permutation(n) % self.classes).astype(float)
        return Points(
            self.place(y, random).round(2) + 0.0, y, classes=tuple("ABCDE"[: self.classes])
        )


class Clusters(ManyClasses):
    """Round a circle, with neighbours equally far apart however many there are."""

    key = "clusters"

    def place(self, y: Floats, random: RandomState) -> Floats:
        angle = 2 * np.pi * y / self.classes + self.stream(FRAME).uniform(0, 2 * np.pi)
        radius = 1.4 * self.separation / np.sin(np.pi / self.classes)
        centres = radius * np.column_stack([np.cos(angle), np.sin(angle)])
        return centres + random.normal(0, 0.45, (len(y), 2))


class Stripes(ManyClasses):
    """Side by side: no line cuts a middle class off from the rest, yet the largest score can."""

    key = "stripes"

    def place(self, y: Floats, random: RandomState) -> Floats:
        middles = 1.5 * self.separation * (y - (self.classes - 1) / 2)
        across, along = middles + random.normal(0, 0.22, len(y)), random.normal(0, 1, len(y))
        return np.column_stack([0.8 * across - 0.6 * along, 0.6 * across + 0.8 * along])
