"""A model's boundary and band as regions of the plane, straight or curved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from contourpy import ContourGenerator, contour_generator
from matplotlib.path import Path

from learners import Trace
from learners.geometry import Floats, augment

CURVED_SIDE = 90  # grid points along each side of a curved picture
COARSE_SIDE = 56  # where more than MANY_POINTS make each grid point dear
MANY_POINTS = 500


@dataclass(frozen=True)
class View:
    """A part of the plane with equal scales, so that w looks perpendicular to its line."""

    centre: Floats
    size: Floats  # width and height on paper, in points
    scale: float  # points to a unit of data

    @property
    def low(self) -> Floats:
        return self.centre - self.size / self.scale / 2

    @property
    def high(self) -> Floats:
        return self.centre + self.size / self.scale / 2

    def holds(self, point: Floats) -> bool:
        return bool(((self.low < point) & (point < self.high)).all())

    def grid(self, side: int) -> Floats:
        """(side, side, 2). Contours interpolate, so the corners alone give a line exactly."""
        return np.stack(np.meshgrid(*np.linspace(self.low, self.high, side).T), axis=-1)


class Field:
    """A function sampled on a grid."""

    def __init__(self, grid: Floats, values: Floats) -> None:
        self.values = values
        # A filled contour includes its upper level only; negated, a score of 0 falls to +1.
        self.contours: ContourGenerator = contour_generator(
            grid[..., 0], grid[..., 1], -values, line_type="Separate", fill_type="OuterOffset"
        )

    def edge(self, level: float = 0) -> list[Floats]:
        return [np.asarray(line, dtype=float) for line in self.contours.lines(-level)]

    def rings(self, low: float = -np.inf, high: float = np.inf) -> list[Floats]:
        """The outlines of where low ≤ value < high. Holes run the other way round."""
        shapes = zip(*self.contours.filled(-high, -low), strict=True)
        return [ring for points, ends in shapes for ring in np.split(points, ends[1:-1])]


def region(rings: list[Floats], without: list[Floats] | None = None) -> Path:
    """`without` must lie inside `rings`."""
    holes = [ring[::-1] for ring in without or []]
    return Path.make_compound_path(*(Path(ring, closed=True) for ring in rings + holes))


def straight(view: View, w: Floats) -> Field:
    corners = view.grid(2)
    return Field(corners, corners @ w[:2] + w[2])


class Levels:
    """The model after `step` steps."""

    def __init__(self, trace: Trace, step: int, view: View) -> None:
        self.trace, self.step, self.view = trace, step, view
        self.w = None if trace.weights is None else trace.weights[step]

    @cached_property
    def scores(self) -> Field:
        if self.w is not None:
            return straight(self.view, self.w)
        grid = self.view.grid(COARSE_SIDE if len(self.trace.y) > MANY_POINTS else CURVED_SIDE)
        strips = np.array_split(grid.reshape(-1, 2), 8)  # keeps the kernel matrices small
        values = np.concatenate([self.trace.scores(strip, self.step) for strip in strips])
        return Field(grid, values.reshape(grid.shape[:2]))

    @cached_property
    def alphas(self) -> Floats:
        return self.trace.alphas_at(np.array([self.step]))[0]

    @cached_property
    def signed_scores(self) -> Floats:
        return self.trace.y * self.trace.scores(self.trace.X, self.step)

    @property
    def has_line(self) -> bool:
        return bool((self.alphas if self.w is None else self.w[:2]).any())

    def band(self) -> list[tuple[Field, float]]:
        """The lower and upper edge of the band, each a level of a field; or none."""
        trace, band = self.trace, self.trace.learner.band
        if not band.is_drawn:
            return []
        if band.kind == "gap":
            nearest = self.signed_scores.min()
            return [(self.scores, -nearest), (self.scores, nearest)] if nearest > 0 else []
        if not band.power or trace.factors is None:
            return [(self.scores, -band.negative), (self.scores, band.positive)]
        grid = self.view.grid(CURVED_SIDE)
        flat = grid.reshape(-1, 2)
        spread = np.linalg.norm(
            augment(flat, trace.options.bias) @ trace.factors[self.step], axis=1
        )
        scores = trace.scores(flat, self.step)
        return [
            (Field(grid, (scores - target * spread**band.power).reshape(grid.shape[:2])), 0)
            for target in (-band.negative, band.positive)
        ]
