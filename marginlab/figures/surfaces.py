"""What a model lays over the plane beneath the points; as `web/draw/surfaces.js`."""

import numpy as np

from marginlab.figures.levels import Levels, region, straight
from marginlab.figures.pen import Pen

SHADES = 16  # coats of colour from even odds to certainty
DEEPEST = 0.3

# The player's own fixed draws from a standard normal, so that the two fans are the same.
UNIFORM = np.multiply.outer(np.arange(1, 29), np.sqrt([[2, 3], [5, 7], [11, 13]])) % 1
DRAWS = np.sqrt(-2 * np.log(UNIFORM[..., 0])) * np.cos(2 * np.pi * UNIFORM[..., 1])


def draw_regions(pen: Pen, levels: Levels) -> None:
    starts, opacities = np.zeros(1), (0.09, 0.1)
    if levels.trace.learner.loss.shape == "logistic" and levels.has_line:
        starts = 2 * np.arctanh((np.arange(SHADES) + 0.5) / SHADES)  # even steps of 2·P(+1) − 1
        coat = 1 - (1 - DEEPEST) ** (1 / SHADES)
        opacities = coat, coat
    positive = [region(levels.scores.rings(low=start)) for start in starts]
    negative = [region(levels.scores.rings(high=-start)) for start in starts]
    pen.fill(positive, pen.palette["positive"], opacities[0])
    pen.fill(negative, pen.palette["negative"], opacities[1])


def draw_band(pen: Pen, levels: Levels) -> None:
    if not (edges := levels.band()):
        return
    colour = pen.palette["accent"]
    pen.fill([region(*(field.rings(low=level) for field, level in edges))], colour, 0.11)
    lines = [line for field, level in edges for line in field.edge(level)]
    if levels.w is not None and not levels.trace.learner.band.power:
        pen.stroke(lines, colour, 1.4, 0.9, dash=(6, 5))
    else:
        pen.stroke(lines, colour, 1.1, 0.9)


def draw_fan(pen: Pen, levels: Levels) -> None:
    """Boundaries drawn from a Gaussian learner's belief."""
    trace = levels.trace
    assert trace.factors is not None and levels.w is not None
    drawn = (levels.w + DRAWS @ trace.factors[levels.step].T) * [1, 1, trace.options.bias]
    lines = [line for w in drawn for line in straight(levels.view, w).edge()]
    pen.stroke(lines, pen.palette["ink"], 0.9, 0.17)
